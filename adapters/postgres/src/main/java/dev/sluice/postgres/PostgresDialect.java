package dev.sluice.postgres;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableChoice;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.jdbc.TypeNames;
import dev.sluice.database.sql.PredicateWriter;
import dev.sluice.database.sql.SqlTerm;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Filter;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Declined;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** PostgreSQL's SQL and its driver. */
final class PostgresDialect extends PostgresFamilyDialect {
    private static final TypeNames TYPES =
            new TypeNames(Map.of("text", "varchar", "bpchar", "character", "jsonb", "json", "bytea", "blob"));

    private static final String RELATIONS =
            " FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace";
    private static final String ATTRIBUTES =
            " JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped";
    private static final String COMMENTS =
            " pg_catalog.pg_description d ON d.classoid = c.tableoid AND d.objoid = c.oid";

    private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    /** In any other encoding, bytes are not in the order of code points, and a literal may have no equivalent. */
    private volatile boolean utf8 = true;

    /** TRIM_SCALE came in PostgreSQL 13. */
    private volatile boolean trimsScale = true;

    PostgresDialect() {
        super(
                TYPES,
                Feature.ALL_TYPES,
                Feature.EXPRESSIONS,
                Feature.FULL_JOIN,
                Feature.INTERLEAVED_RESULTS,
                Feature.DEFAULT_FRAME,
                Feature.INTERSECT_ALL,
                Feature.LIMIT,
                Feature.COMMITTING_PROCEDURES);
    }

    @Override
    protected boolean cancelQuery(Connection connection) throws SQLException {
        if (connection instanceof PGConnection bundled) {
            bundled.cancelQuery();
            return true;
        }
        return false;
    }

    @Override
    protected Optional<Driver> bundledDriver() {
        return Optional.of(new org.postgresql.Driver());
    }

    /** With {@code read committed}, what a load reads after it is granted a lock is up to date. */
    @Override
    protected void setUp(Connection connection, JdbcLogin login) throws SQLException {
        long millis =
                Math.min(Integer.MAX_VALUE, Math.max(1, login.lockTimeout().toMillis()));
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "SET TIME ZONE 'UTC'; SET default_transaction_isolation = 'read committed'; SET lock_timeout = "
                            + millis);
            try (ResultSet server = statement.executeQuery(
                    "SELECT current_setting('server_encoding'), current_setting('server_version_num')")) {
                utf8 = server.next() && server.getString(1).equals("UTF8");
                trimsScale = server.getInt(2) >= 130_000;
            }
        }
    }

    @Override
    public void begin(Connection connection, boolean readOnly) throws SQLException {
        super.begin(connection, readOnly);
        if (readOnly) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            }
        }
    }

    /** An escape string means the same whatever the server's {@code standard_conforming_strings}. */
    @Override
    public String text(String text) {
        return (text.contains("\\") ? "E" : "") + super.text(text.replace("\\", "\\\\"));
    }

    @Override
    public boolean hasLiteral(Object value) {
        return utf8 || !(value instanceof String text) || text.chars().allMatch(c -> c < 128);
    }

    /** A cast drops CHAR's padding. */
    @Override
    public String readable(StoredColumn column) {
        if (!isPadded(column)) {
            return super.readable(column);
        }
        String name = quote(column.name());
        return column.trimmed() ? "CAST(" + name + " AS VARCHAR)" : "textin(bpcharout(" + name + "))";
    }

    /** CHAR and UUID are often keys. Text that is not a UUID would be an error. */
    @Override
    public Optional<String> wider(StoredColumn column, Filter.Leaf leaf) {
        List<Object> values = PredicateWriter.equalTo(leaf);
        boolean uuids = column.declared().equals("uuid")
                && values.stream()
                        .allMatch(value -> UUID.matcher((String) value).matches());
        return !values.isEmpty() && (uuids || isPadded(column))
                ? Optional.of(asItStands(quote(column.name()), leaf))
                : super.wider(column, leaf);
    }

    @Override
    protected List<TableInfo> tables(JdbcSession session, TableChoice tables) {
        return listTables(
                session,
                "SELECT c.relname, c.relkind IN ('v', 'm'), d.description" + RELATIONS + " LEFT JOIN" + COMMENTS
                        + " AND d.objsubid = 0" + within(tables) + " ORDER BY 1");
    }

    /** A domain is shown as the type under it. */
    @Override
    protected Map<String, List<StoredColumn>> columns(JdbcSession session, TableChoice tables) {
        String query =
                "SELECT c.relname, a.attname, CASE t.typtype WHEN 'd' THEN pg_catalog.format_type(t.typbasetype, t.typtypmod)"
                        + " ELSE pg_catalog.format_type(a.atttypid, a.atttypmod) END, CASE WHEN a.attnotnull THEN 'NO' END"
                        + RELATIONS + ATTRIBUTES + " JOIN pg_catalog.pg_type t ON t.oid = a.atttypid" + within(tables)
                        + " ORDER BY a.attnum";
        return listColumns(session, query, TYPES);
    }

    @Override
    protected Map<String, Map<String, String>> remarks(JdbcSession session, TableChoice tables) {
        String query = "SELECT c.relname, a.attname, d.description" + RELATIONS + ATTRIBUTES + " JOIN" + COMMENTS
                + " AND d.objsubid = a.attnum" + within(tables);
        return session.list(query, Collections.nCopies(3, DataType.VARCHAR)).stream()
                .collect(groupingBy(
                        row -> String.valueOf(row[0]),
                        toMap(row -> String.valueOf(row[1]), row -> String.valueOf(row[2]))));
    }

    @Override
    protected boolean listsKeysOfAllTables() {
        return true;
    }

    private String within(TableChoice tables) {
        return " WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') AND n.nspname = "
                + text(tables.schema().name()) + " AND " + tables.condition("c.relname", this);
    }

    @Override
    public boolean has(Feature feature) {
        return super.has(feature) && (utf8 || feature != Feature.EXPRESSIONS);
    }

    @Override
    public String typeName(DataType type) {
        return switch (type.kind()) {
            case VARCHAR -> type.equals(DataType.VARCHAR) ? "TEXT" : type.toString();
            case JSON -> "JSONB";
            case BINARY -> "BYTEA";
            default -> super.typeName(type);
        };
    }

    @Override
    protected String cast(String sql, DataType type) throws Declined {
        return type.kind() == Kind.DECIMAL ? "CAST(" + sql + " AS " + type + ")" : super.cast(sql, type);
    }

    @Override
    protected String uncollated(StoredColumn column) throws Declined {
        if (!utf8) {
            throw new Declined("the database is not in UTF-8");
        }
        return "(" + (column.isPlainText() ? readable(column) : cast(readable(column), DataType.VARCHAR))
                + " COLLATE \"C\")";
    }

    /** Text that comes from no column would otherwise have the database's collation. */
    @Override
    protected String ordered(SqlTerm term) {
        return term.kind().isText() ? "(" + term + " COLLATE \"C\")" : term.sql();
    }

    @Override
    protected String quotient(SqlTerm left, SqlTerm right) throws Declined {
        if (!trimsScale) {
            return super.quotient(left, right);
        }
        String places = "GREATEST(" + QUOTIENT_SCALE + ", SCALE(" + cast(left.sql(), DataType.ANY_DECIMAL) + "))";
        return "TRIM_SCALE(ROUND(ROUND(" + cast(left.sql(), DataType.ANY_DECIMAL) + ", " + places + " + 40) / " + right
                + ", " + places + "))";
    }
}
