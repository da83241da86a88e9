package dev.sluice.duckdb;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.NativeSql;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableChoice;
import dev.sluice.database.jdbc.JdbcDialect;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.jdbc.TypeNames;
import dev.sluice.database.sql.SqlTerm;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Engine;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** DuckDB. Names include the catalog, since a file may be named like one of its schemas. */
final class DuckDbDialect extends JdbcDialect {
    private static final TypeNames TYPES = new TypeNames(Map.ofEntries(
            Map.entry("tinyint", "smallint"),
            Map.entry("utinyint", "smallint"),
            Map.entry("usmallint", "integer"),
            Map.entry("uinteger", "bigint"),
            Map.entry("ubigint", "decimal(20)"),
            Map.entry("hugeint", "decimal(39)"),
            Map.entry("uhugeint", "decimal(39)"),
            Map.entry("float", "real"),
            Map.entry("double", "double precision"),
            Map.entry("timestamp_s", "timestamp(0)"),
            Map.entry("timestamp_ms", "timestamp(3)"),
            Map.entry("timestamp_ns", "timestamp(9)")));

    /** A quoted name and a dot, unless the schema that follows has the same name and would be ambiguous. */
    private static final Pattern CATALOG = Pattern.compile("^(\"(?:[^\"]|\"\")*+\"\\.)(?!\\1)");

    /** Leaves 20 digits before the point. */
    private static final int MAX_PRODUCT_SCALE = 18;

    /** Macros cannot write, so these are all that can. */
    private static final Set<String> WITH_EFFECTS = Set.of("nextval", "setseed", "checkpoint", "force_checkpoint");

    DuckDbDialect() {
        super(
                Feature.ALL_TYPES,
                Feature.EXPRESSIONS,
                Feature.FULL_JOIN,
                Feature.DEFAULT_FRAME,
                Feature.INTERSECT_ALL,
                Feature.LIMIT,
                Feature.SILENT_LATE_ERRORS);
    }

    @Override
    public String readable(String expression, DataType type) {
        boolean asText = isTemporal(type) || type.kind() == DataType.Kind.JSON;
        return asText ? "CAST(" + expression + " AS VARCHAR)" : expression;
    }

    @Override
    protected SchemaName defaultSchema(JdbcSession session) {
        List<String> names = session.texts("SELECT unnest([current_database(), current_schema()])");
        return new SchemaName(names.get(0), names.get(1));
    }

    @Override
    protected List<String> schemas(JdbcSession session) {
        return session.texts(
                "SELECT schema_name FROM duckdb_schemas() WHERE database_name = current_database() ORDER BY 1");
    }

    @Override
    protected List<TableInfo> tables(JdbcSession session, TableChoice tables) {
        return listTables(
                session,
                "SELECT table_name, false, comment FROM duckdb_tables()" + within(tables, "table_name")
                        + " UNION ALL SELECT view_name, true, comment FROM duckdb_views()" + within(tables, "view_name")
                        + " ORDER BY 1");
    }

    @Override
    protected Map<String, List<StoredColumn>> columns(JdbcSession session, TableChoice tables) {
        // For one table the pragma is the quicker way, but it misreads a name that has a quote in it.
        String query = tables.only()
                .filter(table -> !table.toString().contains("\""))
                .map(table -> "SELECT " + text(table.name())
                        + ", name, type, CASE WHEN \"notnull\" THEN 'NO' END FROM pragma_table_info("
                        + text(quote(table)) + ") ORDER BY cid")
                .orElse(
                        "SELECT table_name, column_name, data_type, CASE WHEN NOT is_nullable THEN 'NO' END FROM duckdb_columns()"
                                + within(tables, "table_name") + " ORDER BY column_index");
        return listColumns(session, query, TYPES);
    }

    /** The driver lists the foreign keys of a whole schema, but not its primary keys. */
    @Override
    protected Map<String, List<String>> keys(JdbcSession session, TableChoice tables) {
        String query = "SELECT table_name, unnest(constraint_column_names) FROM duckdb_constraints()"
                + within(tables, "table_name") + " AND constraint_type = 'PRIMARY KEY'";
        return session.list(query, List.of(DataType.VARCHAR, DataType.VARCHAR)).stream()
                .collect(groupingBy(row -> String.valueOf(row[0]), mapping(row -> String.valueOf(row[1]), toList())));
    }

    @Override
    protected boolean listsKeysOfAllTables() {
        return true;
    }

    @Override
    public StoredColumn column(ResultSetMetaData result, int index) throws SQLException {
        return TYPES.column(result.getColumnLabel(index), result.getColumnTypeName(index), true);
    }

    @Override
    public boolean mayHaveEffects(Set<String> functions, DatabaseSession session) {
        return !Collections.disjoint(functions, WITH_EFFECTS);
    }

    @Override
    protected RowStream read(JdbcSession session, Engine.Statement query, List<DataType> types, int maxRows)
            throws SQLException {
        return new DuckDbRows(session, this, query, types);
    }

    /** Until a statement other than a query has run, the driver reports a column of its own for it. */
    @Override
    public boolean describes(NativeSql sql) {
        return sql.isQuery();
    }

    /** The driver starts its own transaction at the next statement, and has no way to make that read-only. */
    @Override
    public void begin(Connection connection, boolean readOnly) throws SQLException {
        connection.setAutoCommit(false);
        if (readOnly) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SELECT 1");
                statement.execute("ROLLBACK");
                statement.execute("BEGIN TRANSACTION READ ONLY");
            }
        }
    }

    @Override
    public void endReadOnly(Connection connection) {}

    /** The driver prints times in the JVM's zone, so those that {@link #readable} has not cast are taken as objects. */
    @Override
    public Getter getter(ResultSet results, int index, DataType type) throws SQLException {
        return isTemporal(type) && results.getMetaData().getColumnType(index) != Types.VARCHAR
                ? temporalGetter(results, index, type)
                : super.getter(results, index, type);
    }

    private String within(TableChoice tables, String nameColumn) {
        return " WHERE database_name = " + text(tables.schema().catalog()) + " AND schema_name = "
                + text(tables.schema().name()) + " AND " + tables.condition(nameColumn, this);
    }

    @Override
    public String typeName(DataType type) {
        return type.kind() == Kind.BINARY ? "BLOB" : type.toString();
    }

    /** The cast turns an ENUM or JSON into text. */
    @Override
    protected String uncollated(StoredColumn column) throws Declined {
        return "(" + cast(readable(column), DataType.VARCHAR) + " COLLATE \"C\")";
    }

    /** Without its catalog, which is named after the file and changes with it. */
    @Override
    protected String nameInView(String from) {
        return CATALOG.matcher(from).replaceFirst("");
    }

    @Override
    protected String product(SqlTerm left, SqlTerm right, DataType type, int scale) throws Declined {
        if (scale > MAX_PRODUCT_SCALE) {
            throw inexactProduct();
        }
        // Left alone, DuckDB would keep a product of narrow decimals within 18 digits.
        return "(" + cast(left.sql(), DataType.decimal(38, left.scale())) + " * " + right + ")";
    }

    /** Left alone, DuckDB divides whole numbers as doubles, and by zero without an error. */
    @Override
    protected String divide(SqlTerm left, String operator, SqlTerm right) {
        String whole = operator.equals("/") && left.kind().isInteger() ? "//" : operator;
        return "CASE WHEN " + right + " = 0 AND " + left + " IS NOT NULL THEN error('Division by zero') ELSE "
                + super.divide(left, whole, right) + " END";
    }
}
