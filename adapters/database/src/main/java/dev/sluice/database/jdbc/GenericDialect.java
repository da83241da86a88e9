package dev.sluice.database.jdbc;

import static java.time.temporal.ChronoUnit.MICROS;
import static java.util.stream.Collectors.toSet;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.NativeSql;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableChoice;
import dev.sluice.database.Utc;
import dev.sluice.database.sql.PredicateWriter;
import dev.sluice.database.sql.SqlTerm;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.text.TextValues;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Any database, known only by what its driver says. It relies on exact numbers comparing as numbers, and on equal text
 * being equal, and on nothing else.
 */
public class GenericDialect extends JdbcDialect {
    private static final String STANDARD = "select,from,join,on,using,where,and,or,not,in,exists,any,all,as,by,having,"
            + "union,except,intersect,values,when,then,else,over,between,distinct,cast,coalesce,nullif,trim,upper,lower,"
            + "extract,char,varchar,decimal,numeric,count,sum,min,max,avg,row_number,rank,dense_rank,lag,lead";

    /** Text that no character set changes, and that is not empty, which some databases take for NULL. */
    private static final Pattern PLAIN = Pattern.compile("[ -~]+");

    private static final Pattern NO_TIME_OF_DAY = Pattern.compile("-|(2[4-9]|[3-9]\\d|\\d{3,}):");

    /** What encloses a name; empty if nothing can. */
    private volatile String quote = "\"";

    /** In lower case, the words before a parenthesis that are known to have no effects. */
    private volatile Set<String> builtIn = Set.of();

    public GenericDialect() {
        this(Feature.JDBC_ESCAPES);
    }

    protected GenericDialect(Feature... features) {
        super(features);
    }

    @Override
    protected void setUp(Connection connection, JdbcLogin login) throws SQLException {
        DatabaseMetaData driver = connection.getMetaData();
        quote = driver.getIdentifierQuoteString().strip();
        builtIn = Stream.of(
                        STANDARD,
                        driver.getNumericFunctions(),
                        driver.getStringFunctions(),
                        driver.getTimeDateFunctions())
                .flatMap(list -> Pattern.compile(",\\s*").splitAsStream(Names.fold(String.valueOf(list))))
                .filter(name -> !name.contains("rand"))
                .collect(toSet());
    }

    @Override
    protected SchemaName defaultSchema(JdbcSession session) throws SQLException {
        return new DriverMetadata(session.connection()).defaultSchema();
    }

    @Override
    protected List<String> schemas(JdbcSession session) throws SQLException {
        return new DriverMetadata(session.connection()).schemas();
    }

    @Override
    protected List<TableInfo> tables(JdbcSession session, TableChoice tables) throws SQLException {
        return new DriverMetadata(session.connection()).tables(tables);
    }

    @Override
    protected Map<String, List<StoredColumn>> columns(JdbcSession session, TableChoice tables) throws SQLException {
        return new DriverMetadata(session.connection())
                .columns(
                        tables,
                        row -> column(
                                row.getString("COLUMN_NAME"),
                                row.getInt("DATA_TYPE"),
                                DriverMetadata.text(row, "TYPE_NAME"),
                                row.getInt("COLUMN_SIZE"),
                                row.getInt("DECIMAL_DIGITS"),
                                row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls));
    }

    @Override
    public String quote(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** Few databases can rename a subquery's columns, so a query that repeats a name is not wrapped. */
    @Override
    public String subquery(String query, List<String> names) {
        return "(" + query + "\n) q";
    }

    @Override
    public String readable(StoredColumn column) {
        return quote(column.name());
    }

    /** A backslash may be an escape. */
    @Override
    public boolean hasLiteral(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return Double.isFinite(((Number) value).doubleValue());
        }
        return !(value instanceof String text && text.contains("\\"));
    }

    /** Dates and times are JDBC's escapes, which the driver rewrites. */
    @Override
    public String literal(@Nullable Object value) {
        if (value instanceof Temporal) {
            String kind = value instanceof LocalDate ? "d" : value instanceof LocalTime ? "t" : "ts";
            return "{" + kind + " '" + Values.toText(value) + "'}";
        }
        return value instanceof Number ? Values.toText(value) : super.literal(value);
    }

    @Override
    public Optional<String> wider(StoredColumn column, Filter.Leaf leaf) {
        String name = quote(column.name());
        if (column.type().kind().isDated() && leaf instanceof Filter.Comparison comparison) {
            return nearDay(name, comparison);
        }
        List<Object> values = PredicateWriter.equalTo(leaf);
        if (values.isEmpty()
                || !values.stream()
                        .allMatch(value -> value instanceof String text
                                && PLAIN.matcher(text).matches())) {
            return Optional.empty();
        }
        if (column.form() == StoredColumn.StorageForm.SAME) {
            return Optional.of(asItStands(name, leaf));
        }
        boolean trims = column.trimmed()
                && builtIn.contains("rtrim")
                && Names.fold(column.declared()).contains("char");
        return trims ? Optional.of(asItStands("RTRIM(" + name + ")", leaf)) : Optional.empty();
    }

    /** Whole days with a margin, since a driver may round a literal or move it to another zone. */
    private Optional<String> nearDay(String name, Filter.Comparison comparison) {
        LocalDate day = Utc.timestamp(comparison.value()).toLocalDate();
        DataType type = comparison.column().type();
        Operator operator = comparison.operator();
        if (day.getYear() < 1900 || day.getYear() > 9000 || operator == Operator.NE) {
            return Optional.empty();
        }
        String from = name + " >= " + literal(Utc.as(type, day.minusDays(1).atStartOfDay()));
        String to = name + " <= " + literal(Utc.as(type, day.plusDays(2).atStartOfDay()));
        return Optional.of(operator == Operator.EQ ? "(" + from + " AND " + to + ")" : operator.holds(1) ? from : to);
    }

    /** Some databases take only 1,000 values in a list, or nest only 1,000 terms. */
    @Override
    public int maxTerms() {
        return 500;
    }

    @Override
    public String sortKey(String expression, boolean descending, boolean nullsFirst, boolean nullable) {
        String nulls = "CASE WHEN " + expression + " IS NULL THEN 1 ELSE 0 END" + (nullsFirst ? " DESC, " : ", ");
        return (nullable ? nulls : "") + expression + (descending ? " DESC" : "");
    }

    @Override
    protected String cast(String sql, DataType type) throws Declined {
        if (!type.kind().isInteger() && type.kind() != Kind.DECIMAL) {
            throw new Declined("Sluice does not know this database's types");
        }
        return "CAST(" + sql + " AS DECIMAL(38, " + Math.max(0, type.scale()) + "))";
    }

    @Override
    protected String equatable(SqlTerm term) throws Declined {
        if (!term.isExact()) {
            throw new Declined("Sluice does not know how this database compares " + term.kind() + " values");
        }
        return term.sql();
    }

    @Override
    public StoredColumn column(ResultSetMetaData result, int index) throws SQLException {
        return column(
                result.getColumnLabel(index),
                result.getColumnType(index),
                String.valueOf(result.getColumnTypeName(index)),
                result.getPrecision(index),
                result.getScale(index),
                true);
    }

    @Override
    public boolean mayHaveEffects(Set<String> functions, DatabaseSession session) {
        return !builtIn.containsAll(functions);
    }

    /** Some drivers run a query to learn its columns. */
    @Override
    public boolean describes(NativeSql sql) {
        return sql.isQuery() && builtIn.containsAll(sql.functions());
    }

    @Override
    public void begin(Connection connection, boolean readOnly) throws SQLException {
        if (readOnly) {
            hintReadOnly(connection, true);
            // No lower level promises that two queries see the same rows.
            if (connection.getMetaData().supportsTransactionIsolationLevel(Connection.TRANSACTION_SERIALIZABLE)) {
                connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            }
        }
        if (connection.getMetaData().supportsTransactions()) {
            connection.setAutoCommit(false);
        }
    }

    @Override
    public void endReadOnly(Connection connection) {
        hintReadOnly(connection, false);
    }

    private static void hintReadOnly(Connection connection, boolean readOnly) {
        try {
            connection.setReadOnly(readOnly);
        } catch (SQLException ignored) {
            // Some drivers take it only when connecting. The transaction is still rolled back.
        }
    }

    /** A driver may print a number with too few digits. */
    @Override
    public Getter getter(ResultSet results, int index, DataType type) throws SQLException {
        if (isTemporal(type)) {
            Getter getter = temporalGetter(results, index, type);
            return () -> checked(getter.get(), results, index);
        }
        if (type.kind().isNumber() || type.kind() == DataType.Kind.BOOLEAN) {
            return () -> {
                Object value = results.getObject(index);
                if (Boolean.TRUE.equals(value)
                        && String.valueOf(results.getString(index)).matches("-?\\d+")) {
                    // It may be any number but 0, which a BOOLEAN then refuses.
                    value = results.getLong(index);
                } else if (value instanceof Boolean truth && type.kind().isNumber()) {
                    value = truth ? 1 : 0;
                }
                return value == null ? null : TextValues.parse(value.toString(), type);
            };
        }
        return super.getter(results, index, type);
    }

    /** A driver may turn a date that does not exist into NULL, and a duration into a time of day. Its text then tells. */
    private static @Nullable Object checked(@Nullable Object value, ResultSet results, int index) throws SQLException {
        String text = value == null || value instanceof LocalTime ? results.getString(index) : null;
        if (text != null && (value == null || NO_TIME_OF_DAY.matcher(text).lookingAt())) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    text + " is not a real date or time of day. Read it as text, with native_query.");
        }
        if (value instanceof LocalDateTime timestamp
                && ZoneId.systemDefault()
                        .getRules()
                        .getValidOffsets(timestamp.minusHours(1))
                        .isEmpty()) {
            // The driver may have moved it out of the hour that the JVM's zone skips, and UTC skips none.
            Calendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
            return Utc.timestamp(results.getTimestamp(index, utc).toInstant()).truncatedTo(MICROS);
        }
        return value;
    }

    /** Takes one of {@link Types}, and the database's own name for the type. Any that Sluice lacks is shown as text. */
    protected StoredColumn column(String name, int code, String declared, int precision, int scale, boolean nullable) {
        DataType type = type(code, Names.fold(declared), precision, scale);
        if (type == null) {
            return new StoredColumn(
                    new Column(name, DataType.VARCHAR, nullable), declared, StoredColumn.StorageForm.CONVERTED);
        }
        return new StoredColumn(new Column(name, type, nullable), declared, StoredColumn.StorageForm.SAME)
                .trimmed(code == Types.CHAR || code == Types.NCHAR);
    }

    private static @Nullable DataType type(int code, String declared, int precision, int scale) {
        boolean unsigned = declared.contains("unsigned");
        return switch (code) {
            // A driver may call a one-digit integer a boolean.
            case Types.BOOLEAN, Types.BIT ->
                declared.contains("int")
                        ? DataType.SMALLINT
                        : code == Types.BOOLEAN || precision <= 1 ? DataType.BOOLEAN : null;
            case Types.TINYINT -> DataType.SMALLINT;
            case Types.SMALLINT -> unsigned ? DataType.INTEGER : DataType.SMALLINT;
            case Types.INTEGER -> unsigned ? DataType.BIGINT : DataType.INTEGER;
            case Types.BIGINT -> unsigned ? DataType.decimal(20, 0) : DataType.BIGINT;
            case Types.DECIMAL, Types.NUMERIC ->
                precision < 1 || scale < 0 || scale > precision || declared.contains("float")
                        ? DataType.ANY_DECIMAL
                        : DataType.decimal(precision, scale);
            case Types.REAL -> DataType.REAL;
            case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
            case Types.CHAR, Types.NCHAR, Types.VARCHAR, Types.NVARCHAR ->
                declared.contains("char") || declared.matches("text|string") ? DataType.VARCHAR : null;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                declared.equals("uuid") ? null : DataType.BINARY;
            case Types.DATE -> declared.equals("year") ? null : DataType.DATE;
            case Types.TIME -> DataType.TIME;
            case Types.TIMESTAMP -> declared.matches(".*(tz|with time zone)") ? DataType.INSTANT : DataType.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> DataType.INSTANT;
            default -> null;
        };
    }
}
