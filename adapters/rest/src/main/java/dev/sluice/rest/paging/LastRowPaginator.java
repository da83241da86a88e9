package dev.sluice.rest.paging;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Follows a cursor that is a field of the last record. Many APIs take such a cursor as inclusive, and so start a page
 * with the records that ended the one before.
 */
final class LastRowPaginator implements Paginator {
    private final Paging.RowCursor scheme;
    private final Optional<Paging.Size> size;

    /** The checksums of the latest records, which all have the latest value. */
    private final Set<Long> latest = new HashSet<>();

    private JsonNode value = JsonNodes.FACTORY.missingNode();
    private boolean overlapping;
    private long largestPage;

    LastRowPaginator(Paging.RowCursor scheme, Optional<Paging.Size> size) {
        this.scheme = scheme;
        this.size = size;
    }

    @Override
    public boolean accept(RecordText record) {
        JsonNode own = record.at(scheme.field());
        if (!own.equals(value)) {
            overlapping = false;
            value = own;
            latest.clear();
        }
        return latest.add(record.checksum()) || !overlapping;
    }

    @Override
    public boolean overlaps() {
        return true;
    }

    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        if (page.claims().saysLast()) {
            return Optional.empty();
        }
        long fresh = page.fresh();
        long records = page.reply().records();
        long fullPage = size.map(asked -> (long) asked.rows()).orElse(largestPage);
        if (fresh == 0 && !page.repeat() && records > 1 && records >= fullPage) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "A whole page of records have the same " + scheme.field() + ", so paging cannot get past them."
                            + " Ask for larger pages, or page by a field that is unique.");
        }
        if (fresh > 0 && !JsonNodes.isSet(value)) {
            throw EndpointPages.failure("The page's last record has nothing at " + scheme.field() + ".");
        }
        largestPage = Math.max(largestPage, fresh);
        overlapping = true;
        return fresh == 0 && !page.repeat()
                ? Optional.empty()
                : Optional.of(page.request().with(scheme.slot(), value));
    }
}
