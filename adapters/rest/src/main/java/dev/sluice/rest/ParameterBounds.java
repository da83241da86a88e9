package dev.sluice.rest;

import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.WireValues;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns filters into the value of a parameter that is tied with {@code <}, {@code <=}, {@code >} or {@code >=}. The value
 * is only ever widened, so the API returns every wanted row, and the planner removes the rest.
 */
final class ParameterBounds {
    /** The value to send, and the filter that it comes from. */
    record SentBound(JsonNode value, Filter filter) {}

    private record Edge(Object value, boolean included, Filter filter) {}

    private final ParameterColumn argument;
    private final Column column;
    private final boolean lower;
    private final boolean apiExcludes;

    /** Ascends toward the narrower bound. */
    private final Comparator<Object> tighter;

    /** The bound of an incremental load whose cursor has never been NULL, if that is what is reading. */
    private final Optional<Object> cursorBound;

    ParameterBounds(ParameterColumn argument, Optional<Object> cursorBound) {
        this.cursorBound = cursorBound;
        Operator operator = argument.operator();
        this.argument = argument;
        this.column = argument.tied().orElseThrow();
        this.lower = operator == Operator.GT || operator == Operator.GE;
        this.apiExcludes = operator == Operator.GT || operator == Operator.LT;
        this.tighter = lower ? Values::compare : (left, right) -> Values.compare(right, left);
    }

    Optional<SentBound> tightest(List<Filter> filters) {
        return filters.stream()
                .flatMap(this::edges)
                .max(Comparator.comparing(Edge::value, tighter))
                .flatMap(edge -> widen(edge).map(value -> new SentBound(value, edge.filter())));
    }

    private Stream<Edge> edges(Filter filter) {
        if (lower
                && cursorBound.isPresent()
                && filter instanceof Filter.Or or
                && Set.copyOf(or.terms())
                        .equals(Set.of(
                                new Filter.Comparison(column, Operator.GE, cursorBound.get()),
                                new Filter.IsNull(column)))) {
            return Stream.of(new Edge(cursorBound.get(), true, filter));
        }
        if (filter instanceof Filter.In in && in.column().equals(column)) {
            return Stream.of(new Edge(in.values().stream().min(tighter).orElseThrow(), true, filter));
        }
        if (filter instanceof Filter.Comparison comparison
                && comparison.column().equals(column)) {
            Operator operator = comparison.operator();
            boolean bounds = !operator.holds(lower ? -1 : 1);
            return bounds ? Stream.of(new Edge(comparison.value(), operator.holds(0), filter)) : Stream.empty();
        }
        return filter instanceof Filter.And and
                ? and.terms().stream().flatMap(this::edges).map(edge -> new Edge(edge.value(), edge.included(), filter))
                : Stream.empty();
    }

    private Optional<JsonNode> widen(Edge edge) {
        DataType type = column.type();
        boolean mustStep = apiExcludes && edge.included();
        if (type.kind().isDated()) {
            Duration margin = argument.param().tie().orElseThrow().margin();
            Instant time = WireValues.instant(edge.value()).plus(lower ? margin.negated() : margin);
            return Optional.of(WireValues.of(widenTime(onTheApisClock(time), mustStep), type, argument.format()));
        }
        if (!mustStep) {
            return Optional.of(argument.write(edge.value(), type));
        }
        return Optional.of(edge.value())
                .filter(value -> value instanceof Number number && Double.isFinite(number.doubleValue()))
                .map(value -> new BigDecimal(value.toString()).add(BigDecimal.valueOf(lower ? -1 : 1)))
                .map(value -> argument.write(value, type));
    }

    /** An API reads a time with no zone in its own, so this is the widest that any clock which it may have would show. */
    private Instant onTheApisClock(Instant time) {
        if (!argument.lacksZone()) {
            return time;
        }
        List<ZoneOffset> offsets = new ArrayList<>();
        argument.param()
                .zone()
                .ifPresentOrElse(
                        // When clocks change, a time of day may be read with either offset.
                        zone -> Stream.of(-3, 3)
                                .forEach(hours ->
                                        offsets.add(zone.getRules().getOffset(time.plus(hours, ChronoUnit.HOURS)))),
                        () -> offsets.addAll(List.of(ZoneOffset.ofHours(-12), ZoneOffset.ofHours(14))));
        if (column.type().kind() == DataType.Kind.TIMESTAMP) {
            // The rows' own times may be on that clock already.
            offsets.add(UTC);
        }
        return offsets.stream()
                .map(offset -> time.plusSeconds(offset.getTotalSeconds()))
                .min(tighter)
                .orElseThrow();
    }

    /** Whole seconds by default, since many APIs refuse a fraction. */
    private Object widenTime(Instant time, boolean mustStep) {
        DataType.Kind kind = column.type().kind();
        ChronoUnit unit = kind == DataType.Kind.DATE
                ? ChronoUnit.DAYS
                : argument.format().map(TimeFormat::unit).orElse(ChronoUnit.SECONDS);
        Instant floor = time.truncatedTo(unit);
        // An API that takes a day for a timestamp may compare with the row's day, or with that day's midnight.
        boolean exact = floor.equals(time) && (unit != ChronoUnit.DAYS || kind == DataType.Kind.DATE);
        boolean step = mustStep || (!exact && (apiExcludes || !lower));
        Instant widened = step ? floor.plus(lower ? -1 : 1, unit) : floor;
        return switch (kind) {
            case DATE -> LocalDate.ofInstant(widened, UTC);
            case TIMESTAMP -> LocalDateTime.ofInstant(widened, UTC);
            default -> widened;
        };
    }
}
