package dev.sluice.cli.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.ReplyHead;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.PagingGuesses;
import dev.sluice.rest.paging.PagingHints;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.ReplyPlace;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.spi.DataType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Chooses an operation's paging. Nothing can be proved here, so a guess is taken only if the document declares all that it uses. */
final class DescribedPaging {
    private static final HttpUrl ANYWHERE = HttpUrl.get("https://example.com/");

    private DescribedPaging() {}

    /**
     * The paging, if the document shows one.
     *
     * @param reply an example of the reply
     * @param headerNames those that the reply is said to have
     */
    static Optional<Paging> find(
            Endpoint endpoint,
            Map<RequestSlot, DescribedParameter> parameters,
            JsonNode reply,
            Set<String> headerNames) {
        Headers.Builder headers = new Headers.Builder();
        headerNames.stream()
                .filter(name -> name.matches("[\\w-]+"))
                .forEach(name -> headers.add(name, "<" + ANYWHERE + ">; rel=next"));
        JsonNode envelope = reply.isArray() ? JsonNodes.FACTORY.missingNode() : reply;
        ReplySummary summary = new ReplySummary(new ReplyHead(200, ANYWHERE, headers.build()), envelope, 1, true);
        // Paging fills in a page or an offset even where the document requires one.
        List<Param> params = endpoint.request().params().stream()
                .map(param -> param.slot().in() == RequestPart.QUERY
                                && param.slot().name().matches("(?i)page|offset")
                        ? Param.variable(param.name(), param.slot(), false, DataType.BIGINT, Optional.empty())
                        : param)
                .toList();
        PagingGuesses guesses = new PagingGuesses(
                endpoint.with(endpoint.request().withParams(params)), new PagingHints(endpoint, summary));
        return guesses.suggested().stream()
                .filter(guesses::isDeclared)
                .flatMap(guess -> asDescribed(guess, parameters).stream())
                .findFirst();
    }

    /** A count starts where the document says. An offset that is typed as text is a token, and counts nothing. */
    private static Optional<Paging> asDescribed(Paging guess, Map<RequestSlot, DescribedParameter> parameters) {
        if (!(guess.scheme() instanceof Paging.Counted counted)) {
            return Optional.of(guess);
        }
        RequestSlot slot = counted.slot();
        DescribedParameter position = Objects.requireNonNull(parameters.get(slot));
        Paging.Scheme scheme;
        if (counted instanceof Paging.PageNumber) {
            scheme = new Paging.PageNumber(slot, position.first().orElse(1));
        } else if (position.isText() || isStartOfRange(slot, parameters.keySet())) {
            return Optional.empty();
        } else {
            scheme = new Paging.Offset(slot, position.first().orElse(0));
        }
        // A total may be sent only on request. One that is not written is still looked for by its name.
        return Optional.of(new Paging(scheme, guess.size(), guess.hasMore(), ReplyPlace.UNSTATED));
    }

    private static boolean isStartOfRange(RequestSlot slot, Set<RequestSlot> slots) {
        return slot.name().equals("start") && slots.contains(new RequestSlot(slot.in(), "end"));
    }
}
