package dev.sluice.rest.paging;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.reply.RecordText;
import java.util.Optional;

/** Finds the request that follows a page, under one scheme of paging. Each call of an endpoint has its own. */
interface Paginator {
    /**
     * The next request, if the reply leads to one.
     *
     * @param fresh how many of the page's records were accepted
     */
    Optional<PageRequest> next(PageRequest request, ReplySummary reply, long fresh);

    /** Takes note of a record, and says whether it is new. Under some schemes a page overlaps the one before. */
    default boolean accept(RecordText record) {
        return true;
    }

    static Paginator of(Paging paging, RestApi api) {
        Paging.Scheme scheme = paging.scheme();
        if (scheme instanceof Paging.NextLink link) {
            return new LinkPaginator(
                    api, reply -> token(reply.envelope().at(link.next())).map(JsonNodes::plain));
        }
        if (scheme instanceof Paging.LinkHeader) {
            return new LinkPaginator(api, reply -> LinkHeaders.next(reply.headers()));
        }
        if (scheme instanceof Paging.Counted counted) {
            return new CountingPaginator(counted);
        }
        if (scheme instanceof Paging.BodyCursor cursor) {
            return (request, reply, fresh) ->
                    token(reply.envelope().at(cursor.next())).map(token -> request.with(cursor.slot(), token));
        }
        if (scheme instanceof Paging.HeaderCursor cursor) {
            return (request, reply, fresh) -> reply.headers().values(cursor.header()).stream()
                    .findFirst()
                    .flatMap(value -> token(JsonNodes.FACTORY.textNode(value)))
                    .map(token -> request.with(cursor.slot(), token));
        }
        if (scheme instanceof Paging.RowCursor cursor) {
            return new LastRowPaginator(cursor, paging.size());
        }
        return (request, reply, fresh) -> Optional.empty();
    }

    private static Optional<JsonNode> token(JsonNode value) {
        return Optional.of(value).filter(JsonNodes::isSet);
    }
}
