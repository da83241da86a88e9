package dev.sluice.rest;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.rest.LoadSurvey.EndpointSurvey;
import dev.sluice.rest.fetch.RecordMapper;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.EndpointPages;
import dev.sluice.rest.paging.ReadAhead;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.rest.reply.RowDecoder;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private final Execution statement;
    private final AtomicBoolean warnedOfParameter = new AtomicBoolean();
    private final AtomicBoolean warnedOfField = new AtomicBoolean();

    /** Whether a load has met records that call for other columns. The scan then gives no more rows. */
    private volatile boolean outgrown;

    EndpointScan(
            RestApi api,
            EndpointInference inference,
            Endpoint endpoint,
            ScanRequest request,
            CallPlan plan,
            Execution statement) {
        this.api = api;
        this.inference = inference;
        this.endpoint = endpoint;
        this.request = request;
        this.plan = plan;
        this.statement = statement;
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
        Optional<EndpointSurvey> survey = inference.survey(endpoint, statement);
        boolean readsAll = endpoint.columns().stream().map(RecordField::column).allMatch(request.columns()::contains);
        if (survey.isPresent() && readsAll) {
            execution.load().stream()
                    .flatMap(load -> load.earlierRecords().stream())
                    .flatMap(text -> JsonNodes.parse(text).stream())
                    .forEach(survey.get()::add);
        }
        if (survey.isPresent() && survey.get().widen(endpoint, request.columns())) {
            throw columnsChanged();
        }
        RowDecoder decoder = new RowDecoder(
                endpoint.columns(),
                request.columns(),
                inference.infersColumns(endpoint),
                survey.isEmpty() && readsAll && inference.infersColumns(endpoint) ? this::warnOfField : null);
        boolean mayStopEarly = limitVerdict().kind() != Verdict.Kind.DECLINED;
        int ahead = mayStopEarly || !endpoint.request().idempotent()
                ? 0
                : api.client().parallelism() - 1;
        List<CallPlan.Call> planned = plan.calls();
        ReadAhead pagesAhead = pagesAhead(planned.size());
        Stream<Function<Execution, RowStream>> calls = planned.stream()
                .map(call -> own -> checked(
                        call,
                        survey.isPresent()
                                ? surveyed(call, decoder, survey.get(), pagesAhead, own)
                                : decoded(call, decoder, pagesAhead, own)));
        RowStream rows = new CallSequence(calls.iterator(), ahead, request.bulk(), execution);
        return survey.isEmpty()
                ? rows
                : stream(
                        () -> {
                            @Nullable Object[] row = rows.next();
                            if (row == null && outgrown) {
                                throw columnsChanged();
                            }
                            return row;
                        },
                        rows::close);
    }

    /** The calls that run at once share the source's parallelism. With pushdown off, a scan is not told of a LIMIT. */
    private ReadAhead pagesAhead(int calls) {
        return request.pushdown() == Pushdown.OFF && !request.bulk()
                ? ReadAhead.NONE
                : new ReadAhead(Math.max(1, api.client().parallelism() / Math.max(1, calls)), request.likelyRows());
    }

    private RowStream decoded(CallPlan.Call call, RowDecoder decoder, ReadAhead pagesAhead, Execution execution) {
        EndpointPages<@Nullable Object[]> pages = inference.pages(
                endpoint, call.values(), parser -> decode(call, decoder, parser), pagesAhead, execution, statement);
        return stream(pages::next, pages::close);
    }

    /** Once the columns are outgrown, a scan with no limit reads on, so that the load is planned only once more. */
    private RowStream surveyed(
            CallPlan.Call call, RowDecoder decoder, EndpointSurvey survey, ReadAhead pagesAhead, Execution execution) {
        EndpointPages<RecordText> pages =
                inference.pages(endpoint, call.values(), RecordMapper.TEXT, pagesAhead, execution, statement);
        return stream(
                () -> {
                    for (RecordText record; (record = pages.next()) != null; ) {
                        if (survey.add(record.at(JsonNodes.ROOT)) && survey.widen(endpoint, request.columns())) {
                            outgrown = true;
                        }
                        if (!outgrown) {
                            try (JsonParser parser = record.parser()) {
                                return decode(call, decoder, parser);
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            } catch (SluiceException e) {
                                // Another call may have shown the survey the same thing a moment ago.
                                if (!survey.widen(endpoint, request.columns())) {
                                    throw new SluiceException(e.code(), api.safe(e.getMessage()));
                                }
                                outgrown = true;
                            }
                        }
                        if (request.likelyRows() < Long.MAX_VALUE
                                || request.limit().isPresent()) {
                            throw columnsChanged();
                        }
                    }
                    return null;
                },
                pages::close);
    }

    private static @Nullable Object[] decode(CallPlan.Call call, RowDecoder decoder, JsonParser parser)
            throws IOException {
        @Nullable Object[] row = call.start().clone();
        decoder.decode(parser, row);
        return row;
    }

    /** Keeps the rows that belong to a call, and warns if there were some and none does. */
    private RowStream checked(CallPlan.Call call, RowStream rows) {
        Filter check = new Filter.And(List.copyOf(call.checks()));
        Predicate<@Nullable Object[]> belongs = check.matcher(request.columns());
        AtomicBoolean kept = new AtomicBoolean();
        return call.checks().isEmpty()
                ? rows
                : stream(
                        () -> {
                            boolean dropped = false;
                            for (@Nullable Object[] row; (row = rows.next()) != null; dropped = true) {
                                if (belongs.test(row)) {
                                    kept.setPlain(true);
                                    return row;
                                }
                            }
                            if (dropped && !kept.getPlain() && !outgrown && !warnedOfParameter.getAndSet(true)) {
                                warn(
                                        "the API returned rows for " + check
                                                + ", but none has that value in its own field. If the"
                                                + " parameter means something other than the field, give it another name in the profile.");
                            }
                            return null;
                        },
                        rows::close);
    }

    private void warnOfField(String path) {
        if (!warnedOfField.getAndSet(true)) {
            warn(
                    "a record has the field " + path + ", which the sampled ones lacked, so it is in _record and has no"
                            + " column of its own. Write the endpoint's columns in the profile. A load gives every field a column.");
        }
    }

    private void warn(String message) {
        statement.listener().warning(endpoint.name() + ": " + api.safe(message));
    }

    private SluiceException columnsChanged() {
        return new SluiceException(
                ErrorCode.COLUMNS_CHANGED,
                "The records call for other columns than the sample did. Write the endpoint's columns in the profile.");
    }

    private static RowStream stream(Supplier<@Nullable Object @Nullable []> next, Runnable close) {
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return next.get();
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }
}
