package dev.sluice.spi;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sluice.spi.text.LikePattern;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one table's columns, with SQL's meaning: a NULL passes nothing but {@link IsNull}.
 *
 * <p>There is no NOT; the planner moves it into the leaves. So dropping a term of an AND, or widening any leaf, can only
 * let more rows pass. Values are never null, and have the Java class of their column's type. {@code toString} gives SQL.
 */
public sealed interface Filter {
    /** The columns that this mentions, possibly with repeats. */
    Stream<Column> columns();

    /** A test for rows that have these columns. */
    Predicate<@Nullable Object[]> matcher(List<Column> layout);

    /** A condition on one column. */
    sealed interface Leaf extends Filter {
        Column column();

        Predicate<@Nullable Object> valueMatcher();

        @Override
        default Stream<Column> columns() {
            return Stream.of(column());
        }

        @Override
        default Predicate<@Nullable Object[]> matcher(List<Column> layout) {
            int index = layout.indexOf(column());
            Predicate<@Nullable Object> matcher = valueMatcher();
            return row -> matcher.test(row[index]);
        }
    }

    enum Operator {
        EQ("="),
        NE("<>"),
        LT("<"),
        LE("<="),
        GT(">"),
        GE(">=");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        /** Whether this holds, given the result of comparing the left side with the right. */
        public boolean holds(int comparison) {
            return switch (this) {
                case EQ -> comparison == 0;
                case NE -> comparison != 0;
                case LT -> comparison < 0;
                case LE -> comparison <= 0;
                case GT -> comparison > 0;
                case GE -> comparison >= 0;
            };
        }
    }

    record Comparison(Column column, Operator operator, Object value) implements Leaf {
        @Override
        public Predicate<@Nullable Object> valueMatcher() {
            return actual -> actual != null && operator.holds(Values.compare(actual, value));
        }

        @Override
        public String toString() {
            return column.name() + " " + operator.symbol() + " " + Values.toSql(value);
        }
    }

    /** The values are distinct, and there is at least one. */
    record In(Column column, List<Object> values) implements Leaf {
        public In {
            values = List.copyOf(values);
        }

        @Override
        public Predicate<@Nullable Object> valueMatcher() {
            Set<Object> keys = values.stream().map(Values::key).collect(toSet());
            return actual -> actual != null && keys.contains(Values.key(actual));
        }

        @Override
        public String toString() {
            return column.name() + values.stream().map(Values::toSql).collect(joining(", ", " IN (", ")"));
        }
    }

    record IsNull(Column column) implements Leaf {
        @Override
        public Predicate<@Nullable Object> valueMatcher() {
            return actual -> actual == null;
        }

        @Override
        public String toString() {
            return column.name() + " IS NULL";
        }
    }

    record IsNotNull(Column column) implements Leaf {
        @Override
        public Predicate<@Nullable Object> valueMatcher() {
            return actual -> actual != null;
        }

        @Override
        public String toString() {
            return column.name() + " IS NOT NULL";
        }
    }

    /** A match with case. The pattern has at least one wildcard. */
    record Like(Column column, LikePattern pattern) implements Leaf {
        @Override
        public Predicate<@Nullable Object> valueMatcher() {
            return actual -> actual != null && pattern.matches((String) actual);
        }

        @Override
        public String toString() {
            return column.name() + " LIKE " + pattern;
        }
    }

    /** With no terms, passes every row. */
    record And(List<Filter> terms) implements Filter {
        public And {
            terms = List.copyOf(terms);
        }

        @Override
        public Stream<Column> columns() {
            return terms.stream().flatMap(Filter::columns);
        }

        @Override
        public Predicate<@Nullable Object[]> matcher(List<Column> layout) {
            return anyGives(false, terms, layout).negate();
        }

        @Override
        public String toString() {
            return terms.stream().map(Filter::toString).collect(joining(" AND "));
        }
    }

    /** With no terms, passes no row. */
    record Or(List<Filter> terms) implements Filter {
        public Or {
            terms = List.copyOf(terms);
        }

        @Override
        public Stream<Column> columns() {
            return terms.stream().flatMap(Filter::columns);
        }

        @Override
        public Predicate<@Nullable Object[]> matcher(List<Column> layout) {
            return anyGives(true, terms, layout);
        }

        @Override
        public String toString() {
            return terms.stream().map(Filter::toString).collect(joining(" OR ", "(", ")"));
        }
    }

    private static Predicate<@Nullable Object[]> anyGives(boolean outcome, List<Filter> terms, List<Column> layout) {
        List<Predicate<@Nullable Object[]>> matchers =
                terms.stream().map(term -> term.matcher(layout)).toList();
        return row -> {
            for (Predicate<@Nullable Object[]> matcher : matchers) {
                if (matcher.test(row) == outcome) {
                    return true;
                }
            }
            return false;
        };
    }
}
