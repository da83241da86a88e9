package dev.sluice.twitter;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.twitter.TwitterEndpoint.Paging;
import dev.sluice.twitter.TwitterTableSpec.Binding;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One chain of pages. Each is fetched only when asked for, is no larger than needed, and is charged to the budget. */
final class TwitterPager {
    private static final int MAX_EMPTY_PAGES = 1000;

    private final TwitterScan scan;
    private final String path;
    private final Map<String, String> parameters;
    private final Execution execution;
    private final Set<String> tokens = new HashSet<>();
    private Optional<String> token = Optional.empty();
    private int pages;
    private int emptyPages;
    private long fetched;

    TwitterPager(TwitterScan scan, String path, Map<String, String> parameters, Execution execution) {
        this.scan = scan;
        this.path = path;
        this.parameters = parameters;
        this.execution = execution;
    }

    /** The size of the next page. If another must follow, this one leaves it no less than X's smallest to fetch. */
    static int size(Paging paging, long wanted) {
        long size = Math.min(wanted, paging.max());
        if (wanted > size && wanted - size < paging.min()) {
            size = wanted - paging.min();
        }
        return (int) Math.max(size, paging.min());
    }

    boolean hasNext() {
        return pages == 0 || token.isPresent();
    }

    long fetched() {
        return fetched;
    }

    TwitterPage next(long wanted) {
        ReadBudget budget = scan.api.budget(execution);
        boolean billed = scan.resource.billed();
        Map<String, String> all = new LinkedHashMap<>(parameters);
        long most = scan.route.binding() == Binding.BATCH ? Math.min(wanted, InputBatch.MAX_BATCH) : 1;
        if (scan.endpoint.paging().isPresent()) {
            Paging paging = scan.endpoint.paging().get();
            int size = size(paging, billed ? Math.min(wanted, budget.left()) : wanted);
            paging.size().ifPresent(name -> all.put(name, Integer.toString(size)));
            token.ifPresent(value -> all.put(paging.token(), value));
            most = size;
        }
        if (billed) {
            budget.require(most);
        }
        TwitterPage page = scan.api.get(scan.api.url(path, all), scan.access, ++pages, execution);
        int items = page.items().size();
        budget.spend(billed ? items : 0);
        fetched += items;
        emptyPages = items == 0 ? emptyPages + 1 : 0;
        token = page.nextToken();
        if (token.isPresent() && (!tokens.add(token.get()) || emptyPages > MAX_EMPTY_PAGES)) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "X's pages go round in a loop at page " + pages + " of " + path + ". Try again later.");
        }
        return page;
    }
}
