package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Looks for a filter that an API applies unasked, as Redmine and GitHub list only open issues. A row that is closed later
 * would leave such a list, and a loaded copy would show it as open for ever.
 */
final class HiddenFilter {
    /** Each parameter, with the values that may lift its default. */
    private static final List<Map.Entry<String, List<String>>> LIFTS = List.of(
            Map.entry("status_id", List.of("*")),
            Map.entry("state", List.of("all")),
            Map.entry("status", List.of("all", "any")));

    private HiddenFilter() {}

    /** The endpoint with a parameter under which the API gives rows in every state. It is wanted even while all rows are in one. */
    static Optional<Proposal> lift(TrialCalls calls, Endpoint endpoint, TrialCalls.TrialReading reading) {
        RequestSpec request = endpoint.request();
        boolean chosen =
                request.params().stream().anyMatch(param -> param.slot().name().matches("(?i).*(status|state).*"))
                        || request.path().matches("(?i).*\\?.*(status|state).*");
        if (chosen || !request.isHarmless() || reading.records().isEmpty()) {
            return Optional.empty();
        }
        for (Map.Entry<String, List<String>> lift : LIFTS) {
            RequestSlot slot = new RequestSlot(RequestPart.QUERY, lift.getKey());

            // An API that passes over the parameter gives its rows even for a state that there is not.
            if (endpoint.column(lift.getKey()).isEmpty()
                    || !calls.page(
                                    endpoint,
                                    calls.first(endpoint).with(slot, JsonNodes.FACTORY.textNode("sluice_unknown")))
                            .records()
                            .isEmpty()) {
                continue;
            }
            for (String text : lift.getValue()) {
                JsonNode value = JsonNodes.FACTORY.textNode(text);
                TrialCalls.TrialReading lifted =
                        calls.read(endpoint, calls.first(endpoint).with(slot, value));
                if (lifted.failure().isEmpty()
                        && lifted.records().size() >= reading.records().size()
                        && (!lifted.whole() || new HashSet<>(lifted.records()).containsAll(reading.records()))) {
                    List<Param> params = new ArrayList<>(request.params());
                    params.add(Param.variable(slot.name(), slot, false, DataType.VARCHAR, Optional.of(value)));
                    return Optional.of(Proposal.of(
                            endpoint.with(request.withParams(params)),
                            "Without " + slot.name() + "=" + text
                                    + " the API may leave out some rows, such as closed ones. To keep its filter, put "
                                    + slot.name()
                                    + " in the URL."));
                }
            }
        }
        return Optional.empty();
    }
}
