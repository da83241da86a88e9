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
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole result, which can be read many times. All but its last rows are in a temporary file, which goes when the spool
 * is collected or the process ends.
 */
public final class RowSpool {
    private static final int BATCH_BYTES = 1 << 20;

    private record Batch(long position, int length) {}

    private final TemporaryFile file = new TemporaryFile();
    private final List<Batch> written = new ArrayList<>();
    private final RowPacker last = new RowPacker(OtherValues.NONE);
    private long size;

    public void addAll(RowStream rows) {
        for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
            add(row);
        }
    }

    public void add(@Nullable Object[] row) {
        if (last.size() > BATCH_BYTES) {
            try {
                written.add(new Batch(file.append(last.bytes(), last.size()), last.size()));
            } catch (IOException e) {
                throw failure(e);
            }
            last.clear();
        }
        last.writeRow(row);
        size++;
    }

    public long size() {
        return size;
    }

    public RowStream rows() {
        return new RowStream() {
            private RowUnpacker batch = new RowUnpacker(new byte[0], OtherValues.NONE);
            private int next;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (!batch.hasMore() && next <= written.size()) {
                    batch = new RowUnpacker(read(next++), OtherValues.NONE);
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
