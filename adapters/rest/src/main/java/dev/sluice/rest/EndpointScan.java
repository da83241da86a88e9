package dev.sluice.rest;

import dev.sluice.rest.fetch.RecordMapper;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.paging.EndpointPages;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.reply.RowDecoder;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A planned read of an endpoint: the rows of each of its calls in turn. */
final class EndpointScan implements Scan {
    private static final int MAX_EXPLAINED = 10;

    private final RestApi api;
    private final EndpointInference inference;
    private final Endpoint endpoint;
    private final ScanRequest request;
    private final CallPlan plan;
    private final RowDecoder decoder;
    private final AtomicBoolean warned = new AtomicBoolean();

    EndpointScan(RestApi api, EndpointInference inference, Endpoint endpoint, ScanRequest request, CallPlan plan) {
        this.api = api;
        this.inference = inference;
        this.endpoint = endpoint;
        this.request = request;
        this.plan = plan;
        this.decoder = new RowDecoder(endpoint.columns(), request.columns());
    }

    @Override
    public Verdict verdict(Filter filter) {
        return plan.verdict(filter);
    }

    @Override
    public Verdict limitVerdict() {
        return request.limit().filter(limit -> limit.order().isEmpty()).isPresent()
                ? Verdict.recheck("paging stops when there are enough rows")
                : Verdict.declined("the API cannot sort");
    }

    @Override
    public List<String> requests() {
        List<CallPlan.Call> calls = plan.calls();
        List<String> requests = new ArrayList<>();
        calls.stream()
                .limit(MAX_EXPLAINED)
                .forEach(call -> requests.add(api.show(api.firstRequest(endpoint, call.values()))));
        if (calls.size() > MAX_EXPLAINED) {
            requests.add("and " + (calls.size() - MAX_EXPLAINED) + " more");
        }
        return requests;
    }

    @Override
    public RowStream open(Execution execution) {
        boolean mayStopEarly = limitVerdict().kind() != Verdict.Kind.DECLINED;
        int ahead = mayStopEarly || !endpoint.request().idempotent()
                ? 0
                : api.client().parallelism() - 1;
        Stream<Function<Execution, RowStream>> calls =
                plan.calls().stream().map(call -> own -> new CallRows(call, own, execution));
        return new CallSequence(calls.iterator(), ahead, request.bulk(), execution);
    }

    private final class CallRows implements RowStream {
        private final CallPlan.Call call;
        private final Execution execution;
        private final EndpointPages<@Nullable Object[]> pages;
        private final Predicate<@Nullable Object[]> belongs;
        private boolean dropped;
        private boolean kept;

        CallRows(CallPlan.Call call, Execution execution, Execution statement) {
            this.call = call;
            this.execution = execution;

            this.belongs = new Filter.And(List.copyOf(call.checks())).matcher(request.columns());
            RecordMapper<@Nullable Object[]> toRow = parser -> {
                @Nullable Object[] row = call.start().clone();
                decoder.decode(parser, row);
                return row;
            };
            this.pages = inference.pages(endpoint, call.values(), toRow, execution, statement);
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            for (@Nullable Object[] row; (row = pages.next()) != null; dropped = true) {
                if (belongs.test(row)) {
                    kept = true;
                    return row;
                }
            }
            if (dropped && !kept && !warned.getAndSet(true)) {
                execution
                        .listener()
                        .warning(
                                api.safe(
                                        endpoint.name() + ": the API returned rows for "
                                                + new Filter.And(List.copyOf(call.checks()))
                                                + ", but none has that value in its own field. If the"
                                                + " parameter means something other than the field, give it another name in the profile."));
            }
            return null;
        }

        @Override
        public void close() {
            pages.close();
        }
    }
}
