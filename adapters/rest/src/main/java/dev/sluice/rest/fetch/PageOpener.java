package dev.sluice.rest.fetch;

import dev.sluice.rest.profile.Endpoint;
import dev.sluice.spi.Execution;

/** Gets the reply to a page's request: from the API, or from where an earlier reply to it was kept. */
public interface PageOpener {
    /** Opens the page with this number, counted from 1. */
    RestPage open(Endpoint endpoint, PageRequest request, int number, Execution execution);

    static PageOpener sending(RestApi api) {
        return (endpoint, request, number, execution) ->
                RestPage.send(api, endpoint, request, "page " + number, execution);
    }

    /** This opener, but with the reply to the first request already at hand, if the sample is all of it. */
    default PageOpener startingWith(ReplySample first) {
        return !first.isWhole()
                ? this
                : (endpoint, request, number, execution) ->
                        number == 1 ? first.page(endpoint) : open(endpoint, request, number, execution);
    }
}
