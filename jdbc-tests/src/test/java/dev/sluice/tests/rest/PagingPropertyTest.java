package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans of a {@link ShiftyApi} end exact, or with an error that names the cause. -Dsluice.scans sets how many. */
class PagingPropertyTest extends RestFixture {
    private static final String CAUSES =
            "(?s).*(repeats page|repeats its cursor|leads back|says that there are|rows moved|reports an error"
                    + "|has no list of rows|cannot get past).*";

    /** Its rows move so that three overlaps in a row bring nothing, as with an API that allows none. */
    private static final long ONCE_WRONG = 719;

    /** Large lists are fetched side by side, and their requests are answered in an order that no seed fixes. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyScanIsExactOrFails(boolean large) throws Exception {
        StringBuilder endpoints = new StringBuilder();
        for (ShiftyApi.Scheme scheme : ShiftyApi.Scheme.values()) {
            for (ShiftyApi.Promise promise : ShiftyApi.Promise.values()) {
                endpoints.append("%s_%s: {path: /t, rows: /items, columns: {n: BIGINT}, paging: {%s%s}}\n"
                        .formatted(scheme, promise, scheme.yaml, promise.yaml));
            }
        }
        connect(endpoints.toString());
        int scans = Integer.getInteger("sluice.scans", 300) / (large ? 4 : 1);
        long first = Long.getLong("sluice.seed", 1_000_000);
        List<String> wrong = new ArrayList<>();
        int failed = 0;
        for (long seed : LongStream.concat(LongStream.range(first, first + scans), LongStream.of(ONCE_WRONG))
                .toArray()) {
            ShiftyApi list = new ShiftyApi(seed, large);
            api.calls.clear();
            api.on("/t", call -> {
                LockSupport.parkNanos(large ? Math.floorMod(call.target().hashCode(), 3) * 1_000_000L : 0);
                list.answer(call);
            });
            String story = "seed " + seed + ": " + list;
            try {
                List<Long> rows = rows("SELECT n FROM " + list.scheme + "_" + list.promise).stream()
                        .map(Long::valueOf)
                        .toList();
                if (Set.copyOf(rows).size() < rows.size()
                        || !Set.copyOf(rows).containsAll(list.lasting)
                        || !list.ever.containsAll(rows)
                        || !warnings.isEmpty()) {
                    wrong.add(story + " gave " + rows.size() + " rows for " + list.lasting.size() + " after "
                            + api.targets());
                }
            } catch (SQLException e) {
                failed++;
                if (list.allowsNoError() || !e.getMessage().matches(CAUSES)) {
                    wrong.add(story + " failed after " + api.targets() + ": " + e.getMessage());
                }
            }
        }
        assertThat(wrong).isEmpty();
        assertThat(failed).as("scans that met a fault").isBetween(scans / 20, large ? scans * 2 / 3 : scans / 2);
    }
}
