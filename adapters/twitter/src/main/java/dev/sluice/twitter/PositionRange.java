package dev.sluice.twitter;

import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** The ids, or the times in microseconds, that a filter leaves possible. Both ends are included. */
record PositionRange(long min, long max) {
    static final PositionRange ALL = new PositionRange(Long.MIN_VALUE, Long.MAX_VALUE);
    private static final PositionRange NONE = new PositionRange(Long.MAX_VALUE, Long.MIN_VALUE);

    /** For a column that X never leaves out, so that a test for NULL allows nothing. */
    static PositionRange of(Filter filter, Column column) {
        if (filter instanceof Filter.And and) {
            return and.terms().stream().map(term -> of(term, column)).reduce(ALL, PositionRange::intersect);
        }
        if (filter instanceof Filter.Or or) {
            return hull(or.terms().stream().map(term -> of(term, column)));
        }
        if (!((Filter.Leaf) filter).column().equals(column)) {
            return ALL;
        }
        if (filter instanceof Filter.In in) {
            return hull(in.values().stream().map(PositionRange::position).map(at -> new PositionRange(at, at)));
        }
        if (filter instanceof Filter.Comparison comparison) {
            long at = position(comparison.value());
            return switch (comparison.operator()) {
                case EQ -> new PositionRange(at, at);
                case NE -> ALL;
                case LT -> at == Long.MIN_VALUE ? NONE : new PositionRange(Long.MIN_VALUE, at - 1);
                case LE -> new PositionRange(Long.MIN_VALUE, at);
                case GT -> at == Long.MAX_VALUE ? NONE : new PositionRange(at + 1, Long.MAX_VALUE);
                case GE -> new PositionRange(at, Long.MAX_VALUE);
            };
        }
        return filter instanceof Filter.IsNull ? NONE : ALL;
    }

    static long position(Object value) {
        return value instanceof Instant time ? time.getEpochSecond() * 1_000_000 + time.getNano() / 1000 : (Long) value;
    }

    static Instant time(long position) {
        return Instant.EPOCH.plus(position, ChronoUnit.MICROS);
    }

    private static PositionRange hull(Stream<PositionRange> ranges) {
        return ranges.filter(range -> !range.isEmpty())
                .reduce(NONE, (a, b) -> new PositionRange(Math.min(a.min, b.min), Math.max(a.max, b.max)));
    }

    private PositionRange intersect(PositionRange other) {
        return new PositionRange(/* min= */ Math.max(min, other.min), /* max= */ Math.min(max, other.max));
    }

    boolean isEmpty() {
        return min > max;
    }

    boolean hasMin() {
        return min != Long.MIN_VALUE;
    }

    boolean hasMax() {
        return max != Long.MAX_VALUE;
    }
}
