package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.Optional;

/**
 * For an endpoint whose profile says nothing of paging. It follows a link on the same origin, and fails if a first page
 * shows in any other way that there is more.
 */
final class UnstatedPaginator implements Paginator {
    private final Endpoint endpoint;
    private final RestApi api;
    private final LinkPaginator links;
    private boolean first = true;

    UnstatedPaginator(Endpoint endpoint, RestApi api) {
        this.endpoint = endpoint;
        this.api = api;
        this.links = new LinkPaginator(
                api, reply -> new PagingHints(endpoint, reply).link().map(PagingHints.Link::address));
    }

    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        PagingHints hints = new PagingHints(endpoint, page.reply());
        if (!first
                || hints.link()
                        .filter(link -> api.client().isHome(link.target()))
                        .isPresent()) {
            first = false;
            return links.next(page);
        }
        Optional<String> reason = new SignsOfMore(hints, page.reply()).reason();
        if (reason.isPresent()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "The reply holds " + page.fresh() + " rows and has " + reason.get()
                            + ", so there are more pages. In"
                            + " the profile, give the endpoint a line such as paging: "
                            + new PagingGuesses(endpoint, hints).likeliest().toYaml()
                            + " To read only this page, give it paging: {scheme: none}");
        }
        return Optional.empty();
    }
}
