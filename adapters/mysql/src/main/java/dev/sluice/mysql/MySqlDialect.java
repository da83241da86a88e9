package dev.sluice.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableChoice;
import dev.sluice.database.Utc;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.jdbc.GenericDialect;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.PredicateWriter;
import dev.sluice.database.sql.SqlTerm;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.text.LikePattern;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MySQL's and MariaDB's SQL. Their collations ignore case and trailing blanks, so text is compared as its bytes in UTF-8,
 * which are in the order of code points. Few of their functions mean what Sluice's do, so none is sent.
 */
final class MySqlDialect extends GenericDialect {
    /** The server sorts by the first {@code max_sort_length} bytes of a value, and a character takes up to four. */
    private static final int LONGEST_SORTED = 1_000;

    private static final Pattern ASCII = Pattern.compile("[ -~]*");

    private final JdbcLogin login;

    /** The server's id for each connection. */
    private final Map<Connection, Long> ids = Collections.synchronizedMap(new WeakHashMap<>());

    MySqlDialect(JdbcLogin login) {
        super(Feature.ALL_TYPES, Feature.LIMIT);
        this.login = login;
    }

    @Override
    protected Map<String, String> driverOptions() {
        return Map.of(
                "tinyInt1isBit",
                "false",
                "yearIsDateType",
                "false",
                "zeroDateTimeBehavior",
                "CONVERT_TO_NULL",
                "characterEncoding",
                "UTF-8",
                "permitMysqlScheme",
                "true");
    }

    /** The server gives up on a client that pauses in reading a result for {@code net_write_timeout}. */
    @Override
    protected void setUp(Connection connection, JdbcLogin same) throws SQLException {
        super.setUp(connection, same);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET time_zone = '+00:00', net_write_timeout = 86400, max_sort_length = "
                    + (4 * LONGEST_SORTED + 96));
            try (ResultSet id = statement.executeQuery("SELECT CONNECTION_ID()")) {
                id.next();
                ids.put(connection, id.getLong(1));
            }
        }
    }

    @Override
    public void begin(Connection connection, boolean readOnly) throws SQLException {
        connection.setAutoCommit(false);
        if (readOnly) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
                statement.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
            }
        }
    }

    /** MySQL's own driver streams only when it is given this one size, which MariaDB's refuses. */
    @Override
    protected void setFetchSize(Statement statement, int rows) throws SQLException {

        statement.setFetchSize(isMariaDbDriver(statement) ? rows : Integer.MIN_VALUE);
    }

    /** Cancels the query, since either driver would read all that is left of a result in order to close it. */
    @Override
    protected void abandon(Connection connection, Statement statement) throws SQLException {
        cancel(connection, statement);
    }

    /** MySQL's driver ignores a cancel once rows are streaming, so the query is killed from another connection. */
    @Override
    protected void cancel(Connection connection, Statement statement) throws SQLException {
        if (isMariaDbDriver(statement)) {
            statement.cancel();
            return;
        }
        try (JdbcSession other = new DatabaseServer(login, this).openForWriting(Execution.detached())) {
            other.execute("KILL QUERY " + ids.get(connection));
        } catch (SluiceException e) {
            throw new SQLException(e);
        }
    }

    private static boolean isMariaDbDriver(Statement statement) {
        return statement.getClass().getName().startsWith("org.mariadb.");
    }

    @Override
    protected List<TableInfo> tables(JdbcSession session, TableChoice tables) {
        return listTables(
                session,
                "SELECT table_name, table_type = 'VIEW', CASE WHEN table_type <> 'VIEW' THEN table_comment END FROM information_schema.tables"
                        + " WHERE table_type <> 'SEQUENCE' AND " + within(tables)
                        + " ORDER BY 1");
    }

    @Override
    protected Map<String, List<StoredColumn>> columns(JdbcSession session, TableChoice tables) {
        String query = "SELECT table_name, column_name, column_type, is_nullable FROM information_schema.columns WHERE "
                + within(tables) + " ORDER BY ordinal_position";
        return listColumns(session, query, MySqlTypes::column);
    }

    /** The catalogue ignores letter case, so a schema's name is also compared by its bytes. */
    private String within(TableChoice tables) {
        String schema = text(tables.schema().name());
        return "table_schema = " + schema + " AND " + bytes(utf8("table_schema")) + " = " + bytes(schema) + " AND "
                + tables.condition("table_name", this);
    }

    @Override
    protected StoredColumn column(String name, int code, String declared, int precision, int scale, boolean nullable) {
        String size = code == Types.DECIMAL || code == Types.NUMERIC
                ? "(" + Math.max(precision, scale) + "," + scale + ")"
                : declared.equals("BIT") ? "(" + precision + ")" : "";
        return MySqlTypes.column(name, declared.replaceFirst("^\\w+", "$0" + size), nullable);
    }

    /** Whether a backslash is an escape depends on {@code sql_mode}, and hex does not. */
    @Override
    public String text(String text) {
        return text.contains("\\")
                ? "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'"
                : super.text(text);
    }

    @Override
    public boolean hasLiteral(Object value) {
        return value instanceof String || super.hasLiteral(value);
    }

    /** A number with an exponent is a double. The session is in UTC. */
    @Override
    public String literal(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            return BigDecimal.valueOf(((Number) value).doubleValue()).toPlainString() + "e0";
        }
        return value instanceof Temporal ? Values.toSql(value) : super.literal(value);
    }

    /** MySQL's LIKE takes a backslash for an escape unless another is named, so one always is. */
    @Override
    public String pattern(LikePattern pattern, UnaryOperator<String> adapt) {
        return adapt.apply(text(pattern.escapedWith('!'))) + " ESCAPE '!'";
    }

    @Override
    public String readable(String expression, DataType type) {
        return isTemporal(type)
                ? "CAST(" + expression + " AS CHAR)"
                : type.kind() == Kind.REAL ? "(" + expression + " + 0e0)" : expression;
    }

    @Override
    public String readable(StoredColumn column) {
        String name = quote(column.name());
        return readable(isTemporal(column.type()) ? name : MySqlTypes.value(name, column), column.type());
    }

    @Override
    public Getter getter(ResultSet results, int index, DataType type) throws SQLException {
        if (type.kind() == Kind.BINARY || type.kind().isText()) {
            return super.getter(results, index, type);
        }
        String declared = results.getMetaData().getColumnTypeName(index);
        if (declared.equals("BIT")) {
            return () -> Optional.ofNullable(results.getBytes(index))
                    .map(bits -> MySqlTypes.parse(new BigInteger(1, bits).toString(), type))
                    .orElse(null);
        }
        if (declared.matches("DATETIME|TIMESTAMP")) {
            // The result of a statement that runs as it was written. A driver would print it by way of the JVM's zone.
            Calendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
            return () -> Optional.ofNullable(results.getTimestamp(index, utc))
                    .map(at -> Utc.as(type, Utc.timestamp(at.toInstant())))
                    .orElse(null);
        }
        return () -> Optional.ofNullable(results.getString(index))
                .map(text -> MySqlTypes.parse(text, type))
                .orElse(null);
    }

    @Override
    protected SqlTerm term(StoredColumn column) throws Declined {
        String name = quote(column.name());
        if (!column.type().kind().isText()) {
            return SqlTerm.of(MySqlTypes.value(name, column), column.type());
        }
        return SqlTerm.of(
                column.trimmed() ? "RTRIM(" + utf8(name) + ")" : utf8(name),
                DataType.varchar(column.type().precision()));
    }

    /** Only ASCII is sent as it stands, since text that a column's character set lacks is an error. IS NULL also takes the zero date. */
    @Override
    public Optional<String> wider(StoredColumn column, Filter.Leaf leaf) {
        String name = quote(column.name());
        if (column.type().kind().isDated()) {
            return leaf instanceof Filter.IsNull
                    ? Optional.of("(" + name + " IS NULL OR " + name + " < DATE '0001-01-01')")
                    : Optional.of(asItStands(name, leaf));
        }
        List<Object> values = PredicateWriter.equalTo(leaf);
        boolean indexable = column.isPlainText()
                && !values.isEmpty()
                && values.stream()
                        .allMatch(value -> ASCII.matcher((String) value).matches());
        return indexable ? Optional.of(asItStands(name, leaf)) : Optional.empty();
    }

    @Override
    protected String cast(String sql, DataType type) throws Declined {
        if (type.kind().isFloatingPoint()) {
            return type.kind() == Kind.DOUBLE ? "(" + sql + " + 0e0)" : super.cast(sql, type);
        }
        return type.kind().isText() ? utf8(sql) : super.cast(sql, type);
    }

    @Override
    protected String equatable(SqlTerm term) {
        return term.kind().isText() ? bytes(term.sql()) : term.sql();
    }

    @Override
    protected String sortable(SqlTerm term) throws Declined {
        if (mayBeLong(term)) {
            throw new Declined("MySQL sorts long values by their beginnings");
        }
        return super.sortable(term);
    }

    /** Grouping may sort too, so a digest keeps apart the long values that begin alike. */
    @Override
    protected List<String> groupKeys(SqlTerm term) throws Declined {
        return mayBeLong(term)
                ? List.of("SHA2(" + term + ", 256)", term.sql(), equatable(term))
                : super.groupKeys(term);
    }

    private static boolean mayBeLong(SqlTerm term) {
        int length = term.type().precision();
        return (term.kind().isText() || term.kind() == Kind.BINARY)
                && (length == DataType.UNSPECIFIED || length > LONGEST_SORTED);
    }

    @Override
    protected String extreme(boolean highest, SqlTerm term) {
        String extreme = (highest ? "MAX(" : "MIN(") + equatable(term) + ")";
        return term.kind().isText() ? utf8(extreme) : extreme;
    }

    /** In this collation LIKE goes by code point, but {@code =} still ignores trailing blanks. */
    private static String utf8(String sql) {
        return "(CONVERT(" + sql + " USING utf8mb4) COLLATE utf8mb4_bin)";
    }

    private static String bytes(String sql) {
        return "CAST(" + sql + " AS BINARY)";
    }
}
