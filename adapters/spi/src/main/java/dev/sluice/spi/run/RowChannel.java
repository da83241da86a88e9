package dev.sluice.spi.run;

import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries rows from a child task to the thread that reads them, holding a bounded number of bytes. The producer waits
 * while the channel is full or the memory pool is empty. Its failure reaches the reader after the rows that came before
 * it, just as if there were no channel. Closing the channel stops the producer.
 */
public final class RowChannel implements RowStream {
    /** The producer's end. A call blocks while there is no room, and throws once the rows are no longer wanted. */
    public interface Sender {
        /** Hands over a list that the caller no longer touches. Several threads may call this at once. */
        void send(List<@Nullable Object[]> rows);
    }

    private static final int MAX_BATCH_BYTES = 512 * 1024;

    /** How long a reader with nothing to do lets a batch fill, before it takes the rows that are there. */
    private static final int LINGER_MILLIS = 10;

    private static final class WaitingRows {
        final List<@Nullable Object[]> rows;
        long bytes;
        boolean counted;
        boolean taken;

        WaitingRows(List<@Nullable Object[]> rows) {
            this.rows = rows;
        }
    }

    private final Execution execution;
    private final long capacity;
    private final long batchBytes;
    private final MemoryReservation memory;
    private final Queue<WaitingRows> ready = new ArrayDeque<>();
    private final ChildTask<Boolean> producer;
    private final boolean interrupts;
    private WaitingRows filling = new WaitingRows(new ArrayList<>());
    private boolean ended;

    /** Only the reader touches this. */
    private Iterator<@Nullable Object[]> current = Collections.emptyIterator();

    private RowChannel(Execution parent, long capacity, boolean interrupts, BiConsumer<Execution, RowChannel> work) {
        this.execution = parent.child();
        this.capacity = capacity;
        this.batchBytes = Math.min(capacity / 2, MAX_BATCH_BYTES);
        this.interrupts = interrupts;
        this.memory = execution.reserve("read");
        execution.onStop(this::wake);
        this.producer = execution.fork(task -> {
            try {
                work.accept(task, this);
                return true;
            } finally {
                end();
            }
        });
    }

    /**
     * Starts a producer that sends lists of rows, such as pages.
     *
     * @param capacity the bytes that may wait for the reader. With 0, each send waits until its rows are taken.
     */
    public static RowChannel open(Execution execution, long capacity, BiConsumer<Execution, Sender> producer) {
        return new RowChannel(execution, capacity, false, (task, channel) -> producer.accept(task, channel::send));
    }

    /** Opens a stream in a child task, reads up to {@code capacity} bytes of it ahead of the reader, and closes it. */
    public static RowChannel readAhead(Execution execution, long capacity, Function<Execution, RowStream> opener) {
        return new RowChannel(execution, capacity, false, (task, channel) -> channel.copy(opener.apply(task)));
    }

    /**
     * Takes over a stream that is already open, reads it ahead and closes it. Such a stream does not listen to the child
     * task, so closing the channel interrupts its thread.
     */
    public static RowChannel takeOver(Execution execution, long capacity, RowStream rows) {
        return new RowChannel(execution, capacity, true, (task, channel) -> channel.copy(rows));
    }

    private void copy(RowStream source) {
        try (source) {
            execution.checkRunning();
            for (@Nullable Object[] row = source.next(); row != null; row = source.next()) {
                add(row, RowSize.of(row));
            }
        }
    }

    private synchronized void add(@Nullable Object[] row, long bytes) {
        execution.checkRunning();
        WaitingRows batch = filling;
        batch.rows.add(row);
        batch.bytes += bytes;
        if (batch.bytes >= batchBytes) {
            offer(takeFilling());
        }
    }

    private void send(List<@Nullable Object[]> rows) {
        WaitingRows batch = new WaitingRows(rows);
        if (capacity > 0) {
            rows.forEach(row -> batch.bytes += RowSize.of(row));
        }
        if (!rows.isEmpty()) {
            offer(batch);
        }
        execution.checkRunning();
    }

    /** A batch that does not fit is still shown to the reader, and its sender waits, so no size of row can jam the channel. */
    private synchronized void offer(WaitingRows batch) {
        ready.add(batch);
        notifyAll();
        while (!batch.taken && !batch.counted) {
            execution.checkRunning();
            if (capacity > 0 && memory.used() + batch.bytes <= capacity && memory.tryGrow(batch.bytes)) {
                batch.counted = true;
            } else {
                await(0);
            }
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        if (!current.hasNext()) {
            WaitingRows batch = take();
            if (batch == null) {
                producer.join();
                return null;
            }
            current = batch.rows.iterator();
        }
        return current.next();
    }

    private synchronized @Nullable WaitingRows take() {
        execution.checkRunning();
        while (ready.isEmpty() && !ended) {
            await(capacity == 0 ? 0 : LINGER_MILLIS);
            execution.checkRunning();
            if (!filling.rows.isEmpty()) {
                break;
            }
        }
        WaitingRows batch = ready.poll();
        if (batch == null) {
            return filling.rows.isEmpty() ? null : takeFilling();
        }
        batch.taken = true;
        memory.shrink(batch.counted ? batch.bytes : 0);
        notifyAll();
        return batch;
    }

    private synchronized WaitingRows takeFilling() {
        WaitingRows batch = filling;
        filling = new WaitingRows(new ArrayList<>());
        return batch;
    }

    private synchronized void end() {
        ended = true;
        notifyAll();
    }

    private synchronized void wake() {
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private synchronized void await(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException e) {
            throw Execution.interrupted(e);
        }
    }

    @Override
    public void close() {
        execution.close();
        if (interrupts) {
            producer.interrupt();
        }
        producer.close();
    }
}
