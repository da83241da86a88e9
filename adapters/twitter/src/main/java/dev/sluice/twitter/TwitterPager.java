package dev.sluice.twitter;

import dev.sluice.http.paging.PageReport;
import dev.sluice.http.paging.PagingGuard;
import dev.sluice.spi.Execution;
import dev.sluice.twitter.TwitterEndpoint.PageParameters;
import dev.sluice.twitter.TwitterRoute.Binding;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** One chain of pages. Each is fetched only when asked for, is no larger than needed, and is charged to the budget. */
final class TwitterPager {
    private static final PagingGuard.Habits HABITS = new PagingGuard.Habits(1000, false, "Try again later.");

    private final TwitterScan scan;
    private final String path;
    private final Map<String, String> parameters;
    private final Execution execution;
    private final PagingGuard guard = new PagingGuard("", HABITS);
    private Optional<String> token = Optional.empty();

    TwitterPager(TwitterScan scan, String path, Map<String, String> parameters, Execution execution) {
        this.scan = scan;
        this.path = path;
        this.parameters = parameters;
        this.execution = execution;
    }

    boolean hasNext() {
        return guard.pages() == 0 || token.isPresent();
    }

    long fetched() {
        return guard.rows();
    }

    TwitterPage next(long wanted) {
        ReadBudget budget = scan.api.budget(execution);
        boolean billed = scan.resource.billed();
        Map<String, String> all = new LinkedHashMap<>(parameters);
        long most = scan.route.binding() == Binding.BATCH ? Math.min(wanted, InputBatch.MAX_BATCH) : 1;
        if (scan.endpoint.paging().isPresent()) {
            PageParameters paging = scan.endpoint.paging().get();
            most = paging.putSize(all, billed ? Math.min(wanted, budget.left()) : wanted);
            token.ifPresent(value -> all.put(paging.token(), value));
        }
        if (billed) {
            budget.require(most);
        }
        TwitterPage page = scan.api.get(scan.api.url(path, all), scan.access, guard.pages() + 1, execution);
        int items = page.items().size();
        budget.spend(billed ? items : 0);
        String sent = token.orElse("");
        token = page.nextToken();
        // X may give a token after its last item, but never the same one twice.
        Optional<Boolean> more = token.filter(next -> next.equals(sent)).map(same -> true);
        guard.after(new PageReport(items, token, more, OptionalLong.empty()));
        return page;
    }
}
