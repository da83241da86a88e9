package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.rest.profile.TimeFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A parameter that may ask for the rows changed since a time.
 *
 * @param prefix what stands before the time, as in Redmine's {@code updated_on=>=2026-01-01}
 * @param stated whether the user's own request or option names it
 */
record SinceGuess(RequestSlot slot, String prefix, boolean stated) {
    private static final Pattern NAMED =
            Pattern.compile(".*(since|after|updat|modif|chang|edit).*|from(date|time)?|start(date|time)");
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)\\s*:");

    /** The ways that APIs have to bound any field, which stands at the #. */
    private static final List<String> OF_FIELD = List.of(
            "#_gte",
            "#__gte",
            "#[gte]",
            "#_min",
            "#_from",
            "#_after",
            "#_since",
            "min_#",
            "filter[#][_gte]",
            "filter[#][gte]",
            "filters[#][$gte]");

    private static final List<String> USUAL = List.of(
            "updated_since",
            "since",
            "updated_after",
            "modified_since",
            "modified_after",
            "changed_since",
            "updatedSince",
            "updatedAfter",
            "modifiedSince",
            "modifiedAfter",
            "updatedMin",
            "start_time");

    /** The guesses, likeliest first. With a name from the user, there are no others. */
    static List<SinceGuess> all(Endpoint endpoint, TimeColumn changed, Optional<String> given) {
        RequestSpec request = endpoint.request();
        Stream<String> variables = request.body().stream()
                .flatMap(body -> VARIABLE.matcher(body.path("query").asText()).results())
                .map(found -> "/variables/" + found.group(1));
        List<RequestSlot> known = Stream.of(
                        request.params().stream()
                                .filter(param ->
                                        !param.required() && param.constant().isEmpty())
                                .map(Param::slot),
                        variables.map(name -> new RequestSlot(RequestPart.BODY, name)))
                .flatMap(slots -> slots)
                .filter(slot -> !endpoint.paging().orElse(Paging.NONE).slots().contains(slot))
                .toList();
        if (given.isPresent()) {
            RequestSlot slot = known.stream()
                    .filter(place -> name(place).equals(given.get()))
                    .findFirst()
                    .orElseGet(() -> inHome(request, given.get()));
            return forms(slot, changed, true).toList();
        }
        Stream<SinceGuess> stated = known.stream()
                .filter(slot -> NAMED.matcher(JsonNodes.word(name(slot))).matches())
                .flatMap(slot -> forms(slot, changed, true));
        boolean graphQl = request.body().filter(GraphQlCall::onlyReads).isPresent();
        Stream<SinceGuess> blind = Stream.of(
                        USUAL.stream(),
                        OF_FIELD.stream().map(form -> form.replace("#", changed.key())),
                        Stream.of(changed.key()))
                .flatMap(names -> names)
                .map(name -> inHome(request, name))
                .filter(slot -> !graphQl && !known.contains(slot) && !isConstant(slot, request))
                .flatMap(slot -> forms(slot, changed, false));
        return Stream.concat(stated, blind).distinct().toList();
    }

    /** A value that the request itself has there must go on being sent. */
    private static boolean isConstant(RequestSlot slot, RequestSpec request) {
        return request.body()
                .filter(body -> !body.at(slot.pointer()).isMissingNode())
                .isPresent();
    }

    static RequestSlot inHome(RequestSpec request, String name) {
        return new RequestSlot(
                request.body().filter(JsonNode::isObject).isPresent() ? RequestPart.BODY : RequestPart.QUERY, name);
    }

    /** A parameter with the field's own name takes its operator in the value. */
    private static Stream<SinceGuess> forms(RequestSlot slot, TimeColumn changed, boolean stated) {
        boolean ownName = name(slot).equals(changed.key()) && changed.epoch().isEmpty();
        return (ownName ? Stream.of(">=", "gte.", "ge", "") : Stream.of(""))
                .map(prefix -> new SinceGuess(slot, prefix, stated));
    }

    private static String name(RequestSlot slot) {
        return JsonNodes.lastKey(slot.pointer());
    }

    /** The ways to write its value, with ISO 8601 first. A number is sent as the rows have it. */
    List<TimeFormat> formats(TimeColumn changed) {
        String before = prefix.isEmpty() ? "" : "'" + prefix + "'";
        return changed.epoch()
                .map(List::of)
                .orElseGet(() -> Stream.concat(
                                Stream.of(SinceTrial.ISO, "yyyy-MM-dd'T'HH:mm:ss", "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd")
                                        .map(pattern -> before + pattern),
                                Stream.of("epochSeconds", "epochMillis").filter(any -> prefix.isEmpty()))
                        .map(TimeFormat::of)
                        .toList());
    }

    /** Whether the name itself says that it is about changes. */
    boolean speaksOfChange() {
        return JsonNodes.word(name(slot)).matches(".*(updat|modif|chang|edit).*");
    }
}
