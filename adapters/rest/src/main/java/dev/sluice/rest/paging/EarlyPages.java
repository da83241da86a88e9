package dev.sluice.rest.paging;

import dev.sluice.http.HttpClient;
import dev.sluice.rest.fetch.PageOpener;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.RestPage;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.ChildTask;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends a call's next few requests early, where its paging can foresee them. A reply waits unread, and is used only if the
 * paginator then asks for just that request, so each page is checked as if it had been asked for in its turn.
 */
final class EarlyPages implements AutoCloseable {
    /** An API may charge for each page, so none is asked for early until this many rows have been used. */
    private static final int ROWS_ON_DEMAND = 200;

    private final HttpClient client;
    private final Endpoint endpoint;
    private final PageOpener opener;
    private final ReadAhead limits;
    private final Execution execution;
    private final long earlierThrottlings;
    private final Deque<EarlyPage> waiting = new ArrayDeque<>();
    private @Nullable EarlyPage inUse;
    private String foreseen = "";

    /** How many requests in a row have been the ones foreseen. */
    private int streak;

    private boolean used;
    private boolean failed;

    EarlyPages(HttpClient client, Endpoint endpoint, PageOpener opener, ReadAhead limits, Execution execution) {
        this.client = client;
        this.endpoint = endpoint;
        this.opener = opener;
        this.limits = endpoint.request().pagesAreRepeatable() ? limits : ReadAhead.NONE;
        this.execution = execution;
        this.earlierThrottlings = client.throttlings();
    }

    /** Opens a page, once the one before is finished with. */
    RestPage open(PageRequest request, int number, Optional<PageForecast> forecast, long usedRows) {
        release();
        streak = forecast.isPresent() && request.identity().equals(foreseen) ? streak + 1 : 0;
        foreseen = forecast.map(pages -> pages.after(request, 1).identity()).orElse("");
        inUse = waiting.peek() != null && waiting.element().answers(request) ? waiting.remove() : null;
        if (inUse == null || forecast.isEmpty()) {
            discardWaiting();
        }
        long ahead = forecast.isPresent() && usedRows >= ROWS_ON_DEMAND && !failed ? ahead(forecast.get(), number) : 0;
        EarlyPage current = inUse == null && ahead > 0 ? new EarlyPage(request, number) : inUse;
        inUse = current;
        for (int pages = waiting.size() + 1; pages <= ahead; pages++) {
            waiting.add(new EarlyPage(forecast.orElseThrow().after(request, pages), number + pages));
        }
        if (current != null) {
            Optional<RestPage> page = current.task.join();
            if (page.isPresent()) {
                used = true;
                return page.get();
            }
            // The page may not have existed yet, or the API may refuse requests side by side. Only a request alone can
            // tell.
            failed = true;
            discardWaiting();
        }
        return opener.open(endpoint, request, number, execution);
    }

    /** With no end in sight, a page more is risked for each that was foreseen. Being told to slow down takes one away. */
    private long ahead(PageForecast forecast, int number) {
        long welcome = limits.requests() - 1 - (client.throttlings() - earlierThrottlings);
        long earned = forecast.knowsEnd() && (streak > 0 || number == 2) ? welcome : streak;
        return Math.min(Math.min(welcome, earned), forecast.pagesWithin(limits.rows()));
    }

    /** Whether any page may have been answered before an earlier one. */
    boolean wereUsed() {
        return used;
    }

    private void release() {
        if (inUse != null) {
            inUse.discard();
            inUse = null;
        }
    }

    private void discardWaiting() {
        waiting.forEach(EarlyPage::discard);
        waiting.clear();
    }

    @Override
    public void close() {
        release();
        discardWaiting();
    }

    /** One request, on a thread of its own until its reply begins. */
    private final class EarlyPage {
        private final PageRequest request;
        private final ChildTask<Optional<RestPage>> task;
        private @Nullable RestPage page;
        private boolean discarded;

        EarlyPage(PageRequest request, int number) {
            this.request = request;
            this.task = execution.fork(own -> send(request, number, own));
        }

        private Optional<RestPage> send(PageRequest sent, int number, Execution own) {
            try {
                return keep(opener.open(endpoint, sent, number, own));
            } catch (SluiceException e) {
                return Optional.empty();
            }
        }

        private synchronized Optional<RestPage> keep(RestPage opened) {
            page = opened;
            if (discarded) {
                opened.close();
            }
            return Optional.of(opened);
        }

        boolean answers(PageRequest asked) {
            return request.identity().equals(asked.identity());
        }

        void discard() {
            synchronized (this) {
                discarded = true;
                if (page != null) {
                    page.close();
                }
            }
            task.close();
        }
    }
}
