package dev.sluice.bigquery;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.sql.SqlTerm;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.text.LikePattern;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** GoogleSQL, in which NaN is unequal to itself, a cast takes no precision, and NUMERIC rounds at nine places. */
final class BigQueryDialect extends SqlDialect {
    static final BigQueryDialect GOOGLE_SQL = new BigQueryDialect();

    private BigQueryDialect() {
        super(Feature.ALL_TYPES, Feature.EXPRESSIONS, Feature.FULL_JOIN, Feature.LIMIT, Feature.CASE_MAPPING);
    }

    @Override
    public String quote(String name) {
        return enclose(name, "`");
    }

    /** Without an alias, the table's own name would hide a column of that name. */
    @Override
    public String from(TableName table) {
        return quote(table) + " AS `_sluice_table`";
    }

    /** Columns cannot be renamed, so a query whose names repeat or are missing is not wrapped. */
    @Override
    public String subquery(String query, List<String> names) {
        return "(" + query + "\n) AS `_sluice_table`";
    }

    @Override
    public String text(String text) {
        return enclose(text, "'");
    }

    private static String enclose(String text, String quote) {
        return quote
                + text.replace("\\", "\\\\")
                        .replace(quote, "\\" + quote)
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + quote;
    }

    @Override
    public String literal(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return BigQueryTypes.holding(decimal) + " " + text(decimal.toPlainString());
        }
        if (value instanceof Double number) {
            return "CAST('" + number + "' AS FLOAT64)";
        }
        if (value instanceof LocalDateTime) {
            return "DATETIME " + text(Values.toText(value));
        }
        return value instanceof Instant ? "TIMESTAMP " + text(Values.toText(value) + "+00") : super.literal(value);
    }

    /** BigQuery's NaN equals nothing, not even itself. */
    @Override
    public boolean hasLiteral(Object value) {
        return !(value instanceof Float) && !(value instanceof Double number && number.isNaN());
    }

    @Override
    public String pattern(LikePattern pattern, UnaryOperator<String> adapt) {
        return adapt.apply(text(pattern.escapedWith('\\')));
    }

    /** NaN is the highest number in Sluice and fails every comparison in BigQuery, so it is always fetched. */
    @Override
    public Optional<String> wider(StoredColumn column, Filter.Leaf leaf) {
        if (!column.type().kind().isFloatingPoint()) {
            return super.wider(column, leaf);
        }
        String name = quote(column.name());
        return Optional.of("(" + asItStands(name, leaf) + " OR IS_NAN(" + name + "))");
    }

    /** The API gives any scalar as text; a record or an array is asked for as JSON. */
    @Override
    public String readable(StoredColumn column) {
        String name = quote(column.name());
        boolean nested = column.form() == StoredColumn.StorageForm.CONVERTED
                && column.type().equals(DataType.JSON);
        return nested ? "NULLIF(TO_JSON_STRING(" + name + "), 'null')" : name;
    }

    @Override
    public String typeName(DataType type) {
        return BigQueryTypes.name(type);
    }

    @Override
    protected String cast(String sql, DataType type) throws Declined {
        if (type.kind() == Kind.REAL) {
            throw new Declined("BigQuery has no REAL");
        }
        return "CAST(" + sql + " AS " + (type.kind().isText() ? "STRING" : BigQueryTypes.unsized(typeName(type))) + ")";
    }

    /** An empty collation makes BigQuery compare text by code point, as Sluice does. */
    @Override
    protected String uncollated(StoredColumn column) throws Declined {
        return "COLLATE(" + super.uncollated(column) + ", '')";
    }

    @Override
    protected String equatable(SqlTerm term) throws Declined {
        if (term.kind().isFloatingPoint()) {
            throw new Declined("BigQuery compares floating-point numbers differently where they are NaN");
        }
        return term.sql();
    }

    @Override
    protected String extreme(boolean highest, SqlTerm term) throws Declined {
        return (highest ? "MAX(" : "MIN(") + ordered(term) + ")";
    }

    @Override
    protected String product(SqlTerm left, SqlTerm right, DataType type, int scale) throws Declined {
        if (scale > BigQueryTypes.BIGNUMERIC.scale()) {
            throw inexactProduct();
        }
        return "(" + (scale > BigQueryTypes.NUMERIC.scale() ? cast(left.sql(), DataType.ANY_DECIMAL) : left) + " * "
                + right + ")";
    }

    @Override
    protected String divide(SqlTerm left, String operator, SqlTerm right) {
        return left.kind().isInteger()
                ? (operator.equals("/") ? "DIV(" : "MOD(") + left + ", " + right + ")"
                : super.divide(left, operator, right);
    }

    @Override
    protected String quotient(SqlTerm left, SqlTerm right) throws Declined {
        if (left.scale() > QUOTIENT_SCALE) {
            return super.quotient(left, right);
        }
        return "ROUND(" + cast(left.sql(), DataType.ANY_DECIMAL) + " / " + right + ", " + QUOTIENT_SCALE + ")";
    }

    /** Converts to or from TIMESTAMP. A cast would use the project's default time zone. */
    @Override
    protected String inUtc(String sql, DataType to) {
        return BigQueryTypes.name(to) + "(" + sql + ", 'UTC')";
    }

    @Override
    protected String truncate(String unit, String timestamp) {
        return "DATETIME_TRUNC(" + timestamp + ", " + part(unit) + ")";
    }

    @Override
    protected String extract(String field, String timestamp) {
        return "(EXTRACT(" + part(field) + " FROM " + timestamp + ")" + (field.equals("dow") ? " - 1)" : ")");
    }

    private static String part(String name) {
        return switch (name) {
            case "week" -> "ISOWEEK";
            case "dow" -> "DAYOFWEEK";
            case "doy" -> "DAYOFYEAR";
            default -> name.toUpperCase(Locale.ROOT);
        };
    }

    @Override
    protected String add(String unit, long amount, String timestamp) {
        return "DATETIME_ADD(" + timestamp + ", INTERVAL " + amount + " " + part(unit) + ")";
    }

    @Override
    protected String daysSinceEpoch(String date) {
        return "UNIX_DATE(" + date + ")";
    }

    @Override
    protected String distinctRows() {
        return " DISTINCT";
    }
}
