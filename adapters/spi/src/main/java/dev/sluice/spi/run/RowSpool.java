package dev.sluice.spi.run;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole result, which can be read many times. All but its last rows are in a temporary file, which goes when the spool
 * is collected or the process ends.
 */
public final class RowSpool {
    private static final int BATCH_BYTES = 1 << 20;

    private final List<Long> batchStarts = new ArrayList<>();
    private final List<@Nullable Object[]> last = new ArrayList<>();
    private @Nullable FileChannel file;
    private long size;
    private long bytes;

    public void addAll(RowStream rows) {
        for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
            add(row);
        }
    }

    public void add(@Nullable Object[] row) {
        if (bytes > BATCH_BYTES) {
            writeBatch();
            bytes = 0;
        }
        last.add(row);
        bytes += RowSize.of(row);
        size++;
    }

    public long size() {
        return size;
    }

    public RowStream rows() {
        return new RowStream() {
            private Iterator<@Nullable Object[]> batch = Collections.emptyIterator();
            private int next;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (!batch.hasNext() && next <= batchStarts.size()) {
                    batch = (next < batchStarts.size() ? readBatch(batchStarts.get(next)) : last).iterator();
                    next++;
                }
                return batch.hasNext() ? batch.next() : null;
            }

            @Override
            public void close() {}
        };
    }

    private void writeBatch() {
        try {
            batchStarts.add(file().position());
            ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(file())));
            out.writeObject(last.toArray(new Object[0][]));
            out.flush();
            last.clear();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private synchronized List<@Nullable Object[]> readBatch(long start) {
        try {
            ObjectInputStream in =
                    new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(file().position(start))));
            return Arrays.<@Nullable Object[]>asList((@Nullable Object[][]) in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw failure(e);
        }
    }

    private FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(Files.createTempFile("sluice", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
        }
        return file;
    }

    private static SluiceException failure(Exception e) {
        return new SluiceException(ErrorCode.IO, "Cannot keep the result in a temporary file (" + e + ").", e);
    }
}
