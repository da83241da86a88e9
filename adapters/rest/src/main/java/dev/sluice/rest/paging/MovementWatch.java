package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fails a scan whose rows move between pages that cannot overlap. An insert then doubles a row and a delete loses one,
 * and all that shows is a changed total or a key that comes again.
 */
final class MovementWatch {
    private final RecentRecords earlier;
    private OptionalLong total;
    private RecentHashes onThisPage = new RecentHashes();
    private boolean again;
    private long rows;
    private RecentRecords.@Nullable Identity pageStart;

    /** The last page that had rows, and its first record. */
    private @Nullable PageRequest lastPage;

    private RecentRecords.@Nullable Identity lastPageStart;

    MovementWatch(RecentRecords earlier, OptionalLong total) {
        this.earlier = earlier;
        this.total = total;
    }

    void note(RecordText text) {
        RecentRecords.Identity record = earlier.identify(text);
        pageStart = pageStart == null ? record : pageStart;
        // An id that the profile does not name as the key may be something else's, so there the whole record must
        // match.
        boolean known =
                earlier.isKeyed() && (earlier.isKeyWritten() ? earlier.knows(record) : earlier.knowsText(record));
        if (earlier.isKeyed() && onThisPage.add(record.key()) && known) {
            again = true;
        } else {
            earlier.add(record);
        }
    }

    void check(FinishedPage page) {
        OptionalLong claimed =
                page.fresh() == 0 ? OptionalLong.empty() : page.claims().total();
        // A total that only shows now was equal to the rows so far.
        total = total.isEmpty() && claimed.isPresent() && rows > 0 ? OptionalLong.of(rows) : total;
        rows += page.fresh();
        if (claimed.isPresent() && total.isPresent() && !claimed.equals(total)) {
            throw moved("The API's total changed from " + total.getAsLong() + " to " + claimed.getAsLong());
        }
        if (again && !page.repeat()) {
            throw moved("A row of an earlier page came again");
        }
        total = claimed.isPresent() ? claimed : total;
        onThisPage = new RecentHashes();
        again = false;
        if (page.fresh() > 0) {
            lastPage = page.request();
            lastPageStart = pageStart;
        }
        pageStart = null;
    }

    /**
     * For pages that were fetched side by side. An insert shows as a repeat only in a later page that was answered after
     * it, and there may have been none. So where no total would show it, the last page must still start as it did.
     *
     * @param firstRecord asks for a page again
     */
    void checkLastPageAgain(Function<PageRequest, Optional<RecordText>> firstRecord) {
        RecentRecords.Identity start = lastPageStart;
        if (total.isEmpty()
                && earlier.isKeyed()
                && lastPage != null
                && start != null
                && firstRecord
                        .apply(lastPage)
                        .filter(record -> earlier.isSame(earlier.identify(record), start))
                        .isEmpty()) {
            throw moved("The last page no longer starts with the same row");
        }
    }

    private static SluiceException moved(String sign) {
        return new SluiceException(
                ErrorCode.BAD_REPLY,
                sign + ", so rows moved between the pages during the scan, and some may be missing or doubled. Run the"
                        + " statement again, or page by a cursor or an offset.");
    }
}
