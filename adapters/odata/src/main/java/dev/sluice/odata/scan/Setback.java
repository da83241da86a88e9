package dev.sluice.odata.scan;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.query.SelectPlan;
import dev.sluice.spi.Filter;
import java.util.List;

/** Why a plan's requests did not bring all the rows, and so what the next plan must do differently. */
sealed interface Setback {
    /** The service answered with an error status. */
    record Refused(RefusalException cause) implements Setback {}

    /** The first rows lacked properties, which the service may send if it is asked for them by name. */
    record Lacking(SelectPlan.Withheld properties) implements Setback {}

    /** The reply to {@code $top} is not the whole answer, which lies among the rows that pass these filters too. */
    record BeyondTop(List<Filter> bounds) implements Setback {}

    /** The service could not be read in slices after all. The rows that were given out until then stand. */
    record Unsliceable(String why) implements Setback {}

    /** Whether a service may be objecting to a request's options, so that a plainer one could succeed. */
    static boolean objectsToOptions(RefusalException refusal) {
        return refusal.status() == 400 || refusal.status() == 414 || refusal.status() == 501;
    }
}
