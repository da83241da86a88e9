package dev.sluice.planner.filter;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Zones;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.text.Names;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Finds the times for which a comparison such as {@code CAST(TRUNC(EXTRACT(YEAR FROM t)) AS INTEGER) = 1996} holds. A
 * function that never falls as its time rises is on one side of a value for one range of times. A binary search with the
 * function itself finds the edges, so they are exactly those that the condition would give.
 */
record TimeRanges(List<Column> columns, Compiler compiler) {
    private static final Set<String> ROUNDING =
            Set.of("TRUNC", "TRUNCATE", "FLOOR", "CEIL", "CEILING", "ROUND", "DATE", "YEAR", "LAST_DAY");
    private static final Set<String> RISING_FIELDS =
            Set.of("year", "years", "isoyear", "decade", "century", "millennium", "epoch");
    private static final LocalDateTime FIRST = LocalDate.of(1, 1, 1).atStartOfDay();
    private static final LocalDateTime LAST = LocalDate.of(9999, 1, 1).atStartOfDay();

    /** The value has the subject's type. */
    Optional<FilterTranslation> translate(RexNode subject, Filter.Operator operator, Object value) {
        return risingIn(subject).flatMap(field -> {
            Column column = columns.get(field);
            Optional<Object> start = first(subject, field, result -> Ordering.compare(result, value) >= 0);
            Optional<Object> end = first(subject, field, result -> Ordering.compare(result, value) > 0);
            if (start.isEmpty() || end.isEmpty()) {
                return Optional.empty();
            }
            if (RexTrees.contains(subject, TimeRanges::isZoned)) {
                return Optional.of(around(column, operator, start.get(), end.get()));
            }
            FilterTranslation from = bound(column, Filter.Operator.GE, start.get());
            FilterTranslation before = bound(column, Filter.Operator.LT, start.get());
            FilterTranslation until = bound(column, Filter.Operator.LT, end.get());
            FilterTranslation after = bound(column, Filter.Operator.GE, end.get());
            return Optional.of(
                    switch (operator) {
                        case EQ ->
                            start.equals(end) ? FilterTranslation.NEVER : FilterTranslation.all(List.of(from, until));
                        case NE -> FilterTranslation.any(List.of(before, after));
                        case LT -> before;
                        case LE -> until;
                        case GT -> after;
                        case GE -> from;
                    });
        });
    }

    private static boolean isZoned(RexNode node) {
        return ScalarFunction.zoneOf(node).isPresent() && RexTrees.readsRow(node);
    }

    /** A zone's clocks are set back now and then, by a day at most. So the range is a day wider, and its rows are checked. */
    private static FilterTranslation around(Column column, Filter.Operator operator, Object start, Object end) {
        FilterTranslation from = bound(column, Filter.Operator.GE, plusDays(start, -1, column));
        FilterTranslation until = bound(column, Filter.Operator.LT, plusDays(end, 1, column));
        return FilterTranslation.all(
                switch (operator) {
                    case EQ -> List.of(from, until, FilterTranslation.UNKNOWN);
                    case NE -> List.of(FilterTranslation.UNKNOWN);
                    case LT, LE -> List.of(until, FilterTranslation.UNKNOWN);
                    case GT, GE -> List.of(from, FilterTranslation.UNKNOWN);
                });
    }

    private static Object plusDays(Object time, int days, Column column) {
        return Casts.cast(Zones.local(time, ZoneOffset.UTC).plusDays(days), column.type());
    }

    private static FilterTranslation bound(Column column, Filter.Operator operator, Object time) {
        return FilterTranslation.of(new Filter.Comparison(column, operator, time));
    }

    /** The field of dates or times with which an expression rises or stays level, if there is one. */
    private Optional<Integer> risingIn(RexNode node) {
        if (node instanceof RexInputRef ref) {
            return Optional.of(ref.getIndex())
                    .filter(field -> columns.get(field).type().kind().isDated());
        }
        List<RexNode> varying = node instanceof RexCall call
                ? call.getOperands().stream().filter(RexTrees::readsRow).toList()
                : List.of();
        return varying.size() == 1 && risesWith((RexCall) node, varying.get(0))
                ? risingIn(varying.get(0))
                : Optional.empty();
    }

    private boolean risesWith(RexCall call, RexNode operand) {
        int place = call.getOperands().indexOf(operand);
        Object other = call.getOperands().size() == 2
                        && compiler.compile(call.getOperands().get(1 - place)) instanceof Expr.Constant constant
                ? constant.value()
                : null;
        // A month after the 30th at noon can be later than a month after the 31st at dawn.
        boolean shifts = other instanceof Number || (other instanceof Interval interval && interval.months() == 0);
        TypeKind from = TypeKind.of(operand);
        TypeKind to = TypeKind.of(call);
        String name = ScalarFunction.nameInUtc(call.getOperator());
        return switch (name) {
            case "CAST" -> (from.isNumber() && to.isNumber()) || (from.isDated() && to.isDated());
            case "EXTRACT", "DATE_PART" -> other instanceof String field && RISING_FIELDS.contains(Names.fold(field));
            case "DATE_TRUNC" -> other != null;
            case "+" -> shifts;
            case "-" -> shifts && place == 0;
            default ->
                place == 0
                        && ROUNDING.contains(name)
                        && (other != null || call.getOperands().size() == 1);
        };
    }

    /** The earliest time whose result passes a test, if that lies well inside the years that services can write. */
    private Optional<Object> first(RexNode subject, int field, Predicate<Object> test) {
        DataType type = columns.get(field).type();
        ChronoUnit step = type.kind() == DataType.Kind.DATE ? ChronoUnit.DAYS : ChronoUnit.MICROS;
        LongFunction<Object> time = steps -> Casts.cast(FIRST.plus(steps, step), type);
        Expr function = compiler.compile(subject);
        @Nullable Object[] row = new @Nullable Object[columns.size()];
        long count = step.between(FIRST, LAST);
        long low = 0;
        long high = count;
        while (low < high) {
            long middle = (low + high) >>> 1;
            row[field] = time.apply(middle);
            Expr atMiddle = unused -> function.eval(row);
            if (!(atMiddle.folded() instanceof Expr.Constant result) || result.value() == null) {
                return Optional.empty();
            }
            if (test.test(result.value())) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low == 0 || low == count ? Optional.empty() : Optional.of(time.apply(low));
    }
}
