package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.reply.RecordText;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Follows the address that each page gives for the next. */
final class LinkPaginator implements Paginator {
    private static final Pattern NUMBERED = Pattern.compile(
            "(?i)(^|.*&)\\$?(page(_?number|\\[number]|\\[offset])?|offset|skip|start(_?at|_?index)?)=\\d{1,9}(&.*|$)");

    /** A longer reply is hardly one of many, and is not worth the time that watching takes. */
    private static final int MAX_NUMBERED_PAGE = 10_000;

    private final RestApi api;
    private final Function<ReplySummary, Optional<String>> address;

    /** Rows can move under links that count pages or rows. Null once a link has turned out to do neither. */
    private @Nullable MovementWatch watch;

    private long records;

    LinkPaginator(RestApi api, Endpoint endpoint, Function<ReplySummary, Optional<String>> address) {
        this.api = api;
        this.address = address;
        this.watch = new MovementWatch(new RecentRecords(endpoint), OptionalLong.empty());
    }

    @Override
    public boolean accept(RecordText record) {
        if (++records > MAX_NUMBERED_PAGE) {
            watch = null;
        }
        if (watch != null) {
            watch.note(record);
        }
        return true;
    }

    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        records = 0;
        if (watch != null) {
            watch.check(page);
        }
        Optional<HttpUrl> url = address.apply(page.reply())
                .filter(link -> !page.claims().saysLast())
                .map(link -> resolve(link, page.reply().url()));
        if (url.map(HttpUrl::query).filter(NUMBERED.asMatchPredicate()).isEmpty()) {
            watch = null;
        }
        return url.map(page.request()::at);
    }

    /** Resolves as a browser would, unless only reading the path from the base URL leads back to the same endpoint. */
    private HttpUrl resolve(String link, HttpUrl from) {
        HttpUrl usual = link.matches("\\s*[{\\[].*") ? null : from.resolve(link);
        if (usual == null) {
            throw EndpointPages.failure("The reply gives something that is not an address for the next page.");
        }
        if (HttpUrl.parse(link) != null || usual.encodedPath().equals(from.encodedPath())) {
            return usual;
        }
        HttpUrl fromBase = api.underRoot(link);
        int toBeat = Math.max(sharedSegments(usual, from), api.client().root().pathSize());
        boolean nearer = fromBase.encodedPath().equals(from.encodedPath()) || sharedSegments(fromBase, from) > toBeat;
        return nearer ? fromBase : usual;
    }

    private static int sharedSegments(HttpUrl one, HttpUrl other) {
        int differing = Arrays.mismatch(
                one.pathSegments().toArray(), other.pathSegments().toArray());
        return differing < 0 ? one.pathSize() : differing;
    }
}
