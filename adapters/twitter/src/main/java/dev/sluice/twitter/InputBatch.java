package dev.sluice.twitter;

import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.Names;
import dev.sluice.twitter.TwitterRoute.Binding;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The share of a scan that one chain of pages serves.
 *
 * @param values one value of the input, a batch of them, or none
 * @param granularity the size of a count's buckets
 */
record InputBatch(List<Object> values, Optional<String> granularity) {
    static final int MAX_BATCH = 100;

    private static final Map<String, ChronoUnit> BUCKETS =
            Map.of("minute", ChronoUnit.MINUTES, "hour", ChronoUnit.HOURS, "day", ChronoUnit.DAYS);

    /** The parts for the given values. X refuses a whole batch for one that cannot exist, so those are left out. */
    static List<InputBatch> split(TwitterRoute route, Optional<List<Object>> given, ScanRequest request) {
        if (given.isEmpty()) {
            return List.of(new InputBatch(List.of(), Optional.empty()));
        }
        Column input = route.input().orElseThrow();
        Set<Object> seen = new HashSet<>();
        List<Object> values = given.get().stream()
                .filter(value ->
                        canExist(input, value) && seen.add(isUserName(input) ? Names.fold((String) value) : value))
                .toList();
        int size = route.binding() == Binding.BATCH ? batchSize(request) : 1;
        List<InputBatch> parts = new ArrayList<>();
        for (int from = 0; from < values.size(); from += size) {
            for (Optional<String> granularity : granularities(route, request)) {
                parts.add(new InputBatch(values.subList(from, Math.min(from + size, values.size())), granularity));
            }
        }
        return parts;
    }

    static boolean isUserName(Column column) {
        return column.equals(TwitterResource.USERNAME.column())
                || column.equals(TwitterResource.AUTHOR_USERNAME.column());
    }

    static boolean canExist(Column input, Object value) {
        if (value instanceof Number number) {
            return number.longValue() >= 0;
        }
        if (input.equals(TwitterResource.CONVERSATION_ID.column())) {
            return ((String) value).matches("\\d{1,19}-\\d{1,19}|\\d{15,19}");
        }
        return !isUserName(input) || ((String) value).matches("\\w{1,15}");
    }

    private static int batchSize(ScanRequest request) {
        return request.limit()
                .filter(limit -> limit.order().isEmpty() && request.filters().size() == 1)
                .map(limit -> (int) Math.min(limit.rows(), MAX_BATCH))
                .orElse(MAX_BATCH);
    }

    private static List<Optional<String>> granularities(TwitterRoute route, ScanRequest request) {
        if (route.endpoint().ranges() != TwitterEndpoint.Ranges.BUCKETS) {
            return List.of(Optional.empty());
        }
        return request.bindings(List.of(TwitterTables.GRANULARITY)).orElse(List.of(List.of("hour"))).stream()
                .map(value -> (String) value.get(0))
                .map(name -> {
                    if (!BUCKETS.containsKey(name)) {
                        throw new SluiceException(
                                ErrorCode.INVALID_VALUE,
                                "granularity must be 'minute', 'hour' or 'day', and not " + Values.toSql(name) + ".");
                    }
                    return Optional.of(name);
                })
                .toList();
    }

    /** The span as this part can ask for it. */
    IdTimeSpan align(IdTimeSpan span) {
        return granularity.map(BUCKETS::get).map(span::alignedTo).orElse(span);
    }
}
