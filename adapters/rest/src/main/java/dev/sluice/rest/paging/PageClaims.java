package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.ReplyPlace;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a page says about the rest of the rows. What the profile points at is believed. What is only found by its name
 * can raise a doubt, but never ends a scan.
 *
 * @param more whether more pages follow
 * @param total how many rows all the pages hold
 * @param totalIsWritten whether the profile points at that total
 */
record PageClaims(Optional<Boolean> more, OptionalLong total, boolean totalIsWritten) {
    boolean saysMore() {
        return more.orElse(false);
    }

    boolean saysLast() {
        return !more.orElse(true);
    }

    /** Whether there is no need to ask for what follows this many rows. A total in whole thousands may be a cap. */
    boolean endsAt(long rows) {
        return saysLast() || (totalIsWritten && total.orElse(-1) == rows && rows % 1000 != 0 && !saysMore());
    }

    /** Reads the claims of each page of one call. */
    static final class ClaimReader {
        private final Endpoint endpoint;
        private final Paging paging;
        private boolean foundMore;
        private boolean foundTotal;
        private boolean countedFirstPage;

        ClaimReader(Endpoint endpoint) {
            this.endpoint = endpoint;
            this.paging = endpoint.paging().orElse(Paging.NONE);
        }

        PageClaims read(ReplySummary reply, int pageNumber) {
            Optional<Boolean> more =
                    paging.hasMore().find(reply.envelope(), reply.headers()).flatMap(PagingHints::flag);
            Optional<Long> total =
                    paging.total().find(reply.envelope(), reply.headers()).flatMap(PagingHints::count);
            foundMore = require(paging.hasMore(), foundMore || more.isPresent(), reply, "hasMore", "true or false");
            boolean writesTotal = paging.total().isWritten();
            if (writesTotal) {
                foundTotal = require(paging.total(), foundTotal || total.isPresent(), reply, "total", "count");
            }
            if (endpoint.paging().isEmpty() || !(paging.scheme() instanceof Paging.None)) {
                SignsOfMore signs = new SignsOfMore(new PagingHints(endpoint, reply), reply);
                if (paging.hasMore().equals(ReplyPlace.UNSTATED)
                        && (signs.flag().orElse(false)
                                || (paging.scheme() instanceof Paging.PageNumber
                                        && reply.records() > 0
                                        && signs.pages().orElse(0L) > pageNumber))) {
                    more = Optional.of(true);
                }
                if (paging.total().equals(ReplyPlace.UNSTATED)) {
                    // A number that is no more than its page's rows may count each page by itself.
                    countedFirstPage |= pageNumber == 1 && signs.total().isPresent();
                    foundTotal |= countedFirstPage && signs.total().orElse(0L) > reply.records();
                    total = signs.total().filter(count -> foundTotal);
                }
            }
            return new PageClaims(more, total.map(OptionalLong::of).orElse(OptionalLong.empty()), writesTotal);
        }

        /** Some APIs give these on the first page only, but a place where they have never been is a mistake. */
        private static boolean require(ReplyPlace place, boolean found, ReplySummary reply, String field, String kind) {
            if (place.isWritten() && !found && reply.records() > 0) {
                throw EndpointPages.failure("The reply has no " + kind + " at " + place.written() + ", where paging's "
                        + field + " points.");
            }
            return found;
        }
    }
}
