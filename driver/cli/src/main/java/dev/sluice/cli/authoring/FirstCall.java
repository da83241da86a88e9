package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.ReplyFormat;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The wizard's first call, and what must be known of an endpoint before its reply can be read at all.
 *
 * @param endpoint the request, with the reply's format and the export that it starts, if those had to be learned
 */
record FirstCall(Endpoint endpoint, ReplySample sample) {
    /** Sends a request that may change something exactly once. */
    static FirstCall send(RestApi api, Endpoint endpoint, Execution execution) {
        Map<Param, JsonNode> values = new HashMap<>();
        endpoint.request().params().forEach(param -> param.example().ifPresent(example -> values.put(param, example)));
        RequestSpec request = endpoint.request();
        if (request.idempotent()) {
            return inAnyFormat(endpoint, tried -> ReplySample.take(api, tried, values, execution));
        }
        if (request.job().isPresent()) {
            return new FirstCall(endpoint, ReplySample.take(api, endpoint, values, execution));
        }
        ReplySample start = ReplySample.takeEvenIfAccepted(api, endpoint, values, execution);
        if (!JobDiscovery.isStart(start, request.path())) {
            return new FirstCall(endpoint, start);
        }
        JobDiscovery.Found found = JobDiscovery.follow(api, endpoint, start, execution);
        return inAnyFormat(
                endpoint.with(request.with(found.job())), tried -> start.following(tried, found.result(), execution));
    }

    /** Files are often served as plain text or as bytes, so a reply that is not JSON is tried as XML and as CSV. */
    private static FirstCall inAnyFormat(Endpoint endpoint, Function<Endpoint, ReplySample> call) {
        try {
            return new FirstCall(endpoint, call.apply(endpoint));
        } catch (SluiceException failure) {
            ReplyFormat stated = endpoint.reply().format();
            if (stated.syntax().isPresent() || !failure.getMessage().contains(RestApi.NOT_JSON)) {
                throw failure;
            }
            for (ReplyFormat.Syntax syntax : List.of(ReplyFormat.Syntax.XML, ReplyFormat.Syntax.CSV)) {
                Endpoint tried = endpoint.with(endpoint.reply()
                        .with(new ReplyFormat(Optional.of(syntax), stated.delimiter(), stated.encoding())));
                try {
                    ReplySample sample = call.apply(tried);
                    // Any text at all is CSV of one column.
                    if (syntax == ReplyFormat.Syntax.XML
                            || sample.outline().path(0).size() > 1) {
                        return new FirstCall(tried, sample);
                    }
                } catch (SluiceException notThat) {
                    failure.addSuppressed(notThat);
                }
            }
            throw failure.adding("If it is CSV or XML, give --format, and --encoding unless that is UTF-8.");
        }
    }
}
