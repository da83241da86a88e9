package dev.sluice.http.paging;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.HashMap;
import java.util.Map;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Watches one chain of pages, and says after each whether to go on. It fails a chain that goes round in a loop, or that
 * ends while rows are still owed. It sends no request, and keeps a few bytes for each page.
 */
public final class PagingGuard {
    /** What a pager does after a page. */
    public enum NextMove {
        /** Ask for the next page. */
        CONTINUE,
        /** The page leads to itself or came again, as some last pages do. Ask once more, to be sure that no other rows come. */
        CONFIRM,
        /** Every row is in. */
        END
    }

    /**
     * How one kind of API pages.
     *
     * @param maxEmptyPages how many empty pages in a row may still be followed by rows
     * @param reusesPositions whether a page with rows may give its own position as the next, as a scroll cursor does
     * @param advice a sentence that ends each error, on what the user can do
     */
    public record Habits(int maxEmptyPages, boolean reusesPositions, String advice) {}

    private static final long UNKNOWN = -1;

    private final Habits habits;
    private final Map<ByteString, Integer> pageByPosition = new HashMap<>();
    private ByteString position;
    private int pages;
    private int lastPageWithRows;
    private long rows;
    private long largestPage;
    private boolean confirming;
    private boolean promised;

    /** The error for a page that came again, in case the next does not. */
    private @Nullable String repeat;

    /** The least total that any page has claimed, since rows may be deleted during the scan. */
    private long total = UNKNOWN;

    /** @param first the first page's position, in the form of {@link PageReport#next} */
    public PagingGuard(String first, Habits habits) {
        this.position = digest(first);
        this.habits = habits;
    }

    /** The number of pages reported so far. */
    public int pages() {
        return pages;
    }

    /** The number of rows reported so far. */
    public long rows() {
        return rows;
    }

    public long largestPage() {
        return largestPage;
    }

    /** Whether the last move was {@link NextMove#CONFIRM}. */
    public boolean isConfirming() {
        return confirming;
    }

    /** Whether the pages gave a total, and that many rows have come. */
    public boolean hasReachedTotal() {
        return total != UNKNOWN && rows >= total;
    }

    /** Takes the report of the next page in the chain. */
    public NextMove after(PageReport page) {
        record(page);
        if (repeat != null) {
            throw failure(repeat);
        }
        if (confirming && page.rows() > 0) {
            throw failure("Page " + (pages - 1) + " repeats its cursor, yet asking again gives other rows. If the API"
                    + " pages so, give the endpoint's paging hasMore or total.");
        }
        NextMove move = confirming || page.saysLast() ? NextMove.END : follow(page);
        if (move == NextMove.END && rows < total) {
            throw failure("The pages ended after " + rows + " rows, but the API says that there are " + total
                    + ". If it caps how far one can page, narrow the query.");
        }
        if (move == NextMove.END && promised && page.rows() == 0 && !hasReachedTotal()) {
            throw failure(
                    "Page " + lastPageWithRows + " says that there are more rows, but page " + pages + " has none.");
        }
        promised = page.rows() > 0 ? page.saysMore() : promised;
        confirming = move == NextMove.CONFIRM;
        return move;
    }

    /**
     * Takes the report of a page whose rows are those of an earlier one, and which the pager has dropped. Some APIs
     * answer any position past the end with the last page. A stale reply looks the same, until the page after it comes.
     */
    public NextMove afterRepeat(int earlier, PageReport page) {
        pages++;
        repeat = "Page " + pages + " repeats page " + earlier + ", so there may be rows that paging does not reach.";
        total = total == UNKNOWN ? page.total().orElse(UNKNOWN) : total;
        if (hasReachedTotal()) {
            return NextMove.END;
        }
        if (earlier != lastPageWithRows || owesRows(page)) {
            throw failure(repeat);
        }
        confirming = !confirming && !page.saysLast() && page.next().isPresent();
        return confirming ? NextMove.CONFIRM : NextMove.END;
    }

    private void record(PageReport page) {
        pageByPosition.put(position, ++pages);
        rows += page.rows();
        largestPage = Math.max(largestPage, page.rows());
        if (page.rows() > 0) {
            lastPageWithRows = pages;
        }
        // A page past the end may count only itself, so its total of 0 must not lower the others'.
        if (page.total().isPresent() && (page.rows() > 0 || total == UNKNOWN)) {
            long claimed = page.total().getAsLong();
            total = total == UNKNOWN ? claimed : Math.min(total, claimed);
        }
    }

    private NextMove follow(PageReport page) {
        if (page.next().isEmpty()) {
            if (page.saysMore()) {
                throw failure("Page " + pages + " says that there are more rows, but not where.");
            }
            return NextMove.END;
        }
        if (pages - lastPageWithRows >= habits.maxEmptyPages()) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    habits.maxEmptyPages() + " pages in a row were empty, with no end in sight. " + habits.advice());
        }
        position = digest(page.next().get());
        Integer earlier = pageByPosition.get(position);
        return earlier == null ? NextMove.CONTINUE : revisit(earlier, page);
    }

    /** Judges a page whose next position has been asked for before. */
    private NextMove revisit(int earlier, PageReport page) {
        boolean toItself = earlier == pages;
        boolean reused = toItself && page.rows() > 0 && habits.reusesPositions();
        if (reused && owesRows(page)) {
            return NextMove.CONTINUE;
        }
        if (hasReachedTotal() || (toItself && page.rows() == 0 && !page.saysMore())) {
            return NextMove.END;
        }
        if (reused) {
            return NextMove.CONFIRM;
        }
        throw failure("Page " + pages + " leads back to page " + earlier
                + ", so paging is in a loop, and there may be rows that it does not reach.");
    }

    private boolean owesRows(PageReport page) {
        return page.saysMore() || rows < total;
    }

    private SluiceException failure(String message) {
        return new SluiceException(ErrorCode.BAD_REPLY, message + " " + habits.advice());
    }

    private static ByteString digest(String position) {
        return ByteString.encodeUtf8(position).sha256();
    }
}
