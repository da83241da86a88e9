package dev.sluice.twitter;

import dev.sluice.http.RefusalException;
import dev.sluice.spi.Execution;
import dev.sluice.twitter.TwitterEndpoint.Ranges;
import dev.sluice.twitter.TwitterTableSpec.Binding;
import java.util.LinkedHashMap;
import java.util.Map;

/** Stops a scan that would pass {@code maxReads} before it has paid for anything, where its size is cheap to learn. */
final class CostEstimate {
    private CostEstimate() {}

    static void requireAffordable(TwitterScan scan, Execution execution) {
        ReadBudget budget = scan.api.budget(execution);
        if (Math.min(scan.limit(), scan.request.likelyRows()) <= budget.left()) {
            return;
        }
        boolean countable = scan.endpoint.ranges() == Ranges.SEARCH;
        long reads = 0;
        for (InputBatch part : scan.parts) {
            if (scan.route.binding() == Binding.BATCH) {
                reads += part.values().size();
            } else if (countable) {
                reads += matches(scan, part, execution);
            }
            if (reads > budget.left()) {
                throw budget.exceeded("This asks for at least " + reads + " items, which would pass maxReads");
            }
        }
    }

    /** At least this many posts match. One page of counts covers a week, or the archive's latest month. */
    private static long matches(TwitterScan scan, InputBatch part, Execution execution) {
        TwitterEndpoint counts = TwitterTables.counts(scan.api.settings().get(TwitterType.SEARCH));
        if (scan.api.keyring().best(counts.access()).isEmpty()) {
            return 0;
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put("query", (String) part.values().get(0));
        parameters.put("granularity", "day");
        parameters.putAll(scan.bounds(part, execution.start()));
        try {
            TwitterPage page = scan.api.get(scan.api.url(counts.path(), parameters), CredentialKind.APP, 1, execution);
            return Vocabulary.find(page.meta(), "total_tweet_count").asLong();
        } catch (RefusalException e) {
            // Not every plan includes counts. The search itself is still held to the budget, and reports a bad query.
            if (e.status() == 402 || e.status() == 429) {
                throw e;
            }
            return 0;
        }
    }
}
