package dev.sluice.database.sql;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.text.LikePattern;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of database writes names and values, and how it is made to give Sluice's answer. The defaults are standard
 * SQL. A method throws {@link Declined} where the database might answer otherwise.
 */
public abstract class SqlDialect {
    /** What only some databases have, or have with Sluice's meaning. */
    public enum Feature {
        /** Constants of any type, LIKE and sums of decimals. Without it, only exact numbers are compared. */
        ALL_TYPES,
        /** Anything beyond joins, groups and comparisons. */
        EXPRESSIONS,
        /** SQL's default frame, in which peers share a running total. */
        DEFAULT_FRAME,
        INTERSECT_ALL,
        FULL_JOIN,
        LIMIT,
        /** UPPER and LOWER by Unicode's full rules, whatever the locale. */
        CASE_MAPPING,
        /** Its SQL has JDBC's escapes, such as {@code {d '2026-01-31'}}, for the driver to rewrite. */
        JDBC_ESCAPES,
        /** The driver just ends a streamed result when its query fails. Only the aborted transaction then tells. */
        SILENT_LATE_ERRORS,
        /** A procedure can end transactions, provided that it is not called inside one. */
        COMMITTING_PROCEDURES,
        /** A connection can stream several results at once. */
        INTERLEAVED_RESULTS
    }

    /** The digits after the point that Sluice gives a quotient. */
    protected static final int QUOTIENT_SCALE = 20;

    private final Set<Feature> features;

    protected SqlDialect(Feature... features) {
        this.features = Set.of(features);
    }

    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public String quote(SchemaName schema) {
        return Stream.of(schema.catalog(), schema.name())
                .filter(part -> !part.isEmpty())
                .map(this::quote)
                .collect(joining("."));
    }

    public String quote(TableName table) {
        String schema = quote(table.schema());
        return (schema.isEmpty() ? "" : schema + ".") + quote(table.name());
    }

    /** A table as the only item of a FROM clause. */
    public String from(TableName table) {
        return quote(table);
    }

    /** A query, which may end in a comment, as the only item of a FROM clause. Its columns get these names. */
    public String subquery(String query, List<String> names) {
        return "(" + query + "\n) AS q" + names.stream().map(this::quote).collect(joining(", ", " (", ")"));
    }

    /** A string literal, for text with no NUL in it. */
    public String text(String text) {
        return Values.toSql(text);
    }

    /** A literal for text, a boolean, a number, a time, or a date or timestamp in the years 1 to 9999. */
    public String literal(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof Double || value instanceof Float) {
            return "CAST('" + value + (value instanceof Float ? "' AS REAL)" : "' AS DOUBLE PRECISION)");
        }
        if (value instanceof Instant) {
            return "TIMESTAMP WITH TIME ZONE '" + Values.toText(value) + "+00'";
        }
        return value instanceof String text ? text(text) : Values.toSql(value);
    }

    /** Whether {@link #literal} can write a value that it is meant for so that the database reads it unchanged. */
    public boolean hasLiteral(Object value) {
        return true;
    }

    /** What follows LIKE. The pattern's literal passes through {@code adapt}. */
    public String pattern(LikePattern pattern, UnaryOperator<String> adapt) {
        String escaped = pattern.escapedWith('\\');
        return escaped.contains("\\")
                ? adapt.apply(text(pattern.escapedWith('!'))) + " ESCAPE '!'"
                : adapt.apply(text(escaped));
    }

    /**
     * A condition that passes every row that the leaf does, for when the exact one cannot be written or hides the
     * column from its index. A collation or blank padding can widen the equality of text, but not narrow it.
     */
    public Optional<String> wider(StoredColumn column, Filter.Leaf leaf) {
        return column.isPlainText() && !PredicateWriter.equalTo(leaf).isEmpty()
                ? Optional.of(asItStands(quote(column.name()), leaf))
                : Optional.empty();
    }

    /** The most values in an IN, and the most terms in an AND or an OR. */
    public int maxTerms() {
        return Integer.MAX_VALUE;
    }

    /** An item of ORDER BY. */
    public String sortKey(String expression, boolean descending, boolean nullsFirst, boolean nullable) {
        return expression + (descending ? " DESC" : " ASC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }

    /** The select-list item that gives an expression in the form that {@link DatabaseSession#query} decodes as this type. */
    public String readable(String expression, DataType type) {
        return expression;
    }

    /** The select-list item for a column. */
    public String readable(StoredColumn column) {
        String name = quote(column.name());
        if (column.form() != StoredColumn.StorageForm.CONVERTED) {
            return readable(name, column.type());
        }
        String text = "CAST(" + name + " AS VARCHAR)";
        return column.trimmed() ? "RTRIM(" + text + ", ' ')" : text;
    }

    /** The leaf's test of an expression, by the database's own rules of comparison. */
    protected final String asItStands(String operand, Filter.Leaf leaf) {
        return new PredicateWriter(this).asItStands(operand, leaf);
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** The type's name in DDL. */
    public String typeName(DataType type) {
        return type.kind() == Kind.DOUBLE ? "DOUBLE PRECISION" : type.toString();
    }

    /** A cast that cuts no text. By default, decimals stop at 38 digits. */
    protected String cast(String sql, DataType type) throws Declined {
        if (type.kind() == Kind.DECIMAL && (type.equals(DataType.ANY_DECIMAL) || type.precision() > 38)) {
            throw new Declined("it needs a decimal of over 38 digits");
        }
        return "CAST(" + sql + " AS " + typeName(type.kind().isText() ? DataType.VARCHAR : type) + ")";
    }

    /** A table's column, with the values that Sluice shows. */
    protected SqlTerm term(StoredColumn column) throws Declined {
        if (column.type().kind().isText()) {
            return SqlTerm.of(uncollated(column), DataType.varchar(column.type().precision()));
        }
        if (column.form() == StoredColumn.StorageForm.CONVERTED) {
            throw new Declined("Sluice converts the values of " + column.name());
        }
        return SqlTerm.of(quote(column.name()), column.type());
    }

    /** A column that Sluice shows as text, freed of its collation. By default it must be stored as it is shown. */
    protected String uncollated(StoredColumn column) throws Declined {
        if (!column.isPlainText()) {
            throw new Declined("it reads a column that Sluice converts to text");
        }
        return readable(column);
    }

    /** Something that is equal for two values exactly when they are equal in Sluice. */
    protected String equatable(SqlTerm term) throws Declined {
        return term.sql();
    }

    /** Something that sorts as the value does in Sluice. */
    protected String ordered(SqlTerm term) throws Declined {
        return equatable(term);
    }

    /** What ORDER BY takes to sort as Sluice does. */
    protected String sortable(SqlTerm term) throws Declined {
        return ordered(term);
    }

    /** What GROUP BY takes to group as Sluice does. */
    protected List<String> groupKeys(SqlTerm term) throws Declined {
        return Stream.of(term.sql(), equatable(term)).distinct().toList();
    }

    /** A call of MAX or MIN. */
    protected String extreme(boolean highest, SqlTerm term) throws Declined {
        if (term.kind() == Kind.BINARY) {
            throw new Declined("it takes the extreme of binary values");
        }
        String function = term.kind() == Kind.BOOLEAN ? (highest ? "BOOL_OR" : "BOOL_AND") : highest ? "MAX" : "MIN";
        return function + "(" + ordered(term) + ")";
    }

    /** The exact product of two exact numbers, which has this many digits after its point. */
    protected String product(SqlTerm left, SqlTerm right, DataType type, int scale) throws Declined {
        return "(" + left + " * " + right + ")";
    }

    protected static Declined inexactProduct() {
        return new Declined("a product of decimals may have more digits than the database keeps");
    }

    /** A decimal quotient, rounded as Sluice rounds it. */
    protected String quotient(SqlTerm left, SqlTerm right) throws Declined {
        throw new Declined("the database would round a decimal quotient or an average differently");
    }

    /** A quotient or a remainder of two numbers of one type other than DECIMAL. A zero divisor must be an error. */
    protected String divide(SqlTerm left, String operator, SqlTerm right) {
        return "(" + left + " " + operator + " " + right + ")";
    }

    /** Takes an instant to its time in UTC, or back, whatever the zone of the session. */
    protected String inUtc(String sql, DataType to) throws Declined {
        return "(" + sql + " AT TIME ZONE 'UTC')";
    }

    protected String truncate(String unit, String timestamp) {
        return "DATE_TRUNC('" + unit + "', " + timestamp + ")";
    }

    /** A field such as {@code year} or {@code dow}, as a whole number. */
    protected String extract(String field, String timestamp) throws Declined {
        return cast("FLOOR(EXTRACT(" + field.toUpperCase(Locale.ROOT) + " FROM " + timestamp + "))", DataType.BIGINT);
    }

    /** Adds months, days or a smaller unit. Some databases read each number of an interval in 32 bits. */
    protected String add(String unit, long amount, String timestamp) {
        String interval = amount + " " + unit;
        if (unit.equals("microsecond") || unit.equals("second")) {
            long aDay = unit.equals("second") ? 86_400 : 86_400_000_000L;
            interval = amount / aDay + " day "
                    + BigDecimal.valueOf(amount % aDay, unit.equals("second") ? 0 : 6)
                            .toPlainString() + " second";
        }
        return "(" + timestamp + " + INTERVAL '" + interval + "')";
    }

    /** What follows ORDER BY to keep only some rows. */
    public String limit(OptionalLong rows, long offset) throws Declined {
        require(Feature.LIMIT, "LIMIT");
        return " LIMIT " + rows.orElse(Integer.MAX_VALUE * 1_000L) + (offset > 0 ? " OFFSET " + offset : "");
    }

    protected String daysSinceEpoch(String date) throws Declined {
        return cast(date + " - DATE '1970-01-01'", DataType.INTEGER);
    }

    /** What follows UNION, INTERSECT or EXCEPT to drop repeats. */
    protected String distinctRows() {
        return "";
    }

    /** A table as a view should name it. */
    protected String nameInView(String from) {
        return from;
    }

    final void require(Feature feature, String what) throws Declined {
        if (!has(feature)) {
            throw new Declined("Sluice cannot write " + what + " for this database");
        }
    }
}
