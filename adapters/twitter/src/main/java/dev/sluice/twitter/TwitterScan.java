package dev.sluice.twitter;

import dev.sluice.http.RefusalException;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.Verdict;
import dev.sluice.twitter.TwitterEndpoint.Archive;
import dev.sluice.twitter.TwitterEndpoint.Ranges;
import dev.sluice.twitter.TwitterEndpoint.Recent;
import dev.sluice.twitter.TwitterRoute.Binding;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What will be asked of one endpoint for one request. */
final class TwitterScan implements Scan {
    final TwitterApi api;
    final TwitterResource resource;
    final TwitterRoute route;
    final TwitterEndpoint endpoint;
    final CredentialKind access;
    final ScanRequest request;
    final IdTimeSpan span;
    final List<InputBatch> parts;

    private final List<Object> given;

    /** The values are those of the route's input, and are empty if the route is taken for want of any. */
    TwitterScan(
            TwitterApi api,
            TwitterResource resource,
            TwitterRoute route,
            Optional<List<Object>> values,
            ScanRequest request) {
        this.api = api;
        this.resource = resource;
        this.route = route;
        this.endpoint = route.endpoint();
        this.access = api.keyring().choose(endpoint.access());
        this.request = request;
        this.span = IdTimeSpan.of(new Filter.And(request.filters()), endpoint);
        this.given = values.orElse(List.of());
        this.parts = InputBatch.split(route, values, request).stream()
                .filter(part -> !span.isEmpty(Instant.now())
                        && !part.align(span).times().isEmpty())
                .toList();
        if (endpoint.ranges() == Ranges.BUCKETS && endpoint.reach() instanceof Archive && !span.hasStart()) {
            throw new SluiceException(
                    ErrorCode.MISSING_INPUT,
                    "Counting in the archive needs a start. For example: AND \"start\" >= TIMESTAMP '2024-01-01 00:00:00'");
        }
    }

    @Override
    public Verdict verdict(Filter filter) {
        if (RowFilter.isOnUserNames(filter)) {
            return Verdict.exact();
        }
        if (filter.columns()
                .anyMatch(column -> column.equals(TwitterTables.GRANULARITY)
                        || route.input().equals(Optional.of(column)))) {
            return Verdict.recheck("it chooses what is fetched");
        }
        if (!IdTimeSpan.of(filter, endpoint).equals(IdTimeSpan.ALL)
                && endpoint.ranges().takesBounds()
                && sendsBounds()) {
            return Verdict.recheck("X's bounds are coarser");
        }
        return Verdict.declined("X cannot filter by it here");
    }

    @Override
    public Verdict limitVerdict() {
        return limit() < Long.MAX_VALUE
                ? Verdict.recheck("it sizes the pages")
                : Verdict.declined("X does not send rows in that order");
    }

    @Override
    public List<String> requests() {
        long wanted = Math.min(limit(), resource.billed() ? api.settings().get(TwitterType.MAX_READS) : Long.MAX_VALUE);
        return parts.stream()
                .map(part -> firstRequest(part, Math.min(wanted, firstPage())))
                .toList();
    }

    private String firstRequest(InputBatch part, long wanted) {
        Map<String, String> parameters = parameters(part, bounds(part, Instant.now()));
        endpoint.paging().ifPresent(paging -> paging.putSize(parameters, wanted));
        boolean known = !part.values().isEmpty() && route.binding() != Binding.PATH_BY_NAME;
        return api.show(api.url(endpoint.pathFor(known ? part.values().get(0) : ":id"), parameters));
    }

    @Override
    public RowStream open(Execution execution) {
        if (endpoint.reach() instanceof Recent recent && !parts.isEmpty()) {
            span.requireWithin(recent, execution);
        }
        route.input()
                .ifPresent(input -> given.stream()
                        .filter(value -> !InputBatch.canExist(input, value))
                        .forEach(value -> execution
                                .listener()
                                .warning("No " + input.name() + " on X can be " + Values.toSql(value) + ".")));
        requireAffordable(execution);
        return new TwitterRows(this, execution);
    }

    /** How many matching rows are enough from one part; the highest long if all are needed. */
    long limit() {
        Set<Column> ordered = Set.of(TwitterResource.ID.column(), TwitterResource.CREATED_AT.column());
        return request.limit()
                .filter(limit -> limit.order().stream()
                        .allMatch(key ->
                                endpoint.ranges().newestFirst() && key.descending() && ordered.contains(key.column())))
                .map(ScanRequest.Limit::rows)
                .orElse(Long.MAX_VALUE);
    }

    /** Pages start small if reading is likely to stop early: at a LIMIT further up, or at a start that X cannot be told. */
    long firstPage() {
        return Math.min(
                request.likelyRows(), endpoint.ranges() == Ranges.ORDERED && span.hasStart() ? 10 : Long.MAX_VALUE);
    }

    Map<String, String> bounds(InputBatch part, Instant now) {
        return sendsBounds() ? part.align(span).parameters(endpoint, now) : Map.of();
    }

    private boolean sendsBounds() {
        return request.pushdown() != Pushdown.OFF || endpoint.reach() instanceof Archive;
    }

    /** A part's query parameters, other than those that size and turn its pages. */
    Map<String, String> parameters(InputBatch part, Map<String, String> bounds) {
        Map<String, String> parameters = new LinkedHashMap<>();
        String values = part.values().stream().map(Values::toText).collect(Collectors.joining(","));
        if (route.binding() == Binding.QUERY) {
            parameters.put("query", values);
        } else if (route.binding() == Binding.BATCH) {
            parameters.put(route.input().orElseThrow().name() + "s", values);
        }
        part.granularity().ifPresent(size -> parameters.put("granularity", size));
        parameters.putAll(bounds);
        parameters.putAll(
                resource.parametersFor(request.columns(), api.settings().get(TwitterType.VOCABULARY)));
        return parameters;
    }

    /** Stops a scan that would pass {@code maxReads} before it has paid for anything, where its size is cheap to learn. */
    private void requireAffordable(Execution execution) {
        ReadBudget budget = api.budget(execution);
        if (Math.min(limit(), request.likelyRows()) <= budget.left()) {
            return;
        }
        boolean countable = endpoint.ranges() == Ranges.SEARCH;
        long reads = 0;
        for (InputBatch part : parts) {
            if (route.binding() == Binding.BATCH) {
                reads += part.values().size();
            } else if (countable) {
                reads += matches(part, execution);
            }
            if (reads > budget.left()) {
                throw budget.exceeded("This asks for at least " + reads + " items, which would pass maxReads");
            }
        }
    }

    /** At least this many posts match. One page of counts covers a week, or the archive's latest month. */
    private long matches(InputBatch part, Execution execution) {
        TwitterEndpoint counts = TwitterTables.counts(api.settings().get(TwitterType.SEARCH));
        if (api.keyring().best(counts.access()).isEmpty()) {
            return 0;
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put("query", (String) part.values().get(0));
        parameters.put("granularity", "day");
        parameters.putAll(bounds(part, execution.start()));
        try {
            TwitterPage page = api.get(api.url(counts.path(), parameters), CredentialKind.APP, 1, execution);
            return Vocabulary.find(page.meta(), "total_tweet_count").asLong();
        } catch (RefusalException e) {
            // Not every plan includes counts. The search itself is still held to the budget, and reports a bad query.
            if (e.status() == 402 || e.status() == 429) {
                throw e;
            }
            return 0;
        }
    }
}
