package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.fetch.RestApi;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.HttpUrl;

/** Follows the address that each page gives for the next. */
record LinkPaginator(RestApi api, Function<ReplySummary, Optional<String>> address) implements Paginator {
    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        return address.apply(page.reply())
                .filter(link -> !page.claims().saysLast())
                .map(link -> page.request().at(resolve(link, page.reply().url())));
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
