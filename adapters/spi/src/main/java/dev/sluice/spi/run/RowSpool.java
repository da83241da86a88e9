package dev.sluice.spi.run;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.disk.OtherValues;
import dev.sluice.spi.disk.RowPacker;
import dev.sluice.spi.disk.RowUnpacker;
import dev.sluice.spi.disk.TemporaryFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A whole result, which can be read many times. All but its last rows are in a temporary file, which goes when the spool
 * is closed or collected, or the process ends.
 */
public final class RowSpool {
    private static final int BATCH_BYTES = 1 << 20;

    private record SpooledBatch(long position, int length) {}

    private final TemporaryFile file = new TemporaryFile();
    private final List<SpooledBatch> written = new ArrayList<>();

    /** For each batch that is written, how many rows there are in it and those before it. */
    private final List<Long> ends = new ArrayList<>();

    private final OtherValues others;
    private final int batchBytes;
    private final RowPacker last;
    private long size;
    private long bytesOnDisk;

    /** The batch that {@link #row} read last, and the index of its first row. */
    private List<@Nullable Object[]> recent = List.of();

    private long recentStart;

    public RowSpool() {
        this(OtherValues.NONE, BATCH_BYTES);
    }

    /** A spool that writes its rows whenever it has this many bytes of them. */
    public RowSpool(OtherValues others, int batchBytes) {
        this.others = others;
        this.batchBytes = batchBytes;
        this.last = new RowPacker(others);
    }

    public void addAll(RowStream rows) {
        for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
            add(row);
        }
    }

    public void add(@Nullable Object[] row) {
        if (last.size() > batchBytes) {
            try {
                written.add(new SpooledBatch(file.append(last.bytes(), last.size()), last.size()));
            } catch (IOException e) {
                throw failure(e);
            }
            ends.add(size);
            bytesOnDisk += last.size();
            last.clear();
        }
        last.writeRow(row);
        size++;
    }

    public long size() {
        return size;
    }

    public long bytesOnDisk() {
        return bytesOnDisk;
    }

    /** The row of an index from 0. One that is near the last asked for costs no read. */
    public @Nullable Object[] row(long index) {
        Objects.checkIndex(index, size);
        if (index < recentStart || index >= recentStart + recent.size()) {
            int found = Collections.binarySearch(ends, index + 1);
            int batch = found < 0 ? -found - 1 : found;
            RowUnpacker rows = new RowUnpacker(read(batch), others);
            recentStart = batch == 0 ? 0 : ends.get(batch - 1);
            recent = new ArrayList<>();
            while (rows.hasMore()) {
                recent.add(rows.readRow());
            }
        }
        return recent.get((int) (index - recentStart));
    }

    public void close() {
        file.close();
    }

    public RowStream rows() {
        return new RowStream() {
            private RowUnpacker batch = new RowUnpacker(new byte[0], others);
            private int next;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (!batch.hasMore() && next <= written.size()) {
                    batch = new RowUnpacker(read(next++), others);
                }
                return batch.hasMore() ? batch.readRow() : null;
            }

            @Override
            public void close() {}
        };
    }

    private byte[] read(int batch) {
        try {
            return batch == written.size()
                    ? Arrays.copyOf(last.bytes(), last.size())
                    : file.read(
                            written.get(batch).position(), written.get(batch).length());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static SluiceException failure(IOException e) {
        return new SluiceException(ErrorCode.IO, "Cannot keep the result in a temporary file (" + e + ").", e);
    }
}
