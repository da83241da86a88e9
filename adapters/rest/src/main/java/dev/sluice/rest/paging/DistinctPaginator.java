package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.Optional;

/**
 * Follows links or cursors, and lets no record with an id come on two pages. With a key in the profile it is dropped.
 * Without one it could be a row of its own, so the scan fails. Only whole records are compared, which costs no parsing.
 */
final class DistinctPaginator implements Paginator {
    private final Paginator paginator;
    private final RecentRecords keys;
    private final RecentHashes earlier = new RecentHashes();
    private RecentHashes onThisPage = new RecentHashes();
    private boolean started;
    private boolean distinct;
    private boolean again;

    DistinctPaginator(Paginator paginator, Endpoint endpoint) {
        this.paginator = paginator;
        this.keys = new RecentRecords(endpoint);
    }

    @Override
    public boolean accept(RecordText record) {
        if (!paginator.accept(record)) {
            return false;
        }
        if (!started) {
            started = true;
            keys.identify(record);
            distinct = keys.isKeyed();
        }
        long checksum = record.checksum();
        distinct = distinct && onThisPage.add(checksum);
        boolean known = distinct && !earlier.add(checksum);
        again |= known && !keys.isKeyWritten();
        return !(known && keys.isKeyWritten());
    }

    @Override
    public boolean overlaps() {
        return paginator.overlaps();
    }

    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        Optional<PageRequest> next = paginator.next(page);
        if (again && distinct && !page.repeat()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "A record of an earlier page came again, so rows moved or the pages overlap. Give the endpoint a key, to"
                            + " have such a record dropped.");
        }
        again = false;
        onThisPage = new RecentHashes();
        return next;
    }
}
