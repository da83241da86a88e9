package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.Json;
import dev.sluice.http.RefusalException;
import dev.sluice.rest.fetch.PageOpener;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.EndpointPages;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Calls a sampled endpoint again, with the same code that a scan uses, and never reads far. */
final class TrialCalls {
    private static final int MAX_PAGES = 20;
    private static final int MAX_REQUESTS = 400;

    private final RestApi api;
    private final ReplySample sample;
    private final Execution execution;

    /** How many pages show what the endpoint's rows are like. */
    private final int usualPages;

    private long requestsLeft;

    /** Where the API says how many requests it still allows, half of them are left to the user. */
    TrialCalls(RestApi api, ReplySample sample, Execution execution) {
        this.api = api;
        this.sample = sample;
        this.execution = execution;
        this.requestsLeft = Stream.of("X-RateLimit-Remaining", "X-Rate-Limit-Remaining", "RateLimit-Remaining")
                .flatMap(name -> sample.head().headers().values(name).stream())
                .filter(count -> count.matches("\\d{1,9}"))
                .mapToLong(count -> Long.parseLong(count) / 2)
                .reduce(MAX_REQUESTS, Math::min);
        this.usualPages = (int) Math.max(2, Math.min(MAX_PAGES, requestsLeft / 15));
    }

    RestApi api() {
        return api;
    }

    ReplySample sample() {
        return sample;
    }

    Execution execution() {
        return execution;
    }

    /** Whether every further reading fails without a call. */
    boolean isSpent() {
        return requestsLeft <= 0;
    }

    /**
     * The records of the first pages.
     *
     * @param whole whether they are all that there are
     * @param failure what stopped the reading, if anything did
     */
    record TrialReading(List<JsonNode> records, boolean whole, Optional<SluiceException> failure) {
        boolean isEmpty() {
            return whole && records.isEmpty();
        }
    }

    /** The request for the first page, with the values that the sample was taken with. */
    PageRequest first(Endpoint endpoint) {
        Map<Param, JsonNode> values = new HashMap<>();
        sample.values()
                .forEach((sampled, value) -> endpoint.request().params().stream()
                        .filter(param -> param.slot().equals(sampled.slot()))
                        .forEach(param -> values.put(param, value)));
        return api.firstRequest(endpoint, values);
    }

    /** The pages from that request on. The sampled request is not sent again. */
    EndpointPages<JsonNode> pages(Endpoint endpoint, PageRequest first) {
        boolean isSampled = sample.answers(first);
        PageOpener opener = isSampled ? PageOpener.sending(api).startingWith(sample) : PageOpener.sending(api);
        return new EndpointPages<>(api, endpoint, isSampled ? sample.request() : first, opener, Json::tree, execution);
    }

    /** Reads up to 20 pages, or about as much as a sample may hold. */
    TrialReading read(Endpoint endpoint, PageRequest first) {
        return read(endpoint, first, usualPages);
    }

    /** Reads a little further, so that rows which have been added since an earlier reading push none of its rows out of sight. */
    TrialReading readAgain(Endpoint endpoint, PageRequest first) {
        return read(endpoint, first, usualPages + 1);
    }

    private TrialReading read(Endpoint endpoint, PageRequest first, int mostPages) {
        if (isSpent()) {
            return new TrialReading(
                    List.of(),
                    false,
                    Optional.of(new SluiceException(
                            ErrorCode.LIMIT_EXCEEDED, "The wizard has sent as many requests as it may.")));
        }
        List<JsonNode> records = new ArrayList<>();
        long size = 0;
        EndpointPages<JsonNode> pages = pages(endpoint, first);
        try (pages) {
            for (JsonNode record; (record = pages.next()) != null; records.add(record)) {
                size += JsonNodes.text(record).length();
                if (pages.pageNumber() > mostPages || size > ReplySample.MAX_BYTES) {
                    return new TrialReading(records, false, Optional.empty());
                }
            }
            return new TrialReading(records, true, Optional.empty());
        } catch (SluiceException e) {
            execution.checkRunning();
            return new TrialReading(records, false, Optional.of(e));
        } finally {
            requestsLeft -= pages.pageNumber();
        }
    }

    /** Reads the one page that answers a request. */
    TrialReading page(Endpoint endpoint, PageRequest request) {
        return read(endpoint.with(Paging.NONE), request);
    }

    /** The endpoint, with {@code allowMissingRows} if the API leaves its list out of the reply to this request for nothing. */
    Endpoint readyForNothing(Endpoint endpoint, PageRequest request) {
        Endpoint lenient = endpoint.with(endpoint.reply().allowingMissing());
        boolean unreadable = page(endpoint, request)
                .failure()
                .filter(failure -> !(failure instanceof RefusalException))
                .isPresent();
        return unreadable && page(lenient, request).isEmpty() ? lenient : endpoint;
    }
}
