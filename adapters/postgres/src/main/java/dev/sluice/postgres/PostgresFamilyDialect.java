package dev.sluice.postgres;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcDialect;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.jdbc.TypeNames;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Names;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The catalogue, names and ways of the driver that PostgreSQL shares with its descendant, Redshift. */
public abstract class PostgresFamilyDialect extends JdbcDialect {
    private static final String RELATIONS =
            " FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace";

    private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");

    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private final TypeNames types;

    protected PostgresFamilyDialect(TypeNames types, Feature... features) {
        super(features);
        this.types = types;
    }

    /** The SQL for the name of the type {@code t} of the attribute {@code a}. */
    protected String columnType() {
        return "pg_catalog.format_type(a.atttypid, a.atttypmod)";
    }

    /** A statement that is prepared on the server would have its values sent in binary, and not as they are printed. */
    @Override
    protected Map<String, String> driverOptions() {
        return Map.of(
                "ApplicationName", "Sluice", "tcpKeepAlive", "true", "loginTimeout", "30", "prepareThreshold", "0");
    }

    protected static boolean isPadded(StoredColumn column) {
        return column.declared().matches("character(\\(\\d+\\))?|bpchar");
    }

    @Override
    protected SchemaName defaultSchema(JdbcSession session) {
        return new SchemaName(
                "",
                session.texts("SELECT current_schema()").stream()
                        .findFirst()
                        .orElseThrow(() -> new SluiceException(
                                ErrorCode.CONFIGURATION,
                                "No schema on the search path exists and is open to this user.")));
    }

    @Override
    protected List<String> schemas(JdbcSession session) {
        return session.texts("SELECT nspname FROM pg_catalog.pg_namespace"
                + " WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' ORDER BY 1");
    }

    @Override
    protected List<TableInfo> tables(JdbcSession session, SchemaName schema) {
        return listTables(
                session,
                "SELECT c.relname, c.relkind IN ('v', 'm'), pg_catalog.obj_description(c.oid, 'pg_class')" + RELATIONS
                        + " WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') AND n.nspname = " + text(schema.name())
                        + " ORDER BY 1");
    }

    @Override
    protected List<StoredColumn> columns(JdbcSession session, TableName table) {
        String query = "SELECT a.attname, " + columnType() + ", NOT a.attnotnull" + RELATIONS
                + " JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid"
                + " JOIN pg_catalog.pg_type t ON t.oid = a.atttypid"
                + " WHERE a.attnum > 0 AND NOT a.attisdropped AND n.nspname = "
                + text(table.schema().name())
                + " AND c.relname = " + text(table.name()) + " ORDER BY a.attnum";
        return listColumns(session, query, types);
    }

    @Override
    public StoredColumn column(ResultSetMetaData result, int index) throws SQLException {
        int precision = result.getPrecision(index);
        String length = precision > 0 && precision < Integer.MAX_VALUE ? "(" + precision + ")" : "";
        String type = result.getColumnTypeName(index);
        String declared = switch (type) {
            case "bool" -> "boolean";
            case "int2", "smallserial" -> "smallint";
            case "int4", "serial" -> "integer";
            case "int8", "bigserial" -> "bigint";
            case "float4" -> "real";
            case "float8" -> "double precision";
            case "numeric" -> type + length.replace(")", "," + result.getScale(index) + ")");
            case "varchar" -> "character varying" + length;
            case "bpchar" -> "character" + length;
            case "timestamptz" -> "timestamp with time zone";
            default -> type;
        };
        return types.column(result.getColumnLabel(index), declared, true);
    }

    /** Only a function that is declared VOLATILE, as one is by default, can write. */
    @Override
    public boolean mayHaveEffects(Set<String> functions, DatabaseSession session) {
        return !functions.isEmpty()
                && session.count("pg_catalog.pg_proc WHERE provolatile = 'v' AND lower(proname) IN ("
                                + functions.stream().map(this::text).collect(joining(", ")) + ")")
                        > 0;
    }

    /** Text is sent with no type, so that like a quoted literal it can stand for a date or a number. */
    @Override
    public void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value instanceof String) {
            statement.setObject(index, value, Types.OTHER);
        } else {
            super.bind(statement, index, value);
        }
    }

    /** Only ASCII letters are folded. */
    public static String fold(String name) {
        return CAPITALS.matcher(name).replaceAll(capitals -> Names.fold(capitals.group()));
    }

    /** Takes the warehouse's system columns beyond those that both have. */
    public static String columnName(String name, Set<String> ownSystemColumns) {
        String folded = fold(name);
        return SYSTEM_COLUMNS.contains(folded) || ownSystemColumns.contains(folded) ? folded + "_" : folded;
    }

    /** A temporary table is in the catalogue, for all to see, for as long as its connection lives. */
    public static boolean isHeld(DatabaseSession session, SqlDialect sql, String load) {
        return session.count("pg_catalog.pg_class WHERE relname = " + sql.text(Warehouse.holdTable(load))) > 0;
    }

    /** The driver ignores a statement's cancel between fetches, so the connection's is used, or else it is cut. */
    @Override
    protected final void cancel(Statement statement) throws SQLException {
        Connection connection = statement.getConnection();
        if (!cancelQuery(connection)) {
            statement.cancel();
            connection.abort(Runnable::run);
        }
    }

    /** Cancels whatever the server is doing for the connection. Returns false if that is not the bundled driver's. */
    protected abstract boolean cancelQuery(Connection connection) throws SQLException;
}
