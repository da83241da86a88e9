package dev.sluice.rest;

import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.RowChannel;
import dev.sluice.spi.run.RowSize;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of several calls, in order. While one is being read, the next few may be started beside it. */
final class CallSequence implements RowStream {
    private static final long BYTES_OF_A_LATER_CALL = 128 << 10;

    /** An API may charge for each page, so a call is read ahead only once this many of its rows have been used. */
    private static final int ROWS_ON_DEMAND = 10_000;

    private static final long ROWS_AHEAD = 2_000;
    private static final long MAX_BYTES_AHEAD = 2 << 20;

    private final Iterator<Function<Execution, RowStream>> calls;
    private final int callsAhead;
    private final boolean readsAhead;
    private final Execution execution;
    private final Deque<RowStream> started = new ArrayDeque<>();
    private long givenOnDemand;

    CallSequence(Iterator<Function<Execution, RowStream>> calls, int callsAhead, boolean bulk, Execution statement) {
        this.calls = calls;
        this.callsAhead = callsAhead;
        this.readsAhead = bulk && callsAhead > 0;
        this.execution = statement.child();
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (true) {
            while (started.size() <= callsAhead && calls.hasNext()) {
                started.add(
                        started.isEmpty()
                                ? calls.next().apply(execution)
                                : RowChannel.readAhead(execution, BYTES_OF_A_LATER_CALL, calls.next()));
            }
            RowStream current = started.peek();
            if (current == null) {
                return null;
            }
            @Nullable Object[] row = current.next();
            if (row == null) {
                started.remove().close();
                continue;
            }
            if (readsAhead && !(current instanceof RowChannel) && ++givenOnDemand == ROWS_ON_DEMAND) {
                long bytes = Math.min(ROWS_AHEAD * RowSize.of(row), MAX_BYTES_AHEAD);
                started.remove();
                started.addFirst(RowChannel.takeOver(execution, bytes, current));
            }
            return row;
        }
    }

    @Override
    public void close() {
        RowStream current = started.peek();
        if (current != null && !(current instanceof RowChannel)) {
            // Closed first, so that its open request is not recorded as cancelled.
            started.remove().close();
        }
        execution.close();
        started.forEach(RowStream::close);
    }
}
