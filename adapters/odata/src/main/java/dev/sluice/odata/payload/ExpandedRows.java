package dev.sluice.odata.payload;

import dev.sluice.spi.run.RowSize;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one entity's expanded navigation property. */
public final class ExpandedRows extends AbstractList<@Nullable Object[]> {
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private long bytes;
    private boolean sent;
    private long count;
    private @Nullable NextLink next;

    /** Whether the service sent the rows, all that it counted, and few enough to hold. */
    public boolean isUsable() {
        return sent && bytes <= PayloadReader.CHUNK_BYTES && count <= rows.size();
    }

    /** The service's link to more of them, or null. */
    public @Nullable NextLink next() {
        return next;
    }

    @Override
    public @Nullable Object[] get(int index) {
        return rows.get(index);
    }

    @Override
    public int size() {
        return rows.size();
    }

    boolean receive(@Nullable Object[] row) {
        bytes += RowSize.of(row);
        if (bytes <= PayloadReader.CHUNK_BYTES) {
            rows.add(row);
        } else {
            rows.clear();
        }
        return true;
    }

    void markSent() {
        sent = true;
    }

    void note(PageEnd end) {
        count = Math.max(count, end.count());
        next = end.next() == null ? next : end.next();
    }
}
