package dev.sluice.odata.fetch;

import static java.util.stream.Collectors.joining;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.query.SelectPlan;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Set;

/** Why a plan's requests did not bring all the rows, and so what the next plan must do differently. */
public sealed interface Setback {
    int NOT_FOUND = 404;

    /** The service answered with an error status. */
    record Refused(RefusalException cause) implements Setback {}

    /** The first rows lacked properties, which the service may send if it is asked for them by name. */
    record Lacking(SelectPlan.Withheld properties) implements Setback {}

    /** The reply to {@code $top} is not the whole answer, which lies among the rows that pass these filters too. */
    record BeyondTop(List<Filter> bounds) implements Setback {}

    /** The service could not be read in slices after all. The rows that were given out until then stand. */
    record Unsliceable(String why) implements Setback {}

    /** The plan's way of paging does not work here. */
    record PagingRefused() implements Setback {}

    /** The service has dropped the snapshot that the pages came from. The rows that were given out stand. */
    record SnapshotLost(RefusalException cause) implements Setback {}

    /** The service loses rows by these filters. No row that passes them has been given out. */
    record Misread(List<Filter> filters) implements Setback {}

    default boolean isNotFound() {
        return this instanceof Refused refused && refused.cause().status() == NOT_FOUND;
    }

    /** The error for a setback that no plan got round. */
    default SluiceException asFailure() {
        return this instanceof Refused refused
                ? refused.cause()
                : new SluiceException(
                        ErrorCode.BAD_REPLY,
                        "The service leaves properties out of expanded rows. Set supportsExpand=false.");
    }

    /** Columns as a message lists them. */
    static String names(List<Column> columns) {
        return columns.stream().map(Column::name).collect(joining(", "));
    }

    /** Whether a service may be objecting to a request's options, so that a plainer one could succeed. */
    static boolean objectsToOptions(RefusalException refusal) {
        return Set.of(400, 414, 500, 501).contains(refusal.status());
    }
}
