package dev.sluice.rest.paging;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.paging.PageReport;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.reply.RecordText;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the request that follows a page, under one scheme of paging. Each call of an endpoint has its own. */
interface Paginator {
    /** The next request, if the page leads to one. */
    Optional<PageRequest> next(FinishedPage page);

    /** Takes note of a record, and says whether it is new. Under some schemes a page overlaps the one before. */
    default boolean accept(RecordText record) {
        return true;
    }

    /** Whether this asks for known records on purpose, so that a page with nothing new is no fault. */
    default boolean overlaps() {
        return false;
    }

    /** Whether the API may refuse the latest request for its form, in which case it counts as an empty page. */
    default boolean mayBeRefused() {
        return false;
    }

    /** The requests that are likely to follow the latest, if they can be known before it is answered. */
    default Optional<PageForecast> forecast() {
        return Optional.empty();
    }

    /** What watches for rows that move, if the pages do not overlap. */
    default Optional<MovementWatch> watch() {
        return Optional.empty();
    }

    /** What the guard is told of a page. */
    default PageReport report(FinishedPage page, Optional<String> next) {
        return new PageReport(
                page.fresh(), next, page.claims().more(), page.claims().total());
    }

    static Paginator of(Endpoint endpoint, RestApi api) {
        Paging.Scheme scheme = endpoint.paging().map(Paging::scheme).orElse(null);
        if (scheme instanceof Paging.Offset offset) {
            return new OffsetPaginator(offset, endpoint);
        }
        if (scheme instanceof Paging.PageNumber number) {
            return new PageNumberPaginator(number, endpoint);
        }
        if (scheme instanceof Paging.RowCursor cursor) {
            return new DistinctPaginator(
                    new LastRowPaginator(cursor, endpoint.paging().flatMap(Paging::size)), endpoint);
        }
        return scheme instanceof Paging.None
                ? page -> Optional.empty()
                : new DistinctPaginator(following(scheme, endpoint, api), endpoint);
    }

    /** For a scheme in which the API gives out each position, or for none. */
    private static Paginator following(Paging.@Nullable Scheme scheme, Endpoint endpoint, RestApi api) {
        if (scheme instanceof Paging.LinkPaging link) {
            return new LinkPaginator(
                    api, reply -> token(reply.envelope().at(link.next())).map(JsonNodes::plain));
        }
        if (scheme instanceof Paging.LinkHeader) {
            return new LinkPaginator(api, reply -> LinkHeaders.next(reply.headers()));
        }
        if (scheme instanceof Paging.BodyCursor cursor) {
            return page -> token(page.reply().envelope().at(cursor.next()))
                    .map(token -> page.request().with(cursor.slot(), token));
        }
        if (scheme instanceof Paging.HeaderCursor cursor) {
            return page -> page.reply().headers().values(cursor.header()).stream()
                    .findFirst()
                    .flatMap(value -> token(JsonNodes.FACTORY.textNode(value)))
                    .map(token -> page.request().with(cursor.slot(), token));
        }
        return new UnstatedPaginator(endpoint, api);
    }

    private static Optional<JsonNode> token(JsonNode value) {
        return Optional.of(value).filter(JsonNodes::isSet);
    }
}
