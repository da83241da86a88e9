package dev.sluice.twitter;

import dev.sluice.spi.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One of X's GET endpoints.
 *
 * @param path under /2, with {@code {}} where an input goes
 */
record TwitterEndpoint(
        String path, Set<CredentialKind> access, Optional<PageParameters> paging, Ranges ranges, Reach reach) {
    /** The parameters that size a page and turn it. An endpoint that X sizes itself has no {@code size}. */
    record PageParameters(Optional<String> size, int min, int max, String token) {
        /** Sets the size of the next page, and returns it. If another must follow, this leaves it no less than X's smallest. */
        int putSize(Map<String, String> parameters, long wanted) {
            long most = Math.min(wanted, max);
            int rows = (int) Math.max(wanted > most && wanted - most < min ? wanted - min : most, min);
            size.ifPresent(name -> parameters.put(name, Integer.toString(rows)));
            return rows;
        }
    }

    /** What an endpoint can be told about a range of ids or times. */
    enum Ranges {
        /** Nothing, and its items come in no useful order. */
        NONE,
        /** Nothing, but the newest item comes first, so reading can stop at the start of the range. */
        ORDERED,
        TIMELINE,
        /** As a timeline, but it refuses a bound in the last few seconds. */
        SEARCH,
        /** Times only, which must fall on the edges of the buckets. */
        BUCKETS;

        boolean newestFirst() {
            return this != NONE && this != BUCKETS;
        }

        boolean takesBounds() {
            return this != NONE && this != ORDERED;
        }
    }

    /** How far back an endpoint goes. Beyond that it says nothing, or just ends. */
    sealed interface Reach {}

    record Unlimited() implements Reach {}

    /** Everything since 2006, though without a start X gives only 30 days. */
    record Archive() implements Reach {}

    /** The remedy is a sentence for the error, and may be empty. */
    record Recent(Duration age, String remedy) implements Reach {}

    /**
     * X serves only so many items.
     *
     * @param caps in ascending order. There are two where X's documents disagree.
     * @param tally where the true number of items can be looked up
     * @param age a further limit in time
     */
    record Newest(List<Integer> caps, ListMetric tally, Optional<Duration> age) implements Reach {
        Newest(int cap, ListMetric tally) {
            this(List.of(cap), tally, Optional.empty());
        }
    }

    /** A public metric that counts the items of a list. */
    enum ListMetric {
        NONE,
        POSTS_OF_USER,
        LIKES_OF_POST,
        REPOSTS_OF_POST
    }

    static TwitterEndpoint single(String path, Set<CredentialKind> access) {
        return new TwitterEndpoint(path, access, Optional.empty(), Ranges.NONE, new Unlimited());
    }

    static TwitterEndpoint paged(String path, Set<CredentialKind> access, int min, int max) {
        return single(path, access).with(new PageParameters(Optional.of("max_results"), min, max, "pagination_token"));
    }

    TwitterEndpoint with(PageParameters paging) {
        return new TwitterEndpoint(path, access, Optional.of(paging), ranges, reach);
    }

    TwitterEndpoint with(Ranges ranges, Reach reach) {
        return new TwitterEndpoint(path, access, paging, ranges, reach);
    }

    String pathFor(Object input) {
        return path.replace("{}", Values.toText(input));
    }
}
