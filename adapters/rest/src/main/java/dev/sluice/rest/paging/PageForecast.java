package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RequestSlot;
import java.util.OptionalLong;

/**
 * The positions that will be asked for after the current one, under a scheme that counts, if each page is whole and no row moves.
 *
 * @param next the position after the current one
 * @param step from each position to the next
 * @param rows how many will have come by the end of the current page
 * @param pageRows how many each further page brings
 * @param total how many the API says that there are
 */
record PageForecast(RequestSlot slot, long next, long step, long rows, long pageRows, OptionalLong total) {
    /** Whether a total tells where the pages end. One that has been passed was only a cap. */
    boolean knowsEnd() {
        return total.orElse(-1) > rows - pageRows;
    }

    /** How many further pages hold any of the first {@code wanted} rows. */
    long pagesWithin(long wanted) {
        long left = Math.min(wanted, knowsEnd() ? total.getAsLong() : Long.MAX_VALUE) - rows;
        return left <= 0 ? 0 : (left - 1) / pageRows + 1;
    }

    /** The request that is this many pages after the current one. */
    PageRequest after(PageRequest current, int pages) {
        return current.with(slot, JsonNodes.FACTORY.numberNode(next + (pages - 1) * step));
    }
}
