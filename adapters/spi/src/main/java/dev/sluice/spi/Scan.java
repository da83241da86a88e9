package dev.sluice.spi;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A table's answer to a {@link ScanRequest}: what it will send, and the way to send it. */
public interface Scan {
    /** What becomes of one of the request's filters. */
    Verdict verdict(Filter filter);

    /** What becomes of the request's limit. The planner applies it again whatever the answer. */
    default Verdict limitVerdict() {
        return Verdict.declined("the source cannot limit rows");
    }

    /** For EXPLAIN: the first request of each part of the scan, as it would be sent but with no secret in it. */
    List<String> requests();

    /** For EXPLAIN: whatever else the source does for this scan, each in a few words. */
    default List<String> notes() {
        return List.of();
    }

    RowStream open(Execution execution);

    /**
     * A cheaper way to learn how many rows pass the request's filters, if there is one. It is used only when each filter
     * is {@linkplain Verdict#exact() exact}.
     */
    default Optional<Count> count() {
        return Optional.empty();
    }

    /** The source's own count of rows. */
    interface Count {
        /** For EXPLAIN: the request, with no secret in it. */
        String request();

        /** The count, or empty if the source gave none that can be believed. The planner then counts rows itself. */
        OptionalLong fetch(Execution execution);
    }
}
