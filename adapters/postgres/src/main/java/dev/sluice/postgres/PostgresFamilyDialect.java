package dev.sluice.postgres;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.jdbc.JdbcDialect;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.jdbc.TypeNames;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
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

/** The schemas, names and ways of the driver that PostgreSQL shares with its descendant, Redshift. */
public abstract class PostgresFamilyDialect extends JdbcDialect {
    private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");

    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private final TypeNames types;

    protected PostgresFamilyDialect(TypeNames types, Feature... features) {
        super(features);
        this.types = types;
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

    /** The driver ignores a statement's cancel between fetches, so the connection's is used, or else it is cut. */
    @Override
    protected final void cancel(Connection connection, Statement statement) throws SQLException {

        if (!cancelQuery(connection)) {
            statement.cancel();
            connection.abort(Runnable::run);
        }
    }

    /** Cancels whatever the server is doing for the connection. Returns false if that is not the bundled driver's. */
    protected abstract boolean cancelQuery(Connection connection) throws SQLException;
}
