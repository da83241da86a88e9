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
    private boolean linked;

    /** Whether these are the rows that the service sent. Not so if it sent only a link, or too much to hold. */
    public boolean isUsable() {
        return sent && bytes <= PayloadReader.CHUNK_BYTES;
    }

    /** Whether the service linked to more of them. */
    public boolean isLinked() {
        return linked;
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

    void continueAt(@Nullable NextLink link) {
        linked |= link != null;
    }
}
