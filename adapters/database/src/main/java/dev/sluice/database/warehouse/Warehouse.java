package dev.sluice.database.warehouse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

    /** What follows the columns in CREATE TABLE. */
    protected String arrange(Map<String, List<Column>> arrangement) {
        return "";
    }

    /** Converts a staged value to the type of a column, which is named as the warehouse names it. */
    public String cast(String expression, DataType type, String typeName) {
        return "CAST(" + expression + " AS " + typeName + ")";
    }

    /** The expressions that are all equal exactly when two keys are. */
    public List<String> keyTerms(String expression, DataType type) {
        return List.of(expression);
    }

    /** A table as the subject of UPDATE or DELETE, whose columns are then named without it. */
    public String subject(TableName table) {
        return sql().quote(table) + " AS " + sql().quote(Warehouse.RESERVED + "_target");
    }

    /** The parenthesised columns of a CREATE TABLE. */
    public final String definitions(List<Column> columns) {
        return columns.stream().map(this::definition).collect(joining(", ", "(", ")"));
    }

    protected final String definition(Column column) {
        return sql().quote(column.name()) + " " + sql().typeName(column.type());
    }

    public final String names(List<Column> columns) {
        return columns.stream().map(column -> sql().quote(column.name())).collect(joining(", "));
    }

    protected final String createTable(TableName table, TableChange.Create create) {
        return "CREATE TABLE " + sql().quote(table) + " " + definitions(create.columns())
                + arrange(create.arrangement());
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
            statements.add(createTable(table, create));
            if (!create.comment().isEmpty()) {
                statements.addAll(statements(table, new TableChange.Comment(create.comment())));
            }
            return statements;
        }
        if (change instanceof TableChange.Add add) {
            return List.of(alter(table) + "ADD COLUMN " + definition(add.column()));
        }
        if (change instanceof TableChange.Widen widen) {
            return List.of(setType(table, widen.column().name(), widen.type()));
        }
        if (change instanceof TableChange.Retype retype) {
            return List.of(setType(table, retype.column().name(), retype.type()) + " USING NULL");
        }
        if (change instanceof TableChange.Drop drop) {
            return List.of(
                    alter(table) + "DROP COLUMN " + sql().quote(drop.column().name()));
        }
        String comment = ((TableChange.Comment) change).comment();
        return List.of(
                "COMMENT ON TABLE " + sql().quote(table) + " IS " + sql().literal(comment.isEmpty() ? null : comment));
    }

    private String setType(TableName table, String column, DataType type) {
        return alter(table) + "ALTER COLUMN " + sql().quote(column) + " SET DATA TYPE " + sql().typeName(type);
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
