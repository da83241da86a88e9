package dev.sluice.twitter;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.twitter.TwitterEndpoint.Archive;
import dev.sluice.twitter.TwitterEndpoint.Ranges;
import dev.sluice.twitter.TwitterEndpoint.Recent;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The stretch of history that a query wants, by id and by time. An id tells when its post was made. */
record IdTimeSpan(PositionRange ids, PositionRange times) {
    static final IdTimeSpan ALL = new IdTimeSpan(PositionRange.ALL, PositionRange.ALL);

    private static final long ID_EPOCH_MILLIS = 1_288_834_974_657L;
    private static final int ID_TIME_SHIFT = 22;
    /** The first id that holds its time. Earlier ones were handed out in sequence. */
    private static final long FIRST_TIMED_ID = 30_000_000_000L;

    private static final Instant FIRST_POST = Instant.parse("2006-03-21T00:00:00Z");
    private static final Instant FIRST_TIMELINE_BOUND = Instant.parse("2010-11-06T00:00:01Z");

    /** Bounds stay this far inside the times that X serves, since it refuses others and its clock may differ from ours. */
    private static final Duration MARGIN = Duration.ofSeconds(30);

    /** Lets "7 days ago" through, though it was worked out a moment before the statement began. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    static IdTimeSpan of(Filter filter, TwitterEndpoint endpoint) {
        return switch (endpoint.ranges()) {
            case NONE -> ALL;
            case BUCKETS -> new IdTimeSpan(PositionRange.ALL, PositionRange.of(filter, TwitterResource.START.column()));
            default ->
                new IdTimeSpan(
                        PositionRange.of(filter, TwitterResource.ID.column()),
                        PositionRange.of(filter, TwitterResource.CREATED_AT.column()));
        };
    }

    static Stream<Column> columns(TwitterEndpoint endpoint) {
        return switch (endpoint.ranges()) {
            case NONE -> Stream.empty();
            case BUCKETS -> Stream.of(TwitterResource.START.column());
            default -> Stream.of(TwitterResource.ID.column(), TwitterResource.CREATED_AT.column());
        };
    }

    boolean isEmpty(Instant now) {
        Instant start = start().orElse(Instant.MIN);
        Instant end = end().orElse(Instant.MAX);
        return ids.isEmpty()
                || times.isEmpty()
                || ids.max() <= 0
                || end.isBefore(FIRST_POST)
                || start.isAfter(end)
                || start.isAfter(now.plus(Duration.ofDays(1)));
    }

    boolean hasStart() {
        return ids.hasMin() || times.hasMin();
    }

    /** The same buckets, with bounds that cut none in two. */
    IdTimeSpan alignedTo(ChronoUnit bucket) {
        long size = bucket.getDuration().toNanos() / 1000;
        return new IdTimeSpan(
                ids,
                new PositionRange(
                        times.hasMin() ? -Math.floorDiv(-times.min(), size) * size : times.min(),
                        times.hasMax() ? (Math.floorDiv(times.max(), size) + 1) * size - 1 : times.max()));
    }

    /** Whether no bound of the span is older than what an endpoint keeps. */
    boolean isWithin(Recent reach, Execution execution) {
        return start().or(this::end)
                .filter(execution.start().minus(reach.age()).minus(GRACE)::isAfter)
                .isEmpty();
    }

    /**
     * Fails if the span reaches past what an endpoint keeps. A load's bound may, if the load before it ran within
     * reach, since that one has read all that is now lost.
     */
    void requireWithin(Recent reach, Execution execution) {
        Instant oldest = execution.start().minus(reach.age());

        Optional<Instant> previous = execution.load().flatMap(Execution.Load::previousStart);
        if (isWithin(reach, execution)
                || previous.filter(time -> time.isAfter(oldest.plus(MARGIN))).isPresent()) {
            return;
        }
        String what = previous.map(time -> "this load last ran at " + show(time) + ", so it would leave a gap."
                        + " OPTIONS (full = true) accepts the gap.")
                .orElse("the query reaches back to "
                        + show(start().or(this::end).orElseThrow()) + ".");
        throw new SluiceException(
                ErrorCode.LIMIT_EXCEEDED,
                ("X gives only the last " + reach.age().toDays() + " days here, and " + what + " " + reach.remedy())
                        .strip());
    }

    /** Bounds that hold the span, and that the endpoint will take. X does not take ids and times together. */
    Map<String, String> parameters(TwitterEndpoint endpoint, Instant now) {
        Map<String, String> parameters = new LinkedHashMap<>();
        if (!endpoint.ranges().takesBounds()) {
            return parameters;
        }
        boolean archive = endpoint.reach() instanceof Archive;
        Instant newest = now.minus(MARGIN);
        Instant oldest = endpoint.reach() instanceof Recent recent
                ? now.minus(recent.age()).plus(MARGIN)
                : archive ? FIRST_POST : FIRST_TIMELINE_BOUND;
        Optional<Instant> start = start().filter(oldest::isBefore);
        Optional<Instant> end = end().filter(newest::isAfter).map(time -> time.isAfter(oldest) ? time : oldest);

        boolean sinceId = ids.min() > 1
                && timeOf(ids.min())
                        .map(time -> start.equals(Optional.of(time)))
                        .orElse(!times.hasMin());
        if (sinceId) {
            parameters.put("since_id", Long.toString(ids.min() - 1));
        }
        if (sinceId
                || (!archive
                        && times.equals(PositionRange.ALL)
                        && timeOf(ids.max()).filter(oldest::isAfter).isEmpty())) {
            long maxId = Math.min(
                    ids.max(),
                    end.filter(time -> times.hasMax()).map(IdTimeSpan::idAfter).orElse(Long.MAX_VALUE));
            if (maxId < idAfter(newest) || (maxId < Long.MAX_VALUE && endpoint.ranges() == Ranges.TIMELINE)) {
                parameters.put("until_id", Long.toString(maxId + 1));
            }
            return parameters;
        }
        start.map(time -> time.isAfter(newest) ? newest : time)
                .or(() -> Optional.of(FIRST_POST).filter(first -> archive))
                .ifPresent(time ->
                        parameters.put("start_time", time.truncatedTo(SECONDS).toString()));
        end.ifPresent(time -> parameters.put(
                "end_time", time.truncatedTo(SECONDS).plusSeconds(1).toString()));
        return parameters;
    }

    private Optional<Instant> start() {
        return Stream.concat(
                        timeOf(ids.min()).stream(),
                        Stream.of(times).filter(PositionRange::hasMin).map(range -> PositionRange.time(range.min())))
                .max(Comparator.naturalOrder());
    }

    /** An id's time has milliseconds that created_at lacks, so the end of a second stands for all of it. */
    private Optional<Instant> end() {
        return Stream.concat(
                        timeOf(ids.max()).stream(),
                        Stream.of(times).filter(PositionRange::hasMax).map(range -> PositionRange.time(range.max())))
                .min(Comparator.naturalOrder())
                .map(time -> time.truncatedTo(SECONDS).plusSeconds(1).minusNanos(1000));
    }

    private static Optional<Instant> timeOf(long id) {
        return id < FIRST_TIMED_ID || id == Long.MAX_VALUE
                ? Optional.empty()
                : Optional.of(Instant.ofEpochMilli(ID_EPOCH_MILLIS + (id >> ID_TIME_SHIFT)));
    }

    /** An id above those of all posts made until this time. */
    private static long idAfter(Instant time) {
        return Math.max(FIRST_TIMED_ID, (Math.max(time.toEpochMilli() - ID_EPOCH_MILLIS, 0) + 1) << ID_TIME_SHIFT);
    }

    private static String show(Instant time) {
        return Values.toText(time.truncatedTo(SECONDS)) + " UTC";
    }
}
