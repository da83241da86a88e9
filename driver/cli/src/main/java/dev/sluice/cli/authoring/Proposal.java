package dev.sluice.cli.authoring;

import dev.sluice.rest.profile.Endpoint;
import java.util.Optional;

/**
 * What one step of the wizard would make of an endpoint.
 *
 * @param endpoint empty if the step has nothing to add
 * @param finding a sentence on how sure that is, or on why there is nothing. It may quote the API.
 */
public record Proposal(Optional<Endpoint> endpoint, String finding) {
    static Proposal of(Endpoint endpoint, String finding) {
        return new Proposal(Optional.of(endpoint), finding);
    }

    static Proposal none(String finding) {
        return new Proposal(Optional.empty(), finding);
    }
}
