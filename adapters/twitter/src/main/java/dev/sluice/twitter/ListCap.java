package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.twitter.TwitterEndpoint.Newest;
import java.util.Map;
import java.util.Optional;

/**
 * Tells whether a timeline's last page was its true end. X serves only the newest so many items, counted from the
 * present whatever the range, and ends there without a word.
 */
record ListCap(TwitterScan scan, Newest reach, Object key, Map<String, String> bounds, Execution execution) {
    /** Deleted and hidden posts use up some of the cap. */
    private static final double NEARLY = 0.95;

    /** A cut is an error for a range or a load, which are taken to be whole, and else a warning. */
    void check(long fetched) {
        if (!isCut(fetched)) {
            return;
        }
        String message =
                "X gives only the newest " + reach.items() + " items of " + path() + ", and this runs into that limit";
        if (execution.load().isEmpty() && scan.span.equals(IdTimeSpan.ALL)) {
            execution.listener().warning(message + ", so older rows may be missing.");
            return;
        }
        throw new SluiceException(
                ErrorCode.LIMIT_EXCEEDED,
                message + ", so rows would be missing. "
                        + (scan.endpoint.ranges().newestFirst()
                                ? "Give a later start with created_at >=, or search by query with search=archive."
                                : "Add a LIMIT to take the newest only."));
    }

    private boolean isCut(long fetched) {
        Optional<Map<String, String>> newer =
                beyond("until_id", "since_id", -1).or(() -> beyond("end_time", "start_time", 0));
        if (newer.isEmpty() && !isNearlyFull(fetched)) {
            return false;
        }
        Optional<Map<String, String>> older =
                beyond("since_id", "until_id", 1).or(() -> beyond("start_time", "end_time", 0));
        if (older.isPresent() && count(older.get(), 1) > 0) {
            return false;
        }
        if (fetched >= reach.items()) {
            return true;
        }
        return postCount()
                .map(posts -> posts > reach.items())
                .orElseGet(() -> isNearlyFull(fetched
                        + newer.map(range -> count(range, reach.items() - fetched))
                                .orElse(0L)));
    }

    private boolean isNearlyFull(long items) {
        return items >= reach.items() * NEARLY;
    }

    /** The range on the other side of a bound that was sent. The step is for ids, which are excluded on both sides. */
    private Optional<Map<String, String>> beyond(String bound, String opposite, int step) {
        return Optional.ofNullable(bounds.get(bound))
                .map(value -> Map.of(opposite, step == 0 ? value : Long.toString(Long.parseLong(value) + step)));
    }

    private long count(Map<String, String> range, long enough) {
        TwitterPager pager = new TwitterPager(scan, path(), range, execution);
        while (pager.hasNext() && pager.fetched() < enough) {
            pager.next(enough - pager.fetched());
        }
        return pager.fetched();
    }

    private Optional<Long> postCount() {
        if (!reach.usersPosts()) {
            return Optional.empty();
        }
        return scan.api
                .user(
                        "users",
                        Map.of("ids", Values.toText(key), "user.fields", "public_metrics"),
                        scan.access,
                        execution)
                .map(user -> Vocabulary.find(user, "public_metrics", "tweet_count"))
                .filter(JsonNode::isNumber)
                .map(JsonNode::asLong);
    }

    private String path() {
        return scan.endpoint.path().replace("{}", Values.toText(key));
    }
}
