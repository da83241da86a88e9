package dev.sluice.rest.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Paging;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** The stop rules: given each page in turn, says which request comes next, or that the rows are all in, or fails. */
final class Progress {
    private static final int MAX_EMPTY_PAGES = 1000;
    private static final String ADVICE = " Check the endpoint's paging in the profile.";

    private final RestApi api;
    private final Paging paging;
    private final boolean idempotent;
    private final Map<ByteString, Integer> pageByRequest = new HashMap<>();
    private final Map<ByteString, Integer> pageByHead = new HashMap<>();
    private int pages;
    private int lastWithRows;
    private int emptyInARow;
    private long received;
    private long largestPage;
    /** The least that any page has claimed, since rows may be deleted during the scan; negative if none has. */
    private long leastTotal = -1;

    private boolean probing;

    Progress(RestApi api, Paging paging, boolean idempotent) {
        this.api = api;
        this.paging = paging;
        this.idempotent = idempotent;
    }

    /** Whether the coming request repeats the last one, only to make sure that there is nothing more behind it. */
    boolean isProbing() {
        return probing;
    }

    /** Starts a page, given its first records. Gives the number of an earlier page that began the same, or else 0. */
    int begin(List<String> head) {
        pages++;
        if (head.isEmpty()) {
            return 0;
        }
        Integer earlier = pageByHead.putIfAbsent(digest(String.join("\n", head)), pages);
        if (earlier == null && probing) {
            throw failure("Page " + (pages - 1) + " repeats its cursor, yet asking again gives other rows. If the API"
                    + " pages so, give the endpoint's paging hasMore or total.");
        }
        return earlier == null ? 0 : earlier;
    }

    /**
     * Ends at a page that repeats an earlier one, if that can only mean the end. Some APIs answer any position past the
     * last page with the last page.
     *
     * @return a warning, if the end is likely but not certain
     */
    Optional<String> endAtRepeat(int earlier, ReplySummary reply) {
        if (leastTotal >= 0 && received >= leastTotal) {
            return Optional.empty();
        }
        boolean unproved = earlier == 1 && !probing && !says(reply, false);
        boolean shortPage =
                paging.size().filter(size -> size.rows() != received).isPresent();
        if (earlier != lastWithRows || promisesMore(reply) || (unproved && !shortPage)) {
            throw failure("Page " + pages + " repeats page " + earlier
                    + ", so there may be rows that paging does not reach." + ADVICE);
        }
        return Optional.of("Page 2 repeats page 1, which was taken to hold every row." + ADVICE)
                .filter(warning -> unproved);
    }

    /**
     * The request that follows a page, or null at the end.
     *
     * @param fresh the page's records, without those that overlap the page before
     * @param rowCursor the last record's cursor, under that scheme
     */
    @Nullable
    PageRequest after(PageRequest request, ReplySummary reply, long fresh, JsonNode rowCursor) {
        pageByRequest.put(digest(request.identity()), pages);
        received += fresh;
        lastWithRows = fresh > 0 ? pages : lastWithRows;
        emptyInARow = fresh > 0 ? 0 : emptyInARow + 1;
        long total = total(reply);
        if (total >= 0 && (fresh > 0 || leastTotal < 0)) {
            leastTotal = leastTotal < 0 ? total : Math.min(leastTotal, total);
        }
        boolean counted = paging.scheme() instanceof Paging.Counted;
        boolean done =
                probing || says(reply, false) || (counted && (fresh == 0 || (total == received && !says(reply, true))));
        PageRequest next = done ? null : guard(step(request, reply, fresh, rowCursor), reply, fresh);
        largestPage = Math.max(largestPage, fresh);
        if (next == null && received < leastTotal) {
            throw failure("The pages ended after " + received + " rows, but the API says that there are " + leastTotal
                    + ". If it caps how far one can page, narrow the query. If its total is only an estimate, take total"
                    + " out of the endpoint's paging.");
        }
        return next;
    }

    /** Keeps a step from losing rows or going round in circles. */
    private @Nullable PageRequest guard(Optional<PageRequest> step, ReplySummary reply, long fresh) {
        if (step.isEmpty()) {
            if (says(reply, true)) {
                throw failure("Page " + pages + " says that there are more rows, but not where." + ADVICE);
            }
            return null;
        }
        if (emptyInARow >= MAX_EMPTY_PAGES) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    MAX_EMPTY_PAGES + " pages in a row were empty, with no end in sight." + ADVICE);
        }
        int earlier = pageByRequest.getOrDefault(digest(step.get().identity()), 0);
        if (earlier == 0 || (earlier == pages && fresh > 0 && promisesMore(reply))) {
            return step.get();
        }
        if (leastTotal >= 0 && received >= leastTotal) {
            return null;
        }
        if (earlier != pages || says(reply, true)) {
            throw failure("Page " + pages + " leads back to page " + earlier
                    + ", so there may be rows that paging does not" + " reach." + ADVICE);
        }
        probing = fresh > 0 && idempotent;
        return probing ? step.get() : null;
    }

    private Optional<PageRequest> step(PageRequest request, ReplySummary reply, long fresh, JsonNode rowCursor) {
        Paging.Scheme scheme = paging.scheme();
        if (scheme instanceof Paging.NextLink link) {
            JsonNode address = reply.envelope().at(link.next());
            return token(address).map(found -> request.at(resolve(JsonNodes.plain(found), reply.url())));
        }
        if (scheme instanceof Paging.LinkHeader) {
            return LinkHeaders.next(reply.headers()).map(address -> request.at(resolve(address, reply.url())));
        }
        if (scheme instanceof Paging.Counted counted) {
            long position = counted.first() + (scheme instanceof Paging.Offset ? received : pages);
            return Optional.of(request.with(counted.slot(), JsonNodes.FACTORY.numberNode(position)));
        }
        if (scheme instanceof Paging.BodyCursor cursor) {
            return token(reply.envelope().at(cursor.next())).map(token -> request.with(cursor.slot(), token));
        }
        if (scheme instanceof Paging.HeaderCursor cursor) {
            return token(JsonNodes.FACTORY.textNode(reply.headers().values(cursor.header()).stream()
                            .findFirst()
                            .orElse("")))
                    .map(token -> request.with(cursor.slot(), token));
        }
        if (scheme instanceof Paging.RowCursor cursor) {
            return rowToken(cursor, reply, fresh, rowCursor).map(token -> request.with(cursor.slot(), token));
        }
        return Optional.empty();
    }

    private Optional<JsonNode> rowToken(Paging.RowCursor cursor, ReplySummary reply, long fresh, JsonNode value) {
        long fullPage = paging.size().map(size -> (long) size.rows()).orElse(largestPage);
        if (fresh == 0 && reply.records() > 1 && reply.records() >= fullPage) {
            throw failure(
                    "A whole page of records have the same " + cursor.field() + ", so paging cannot get past them."
                            + " Ask for larger pages, or page by a field that is unique.");
        }
        if (fresh > 0 && !JsonNodes.isSet(value)) {
            throw failure("The last record of page " + pages + " has nothing at " + cursor.field() + "." + ADVICE);
        }
        return fresh == 0 ? Optional.empty() : Optional.of(value);
    }

    private static Optional<JsonNode> token(JsonNode value) {
        return Optional.of(value).filter(JsonNodes::isSet);
    }

    /** Resolves as a browser would, unless only reading the path from the base URL leads back to the same endpoint. */
    private HttpUrl resolve(String address, HttpUrl from) {
        HttpUrl usual = address.matches("\\s*[{\\[].*") ? null : from.resolve(address);
        if (usual == null) {
            throw failure("Page " + pages + " gives something that is not an address for the next page." + ADVICE);
        }
        if (HttpUrl.parse(address) != null || usual.encodedPath().equals(from.encodedPath())) {
            return usual;
        }
        HttpUrl fromBase = api.underRoot(address);
        boolean nearer = fromBase.encodedPath().equals(from.encodedPath())
                || sharedSegments(fromBase, from)
                        > Math.max(
                                sharedSegments(usual, from), api.client().root().pathSize());
        return nearer ? fromBase : usual;
    }

    private static int sharedSegments(HttpUrl one, HttpUrl other) {
        int shared = 0;
        while (shared < Math.min(one.pathSize(), other.pathSize())
                && one.pathSegments().get(shared).equals(other.pathSegments().get(shared))) {
            shared++;
        }
        return shared;
    }

    private boolean promisesMore(ReplySummary reply) {
        return says(reply, true) || received < leastTotal;
    }

    private boolean says(ReplySummary reply, boolean more) {
        String flag =
                paging.hasMore().map(at -> reply.envelope().at(at).asText()).orElse("");
        return flag.equalsIgnoreCase(Boolean.toString(more)) || flag.equals(more ? "1" : "0");
    }

    private long total(ReplySummary reply) {
        return paging.total().map(at -> reply.envelope().at(at).asLong(-1)).orElse(-1L);
    }

    private static ByteString digest(String text) {
        return ByteString.encodeUtf8(text).sha256();
    }

    private static SluiceException failure(String message) {
        return new SluiceException(ErrorCode.BAD_REPLY, message);
    }
}
