package dev.sluice.odata.scan;

import dev.sluice.odata.fetch.ServiceMemory;
import dev.sluice.odata.payload.ExpandedRows;
import dev.sluice.odata.payload.NextLink;
import dev.sluice.odata.vendor.ODataVendor;
import java.util.function.BooleanSupplier;

/** Judges whether the children that came with a parent are all of them, over one scan. Safe for many threads. */
final class ExpansionCheck {
    /** So many parents with exactly the most children, and none with one more, show that the number is no cap. */
    private static final int MAX_PROBES = 3;

    /** From here up, even one parent with the most children is checked. Below, only several that have as many are. */
    private static final int LIKELY_CAP = 20;

    private final ODataVendor vendor;
    private int most;
    private int parentsWithMost;
    private int probes;
    private boolean capped;

    ExpansionCheck(ODataVendor vendor) {
        this.vendor = vendor;
    }

    /** Sees each parent of a page before any of them is judged. */
    synchronized void note(ExpandedRows children) {
        if (children.size() > most) {
            most = children.size();
            parentsWithMost = 0;
            probes = 0;
            capped = false;
        }
        parentsWithMost += children.size() == most ? 1 : 0;
    }

    /** @param hasMore asks the service whether this parent has more children than came */
    synchronized boolean isWhole(ExpandedRows children, BooleanSupplier hasMore) {
        int size = children.size();
        NextLink link = children.next();
        if (!children.isUsable()) {
            return false;
        }
        if (link != null) {
            // Some versions send only the link, so an empty list is believed only once another parent has had children.
            return size < vendor.wholeExpansionBelow()
                    && most > 0
                    && !link.href().contains("skiptoken");
        }
        if (ServiceMemory.isRound(size)) {
            return false;
        }
        boolean suspect = size == most && size >= (parentsWithMost > 1 ? ServiceMemory.LEAST_CAP : LIKELY_CAP);
        if (suspect && !capped && probes++ < MAX_PROBES) {
            capped = hasMore.getAsBoolean();
        }
        return !(suspect && capped);
    }
}
