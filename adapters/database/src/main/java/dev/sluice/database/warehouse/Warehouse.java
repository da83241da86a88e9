package dev.sluice.database.warehouse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.config.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A database that can be loaded: its limits, names and DDL, which are standard by default. Safe for many threads. */
public abstract class Warehouse {
    /** The start of each name that Sluice keeps for itself. */
    public static final String RESERVED = "_sluice";

    /** The table in the default schema that logs the loads. */
    public static final String LOG = RESERVED + "_loads";

    private final Database database;

    protected Warehouse(Database database) {
        this.database = database;
    }

    public abstract Workspace open(Execution execution);

    /** Whether a workspace in any process still {@linkplain Workspace#hold holds} the load, whose id is lower-case hex. */
    public abstract boolean isHeld(DatabaseSession session, String load);

    /** The loads that have something staged which outlives a workspace. Some may be another warehouse's. */
    public Set<String> stagedLoads() {
        return Set.of();
    }

    /** Removes what a load staged, if it is still there. */
    public void removeStaged(String load) {}

    /** Releases what the warehouse holds. */
    protected void close() {
        database.close();
    }

    public final Database database() {
        return database;
    }

    public final SqlDialect sql() {
        return database.dialect();
    }

    public abstract WarehouseLimits limits();

    /** The name as the warehouse would take it unquoted, with whatever it forbids replaced. */
    public String legalName(String name) {
        return name;
    }

    /** As {@link #legalName}, for a column. */
    public String legalColumnName(String name) {
        return legalName(name);
    }

    /** The type for text of which the longest value so far has this length. */
    public DataType textType(int length) {
        return DataType.VARCHAR;
    }

    /** Refuses well-formed JSON that the warehouse would alter. */
    public void checkJson(String json) {}

    /** The options of LOAD INTO that name columns by which a new table is partitioned, sorted or spread. */
    public List<String> arrangements() {
        return List.of();
    }

    /** Any other options of LOAD INTO that only this warehouse takes. */
    public List<Setting<?>> options() {
        return List.of();
    }

    /**
     * Throws, before any row is read, if a load cannot work here.
     *
     * @param rankedBy the key of an incremental load, by which a window function chooses each row's latest version
     */
    public void check(TableArrangement arrangement, List<Column> rankedBy) {}

    /** A new column of a type. */
    public final StoredColumn column(String name, DataType type) {
        return new StoredColumn(Column.of(name, type), sql().typeName(type), StoredColumn.StorageForm.SAME);
    }

    /** The type that keeps JSON just as it is written, if there is one. Any other keeps only one member of a name. */
    public Optional<String> verbatimJson() {
        return Optional.of("JSON");
    }

    /** Converts a value to a column's type, in UTC. */
    public String cast(String expression, DataType from, StoredColumn to) {
        return "CAST(" + expression + " AS " + to.declared() + ")";
    }

    public final String cast(String expression, DataType from, DataType to) {
        return cast(expression, from, column("", to));
    }

    /**
     * For a column that Sluice only reads as text: a condition that is true if storing some text there would cut or round
     * it. Empty if the type refuses whatever it cannot hold.
     */
    public Optional<String> alters(String text, StoredColumn column) {
        return Optional.empty();
    }

    /** The expressions that are all equal exactly when two values are, whatever the collation of their columns. */
    public final List<String> keyTerms(String expression, DataType type) {
        return type.kind().isText() ? List.of(expression, exactText(expression)) : List.of(expression);
    }

    /** A condition that two values of a key are equal. */
    public final String keysEqual(String first, String second, DataType type) {
        return first + " = " + second
                + (type.kind().isText() ? " AND " + exactText(first) + " = " + exactText(second) : "");
    }

    /** Something that tells a text from every other. */
    protected String exactText(String expression) {
        return "(CAST(" + expression + " AS VARCHAR) COLLATE \"C\")";
    }

    /** Whether an UPDATE costs more for each column that it sets, and no other can write the table while a load does. */
    public boolean updatesByColumn() {
        return false;
    }

    /** A condition, never NULL, that a column has just the value of an expression of its own type. Two NULLs are the same. */
    public final String holds(StoredColumn column, String value) {
        String name = sql().quote(column.name());
        DataType type = column.type();
        String equal = name + " = " + value;
        if (type.kind().isText()
                || type.equals(DataType.ANY_DECIMAL)
                || column.form() == StoredColumn.StorageForm.CONVERTED) {
            // JSON and many other types have no equality, and 1.0 equals 1.00.
            equal = exactText(asText(name, column)) + " = " + exactText(asText(value, column));
        } else if (type.kind().isFloatingPoint()) {
            // NaN may differ from itself, and only its text tells -0 from 0.
            equal = "(" + equal + " OR " + name + " <> " + name + ") AND " + asText(name, column) + " = "
                    + asText(value, column);
        }
        return "COALESCE(" + equal + ", " + name + " IS NULL AND " + value + " IS NULL)";
    }

    /** A value of a column's type as text. */
    protected String asText(String expression, StoredColumn column) {
        return column.isPlainText() ? expression : cast(expression, column.type(), DataType.VARCHAR);
    }

    /** A table as the subject of UPDATE or DELETE, whose columns are then named without it. */
    public String subject(TableName table) {
        return sql().quote(table) + " AS " + sql().quote(Warehouse.RESERVED + "_target");
    }

    /** Whether a new table's key is declared as its primary key, for the sake of the index. */
    protected boolean hasPrimaryKey(TableChange.Create create) {
        return false;
    }

    /** The constraint that declares a new table's key, if it gets one. */
    final Optional<String> primaryKey(TableChange.Create create) {
        return Optional.of("PRIMARY KEY (" + names(StoredColumn.shown(create.key())) + ")")
                .filter(any -> hasPrimaryKey(create));
    }

    /** What follows the columns in CREATE TABLE. */
    protected String arrange(TableChange.Create create) {
        return "";
    }

    protected final String createTable(TableName table, TableChange.Create create, String constraints) {
        return "CREATE TABLE " + sql().quote(table)
                + create.columns().stream().map(this::definition).collect(joining(", ", " (", constraints + ")"));
    }

    protected final String definition(StoredColumn column) {
        return sql().quote(column.name()) + " " + column.declared();
    }

    public final String names(List<Column> columns) {
        return columns.stream().map(column -> sql().quote(column.name())).collect(joining(", "));
    }

    private String setType(TableName table, StoredColumn column) {
        return alter(table) + "ALTER COLUMN " + sql().quote(column.name()) + " SET DATA TYPE " + column.declared();
    }

    protected final String alter(TableName table) {
        return "ALTER TABLE " + sql().quote(table) + " ";
    }

    /** The statements that make a change. Throws if the warehouse has none. */
    public List<String> statements(TableName table, TableChange change) {
        if (change instanceof TableChange.CreateSchema) {
            return List.of("CREATE SCHEMA IF NOT EXISTS " + sql().quote(table.schema()));
        }
        if (change instanceof TableChange.Create create) {
            List<String> statements = new ArrayList<>();
            statements.add(createTable(
                            table,
                            create,
                            primaryKey(create).map(key -> ", " + key).orElse(""))
                    + arrange(create));
            if (!create.comment().isEmpty()) {
                statements.addAll(statements(table, new TableChange.Comment(create.comment())));
            }
            return statements;
        }
        if (change instanceof TableChange.Add add) {
            return List.of(alter(table) + "ADD COLUMN " + definition(add.column()));
        }
        if (change instanceof TableChange.Widen widen) {
            return List.of(setType(table, widen.to()));
        }
        if (change instanceof TableChange.Retype retype) {
            return List.of(setType(table, retype.to()) + " USING NULL");
        }
        if (change instanceof TableChange.Drop drop) {
            return List.of(
                    alter(table) + "DROP COLUMN " + sql().quote(drop.column().name()));
        }
        String comment = ((TableChange.Comment) change).comment();
        return List.of(
                "COMMENT ON TABLE " + sql().quote(table) + " IS " + sql().literal(comment.isEmpty() ? null : comment));
    }

    /** The loads that these tables or files are named after. */
    public static Set<String> loadsIn(Stream<String> names) {
        Pattern named = Pattern.compile(RESERVED + "_([0-9a-f]+)_(rows$|files/)");
        return names.map(named::matcher)
                .filter(Matcher::lookingAt)
                .map(name -> name.group(1))
                .collect(toSet());
    }

    public static String stagingTable(String load) {
        return RESERVED + "_" + load + "_rows";
    }

    /** The name of an empty table that the warehouse itself drops once the load's process is gone. */
    public static String holdTable(String load) {
        return RESERVED + "_" + load + "_hold";
    }
}
