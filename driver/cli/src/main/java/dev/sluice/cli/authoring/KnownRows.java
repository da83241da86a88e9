package dev.sluice.cli.authoring;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.SluiceException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The rows that an endpoint gave with no bound, each with its time of change. A bound is judged by which of them it gives. */
final class KnownRows {
    /** Rows are equal only to themselves. */
    static final class KnownRow {
        private final JsonNode record;
        private final Instant time;

        private KnownRow(JsonNode record, Instant time) {
            this.record = record;
            this.time = time;
        }

        JsonNode record() {
            return record;
        }

        Instant time() {
            return time;
        }
    }

    private final TimeColumn changed;
    private final List<TimeColumn> rivals;
    private final boolean whole;

    /** Where a record has its key, which is the whole of it if the endpoint has none. */
    private final JsonPointer key;

    private final Map<JsonNode, KnownRow> byKey = new HashMap<>();
    private final List<KnownRow> rows;

    /** There are records, and each has a time of change. */
    KnownRows(Endpoint endpoint, TrialCalls.TrialReading reading, TimeColumn changed, List<TimeColumn> times) {
        this.changed = changed;
        this.rivals = times.stream().filter(other -> !other.isTwinOf(changed)).toList();
        this.whole = reading.whole();
        this.key = endpoint.key().stream()
                .reduce((parent, own) -> own)
                .flatMap(endpoint::column)
                .map(RecordField::path)
                .orElse(JsonNodes.ROOT);
        reading.records()
                .forEach(record -> byKey.put(
                        record.at(key), new KnownRow(record, changed.in(record).orElseThrow())));
        this.rows = byKey.values().stream()
                .sorted(Comparator.comparing(KnownRow::time))
                .toList();
    }

    TimeColumn changed() {
        return changed;
    }

    /** The other times that the rows have, by any of which a parameter might bound them. */
    List<TimeColumn> rivals() {
        return rivals;
    }

    /** Oldest first. */
    List<KnownRow> rows() {
        return rows;
    }

    KnownRow newest() {
        return rows.get(rows.size() - 1);
    }

    /** The middle row and the oldest, whose bounds give several pages. */
    List<KnownRow> spread() {
        return List.of(rows.get(rows.size() / 2), rows.get(0));
    }

    /** The seconds by which a row changed after the rival's time. Without such a time, it is the most that there can be. */
    long lead(KnownRow row, TimeColumn rival) {
        return rival.in(row.record)
                .map(time -> Duration.between(time, row.time).toSeconds())
                .orElse(Long.MAX_VALUE);
    }

    KnownRow furthestFrom(TimeColumn rival) {
        return Collections.max(
                rows,
                Comparator.<KnownRow>comparingLong(row -> Math.abs(lead(row, rival)))
                        .thenComparing(KnownRow::time));
    }

    /** Whether the ids seem to count the rows as they were made: most rise with time, where half of random ones would. */
    boolean hasSerialIds() {
        List<Long> ids = rows.stream().flatMap(row -> id(row.record).stream()).toList();
        long rising = IntStream.range(1, ids.size())
                .filter(i -> ids.get(i) > ids.get(i - 1))
                .count();
        return ids.size() == rows.size() && rising * 3 >= (ids.size() - 1) * 2L;
    }

    Optional<Long> id(JsonNode record) {
        return Optional.of(record.at(key).asText())
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::valueOf);
    }

    /** The row that changed longest after one with a higher id, and so has surely been edited. */
    Optional<KnownRow> mostOutOfIdOrder() {
        Optional<KnownRow> found = Optional.empty();
        Duration longest = Duration.ZERO;
        Instant earliest = newest().time;
        for (KnownRow row : rows.stream()
                .filter(row -> id(row.record).isPresent())
                .sorted(Comparator.comparing((KnownRow row) -> id(row.record).orElseThrow())
                        .reversed())
                .toList()) {
            Duration lead = Duration.between(earliest, row.time);
            if (lead.isNegative()) {
                earliest = row.time;
            } else if (lead.compareTo(longest) > 0) {
                longest = lead;
                found = Optional.of(row);
            }
        }
        return found;
    }

    /**
     * The known rows in a reading. There is no answer if it failed, or if it has a row that the endpoint does not list
     * without the parameter, since sending that would then change what a query finds.
     */
    Optional<Set<KnownRow>> among(TrialCalls.TrialReading reading) {
        Set<KnownRow> given = new HashSet<>();
        for (JsonNode record : reading.records()) {
            KnownRow row = byKey.get(record.at(key));
            if (row != null) {
                given.add(row);
            } else if (whole && isWithinKnownTimes(record)) {
                return Optional.empty();
            }
        }
        return Optional.of(given).filter(any -> reading.failure().isEmpty());
    }

    private boolean isWithinKnownTimes(JsonNode record) {
        try {
            return changed.in(record)
                    .filter(time -> time.isBefore(rows.get(0).time) || time.isAfter(newest().time))
                    .isEmpty();
        } catch (SluiceException | DateTimeException notATime) {
            return true;
        }
    }
}
