package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Scans of a {@link ShiftyApi} end exact, or with an error that names the cause. -Dsluice.scans sets how many. */
class PagingPropertyTest extends RestFixture {
    private static final String CAUSES =
            "(?s).*(repeats page|repeats its cursor|leads back|says that there are|rows moved|reports an error"
                    + "|has no list of rows|cannot get past).*";

    @Test
    void everyScanIsExactOrFails() throws Exception {
        StringBuilder endpoints = new StringBuilder();
        for (ShiftyApi.Scheme scheme : ShiftyApi.Scheme.values()) {
            for (ShiftyApi.Promise promise : ShiftyApi.Promise.values()) {
                endpoints.append("%s_%s: {path: /t, rows: /items, columns: {n: BIGINT}, paging: {%s%s}}\n"
                        .formatted(scheme, promise, scheme.yaml, promise.yaml));
            }
        }
        connect(endpoints.toString());
        int scans = Integer.getInteger("sluice.scans", 300);
        long first = Long.getLong("sluice.seed", 1_000_000);
        List<String> wrong = new ArrayList<>();
        int failed = 0;
        for (long seed = first; seed < first + scans; seed++) {
            ShiftyApi list = new ShiftyApi(seed);
            api.calls.clear();
            api.on("/t", list);
            String story = "seed " + seed + ": " + list;
            try {
                List<Long> rows = rows("SELECT n FROM " + list.scheme + "_" + list.promise).stream()
                        .map(Long::valueOf)
                        .toList();
                if (Set.copyOf(rows).size() < rows.size()
                        || !rows.containsAll(list.lasting)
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
        assertThat(failed).as("scans that met a fault").isBetween(scans / 20, scans / 2);
    }
}
