package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Paging;
import java.util.Optional;

/** Counts rows or pages, until a page is empty. An API may cap its pages, so an offset advances by the rows received. */
final class CountingPaginator implements Paginator {
    private final Paging.Counted scheme;
    private long count;

    CountingPaginator(Paging.Counted scheme) {
        this.scheme = scheme;
    }

    @Override
    public Optional<PageRequest> next(PageRequest request, ReplySummary reply, long fresh) {
        count += scheme instanceof Paging.Offset ? fresh : 1;
        return fresh == 0
                ? Optional.empty()
                : Optional.of(request.with(scheme.slot(), JsonNodes.FACTORY.numberNode(scheme.first() + count)));
    }
}
