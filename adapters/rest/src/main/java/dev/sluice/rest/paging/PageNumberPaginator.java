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
    private long lastPage;
    private long largestPage;
    private OptionalLong total = OptionalLong.empty();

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
        lastPage = page.fresh();
        largestPage = Math.max(largestPage, lastPage);
        total = page.claims().total().isPresent() ? page.claims().total() : total;
        return page.reply().records() == 0 || page.claims().endsAt(rows)
                ? Optional.empty()
                : Optional.of(
                        page.request().with(scheme.slot(), JsonNodes.FACTORY.numberNode(scheme.first() + ++pages)));
    }

    @Override
    public Optional<PageForecast> forecast() {
        return lastPage == 0 || lastPage < largestPage
                ? Optional.empty()
                : Optional.of(new PageForecast(
                        scheme.slot(), scheme.first() + pages + 1, 1, rows + lastPage, lastPage, total));
    }

    @Override
    public Optional<MovementWatch> watch() {
        return Optional.of(watch);
    }
}
