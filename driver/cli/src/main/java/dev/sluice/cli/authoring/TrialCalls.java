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
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Calls a sampled endpoint again, with the same code that a scan uses, and never reads far. */
record TrialCalls(RestApi api, ReplySample sample, Execution execution) {
    private static final int MAX_PAGES = 20;

    /**
     * The records of the first pages.
     *
     * @param whole whether they are all that there are
     * @param failure what stopped the reading, if anything did
     */
    record Reading(List<JsonNode> records, boolean whole, Optional<SluiceException> failure) {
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
    Reading read(Endpoint endpoint, PageRequest first) {
        List<JsonNode> records = new ArrayList<>();
        long size = 0;
        try (EndpointPages<JsonNode> pages = pages(endpoint, first)) {
            for (JsonNode record; (record = pages.next()) != null; records.add(record)) {
                size += JsonNodes.text(record).length();
                if (pages.pageNumber() > MAX_PAGES || size > ReplySample.MAX_BYTES) {
                    return new Reading(records, false, Optional.empty());
                }
            }
            return new Reading(records, true, Optional.empty());
        } catch (SluiceException e) {
            execution.checkRunning();
            return new Reading(records, false, Optional.of(e));
        }
    }

    /** Reads the one page that answers a request. */
    Reading page(Endpoint endpoint, PageRequest request) {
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
