package dev.sluice.database.sql;

import dev.sluice.database.Utc;
import dev.sluice.spi.Filter;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.text.LikePattern;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes comparisons, IN, LIKE and IS NULL, for a scan's filters and for delegated queries alike. */
public record PredicateWriter(SqlDialect dialect) {
    static final Set<String> OPERATORS = Set.of("=", "<>", "<", "<=", ">", ">=", "IN", "IS NULL", "IS NOT NULL");

    /** Beyond this, some databases read a literal as a floating-point number. */
    static final int MAX_DIGITS = 38;

    /** The values of a test for equality; none for any other leaf. */
    public static List<Object> equalTo(Filter.Leaf leaf) {
        return operator(leaf).equals("=") || leaf instanceof Filter.In ? values(leaf) : List.of();
    }

    /** What a leaf compares its column with. For LIKE, that is the pattern's text. */
    static List<Object> values(Filter.Leaf leaf) {
        if (leaf instanceof Filter.Like like) {
            return List.of(like.pattern().escapedWith('!'));
        }
        if (leaf instanceof Filter.Comparison comparison) {
            return List.of(comparison.value());
        }
        return leaf instanceof Filter.In in ? in.values() : List.of();
    }

    /** Whether the database reads the value's literal exactly. */
    boolean canWrite(Object value) {
        if (value instanceof String text
                && text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            return false;
        }
        if (value instanceof BigDecimal decimal) {
            return Math.max(1, decimal.precision() - decimal.scale()) + Math.max(0, decimal.scale()) <= MAX_DIGITS;
        }
        if (value instanceof Temporal && !(value instanceof LocalTime)) {
            int year = Utc.timestamp(value).getYear();
            return year >= 1 && year <= 9999;
        }
        return !(value instanceof byte[]) && dialect.hasLiteral(value);
    }

    /** One of {@link #OPERATORS}, with the meaning that it has in Sluice. */
    String exact(String operator, List<SqlTerm> operands) throws Declined {
        boolean equality = Set.of("=", "<>", "IN").contains(operator);
        List<String> written = new ArrayList<>();
        for (SqlTerm operand : operands) {
            written.add(
                    operands.size() == 1
                            ? operand.sql()
                            : equality ? dialect.equatable(operand) : dialect.ordered(operand));
        }
        return write(operator, written.get(0), written.subList(1, written.size()));
    }

    /** The leaf's test of a column, with the meaning that it has in Sluice. */
    String exact(SqlTerm column, Filter.Leaf leaf) throws Declined {
        if (leaf instanceof Filter.Like) {
            dialect.require(SqlDialect.Feature.ALL_TYPES, "LIKE");
            return asItStands(column.sql(), leaf);
        }
        Stream<SqlTerm> literals = values(leaf).stream().map(value -> column.as(dialect.literal(value)));
        return exact(operator(leaf), Stream.concat(Stream.of(column), literals).toList());
    }

    /** The leaf's test of an expression, by the database's own rules of comparison. */
    String asItStands(String operand, Filter.Leaf leaf) {
        return leaf instanceof Filter.Like like
                ? like(operand, like.pattern(), UnaryOperator.identity())
                : write(
                        operator(leaf),
                        operand,
                        values(leaf).stream().map(dialect::literal).toList());
    }

    /** The text and the pattern's literal both pass through {@code adapt}. */
    String like(String text, LikePattern pattern, UnaryOperator<String> adapt) {
        return adapt.apply(text) + " LIKE " + dialect.pattern(pattern, adapt);
    }

    private static String write(String operator, String subject, List<String> others) {
        String list = String.join(", ", others);
        return subject + " " + operator
                + (others.isEmpty() ? "" : operator.equals("IN") ? " (" + list + ")" : " " + list);
    }

    private static String operator(Filter.Leaf leaf) {
        if (leaf instanceof Filter.Comparison comparison) {
            return comparison.operator().symbol();
        }
        if (leaf instanceof Filter.In || leaf instanceof Filter.Like) {
            return leaf instanceof Filter.In ? "IN" : "LIKE";
        }
        return leaf instanceof Filter.IsNull ? "IS NULL" : "IS NOT NULL";
    }
}
