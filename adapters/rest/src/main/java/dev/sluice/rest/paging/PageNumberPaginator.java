package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.reply.RecordText;
import java.util.Optional;
import java.util.OptionalLong;

/** Counts pages until one is empty. A short page is not the end. */
final class PageNumberPaginator implements Paginator {
    private final Paging.PageNumber scheme;
    private final MovementWatch watch;
    private long pages;
    private long rows;

    PageNumberPaginator(Paging.PageNumber scheme, Endpoint endpoint) {
        this.scheme = scheme;
        this.watch = new MovementWatch(new RecentRecords(endpoint), OptionalLong.empty());
    }

    @Override
    public boolean accept(RecordText record) {
        watch.note(record);
        return true;
    }

    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        watch.check(page);
        rows += page.fresh();
        return page.reply().records() == 0 || page.claims().endsAt(rows)
                ? Optional.empty()
                : Optional.of(
                        page.request().with(scheme.slot(), JsonNodes.FACTORY.numberNode(scheme.first() + ++pages)));
    }
}
