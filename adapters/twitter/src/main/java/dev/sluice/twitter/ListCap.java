package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.twitter.TwitterEndpoint.ListMetric;
import dev.sluice.twitter.TwitterEndpoint.Newest;
import dev.sluice.twitter.TwitterEndpoint.Recent;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/**
 * Tells whether a list's last page was its true end. X serves only the newest so many items, counted from the
 * present whatever the range, and ends there without a word.
 */
record ListCap(TwitterScan scan, Newest reach, Object key, Map<String, String> bounds, Execution execution) {
    /** Deleted and hidden items use up some of a cap, and a last page may run a little over it. */
    private static final double TOLERANCE = 0.05;

    /** Fails if a list that has ended after this many items was cut. */
    void check(long fetched) {
        Optional<Map<String, String>> newer =
                beyond("until_id", "since_id", -1).or(() -> beyond("end_time", "start_time", 0));
        Optional<Map<String, String>> older =
                beyond("since_id", "until_id", 1).or(() -> beyond("start_time", "end_time", 0));
        Optional<Recent> window =
                reach.age().map(age -> new Recent(age, "")).filter(recent -> !scan.span.isWithin(recent, execution));
        if ((newer.isEmpty() && capNear(fetched).isEmpty() && window.isEmpty())
                || older.filter(range -> count(range, 1) > 0).isPresent()) {
            return;
        }
        capMet(fetched, newer).ifPresent(cap -> {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "X gives only the newest " + cap + " items of " + scan.endpoint.pathFor(key)
                            + ", and this runs into that limit, so rows would be missing."
                            + " Add a LIMIT to take the newest only"
                            + (scan.endpoint.ranges().newestFirst()
                                    ? ", give a later start with created_at >=, or search by query with search=archive."
                                    : "."));
        });
        window.ifPresent(recent -> scan.span.requireWithin(recent, execution));
    }

    /** The cap that cut the list, if one did. It counts from the present, so items that are newer than the range count too. */
    private Optional<Integer> capMet(long fetched, Optional<Map<String, String>> newer) {
        int highest = Collections.max(reach.caps());
        Optional<Long> tally = tally();
        if (reach.tally() == ListMetric.POSTS_OF_USER && tally.isPresent()) {
            return Optional.of(highest)
                    .filter(cap -> tally.get() > Math.max(cap, fetched) || (fetched >= cap && tally.get() != fetched));
        }
        if (tally.equals(Optional.of(fetched))) {
            return Optional.empty();
        }
        return capNear(
                fetched + newer.map(range -> count(range, highest - fetched)).orElse(0L));
    }

    /** The cap that a list of this length may have met. A list that is well past a cap was not held to it. */
    private Optional<Integer> capNear(long items) {
        return reach.caps().stream()
                .filter(cap -> Math.abs(items - cap) <= cap * TOLERANCE)
                .findFirst();
    }

    /** The range on the other side of a bound that was sent. The step is for ids, which are excluded on both sides. */
    private Optional<Map<String, String>> beyond(String bound, String opposite, int step) {
        return Optional.ofNullable(bounds.get(bound))
                .map(value -> Map.of(opposite, step == 0 ? value : Long.toString(Long.parseLong(value) + step)));
    }

    private long count(Map<String, String> range, long enough) {
        TwitterPager pager = new TwitterPager(scan, scan.endpoint.pathFor(key), range, execution);
        while (pager.hasNext() && pager.fetched() < enough) {
            pager.next(enough - pager.fetched());
        }
        return pager.fetched();
    }

    private Optional<Long> tally() {
        return switch (reach.tally()) {
            case NONE -> Optional.empty();
            case POSTS_OF_USER -> metric("users", "user.fields", "tweet_count");
            case LIKES_OF_POST -> metric("tweets", "tweet.fields", "like_count");
            case REPOSTS_OF_POST -> metric("tweets", "tweet.fields", "retweet_count");
        };
    }

    private Optional<Long> metric(String path, String fields, String name) {
        String spelt = scan.api.settings().get(TwitterType.VOCABULARY).spell(fields);
        return scan.api
                .lookUp(path, Map.of("ids", Values.toText(key), spelt, "public_metrics"), scan.access, execution)
                .map(item -> Vocabulary.find(item, "public_metrics", name))
                .filter(JsonNode::isNumber)
                .map(JsonNode::asLong);
    }
}
