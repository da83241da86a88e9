package dev.sluice.spi.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RowChannelTest {
    private static final long ROW = RowSize.of(new Object[] {0});
    private static final Duration FOR_EVER = Duration.ofDays(1);

    private final MemoryPool pool = new MemoryPool(100_000);
    private final Execution execution = new Execution(new Execution.Listener() {}, pool);

    private static final class Source implements RowStream {
        final AtomicInteger read = new AtomicInteger();
        final CompletableFuture<Thread> thread = new CompletableFuture<>();
        final IntFunction<Object> values;
        volatile boolean closed;

        Source(IntFunction<Object> values) {
            this.values = values;
        }

        @Override
        public Object[] next() {
            thread.complete(Thread.currentThread());
            Object value = values.apply(read.getAndIncrement());
            return value == null ? null : new Object[] {value};
        }

        @Override
        public void close() {
            closed = true;
        }

        void awaitBlocked() {
            while (thread.join().getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    @AfterEach
    void noMemoryIsLeftReserved() {
        assertThat(pool.reserved()).isZero();
    }

    private static List<Object> drain(RowStream rows, List<Object> values) {
        try (rows) {
            for (Object[] row = rows.next(); row != null; row = rows.next()) {
                values.add(row[0]);
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 1_000, 50_000, 10_000_000})
    void everyRowComesInOrderWhateverTheCapacity(long capacity) {
        Source source = new Source(i -> i < 5_000 ? i : null);
        assertThat(drain(RowChannel.readAhead(execution, capacity, task -> source), new ArrayList<>()))
                .isEqualTo(IntStream.range(0, 5_000).boxed().toList());
        assertThat(source.closed).isTrue();
    }

    @ParameterizedTest
    @ValueSource(longs = {10_000, 100_000_000})
    void theProducerWaitsWhenTheChannelOrThePoolIsFull(long capacity) {
        Source source = new Source(i -> i);
        try (RowChannel channel = RowChannel.readAhead(execution, capacity, task -> source)) {
            source.awaitBlocked();
            assertThat(source.read.get() * ROW).isBetween(5_000L, Math.min(2 * capacity, 600_000));
            assertThat(channel.next()).containsExactly(0);
        }
        assertThat(source.closed).isTrue();
    }

    @Test
    void aFailureComesAfterTheRowsBeforeIt() {
        RuntimeException failure = new IllegalStateException();
        List<Object> values = new ArrayList<>();
        Source source = new Source(i -> {
            if (i == 3) {
                throw failure;
            }
            return i;
        });
        assertThatThrownBy(() -> drain(RowChannel.takeOver(execution, 50_000, source), values))
                .isSameAs(failure);
        assertThat(values).containsExactly(0, 1, 2);
    }

    @Test
    void rowsAreNotHeldBackByAStalledSourceAndClosingWakesIt() {
        Source source = new Source(i -> {
            if (i == 1) {
                execution.sleep(FOR_EVER, "test");
            }
            return i;
        });
        try (RowChannel channel = RowChannel.takeOver(execution, 50_000, source)) {
            assertThat(channel.next()).containsExactly(0);
        }
        assertThat(source.closed).isTrue();
    }

    @Test
    void severalTasksSendIntoOneChannel() {
        RowChannel channel = RowChannel.open(
                execution,
                0,
                (task, sender) -> IntStream.range(0, 4)
                        .mapToObj(part -> task.fork(child -> {
                            IntStream.range(0, 250)
                                    .forEach(i -> sender.send(List.<Object[]>of(new Object[] {4 * i + part})));
                            return true;
                        }))
                        .toList()
                        .forEach(ChildTask::join));
        assertThat(drain(channel, new ArrayList<>()).stream().sorted().toList())
                .isEqualTo(IntStream.range(0, 1_000).boxed().toList());
    }

    @Test
    void aTimeoutReachesTheReaderAndEveryTaskBelow() {
        CompletableFuture<ChildTask<Boolean>> grandchild = new CompletableFuture<>();
        try (RowChannel channel = RowChannel.open(execution, 0, (task, sender) -> {
            grandchild.complete(task.fork(child -> {
                child.sleep(FOR_EVER, "test");
                return true;
            }));
            execution.stop(new SluiceException(ErrorCode.TIMEOUT, "Too late."));
        })) {
            assertThatThrownBy(channel::next).hasMessage("Too late.");
            assertThatThrownBy(grandchild.join()::join).hasMessage("Too late.");
        }
    }

    @Test
    void aClosedChannelNeverPassesForAWholeOneAndLeavesTheStatementRunning() {
        RowChannel channel = RowChannel.readAhead(execution, 1_000, task -> new Source(i -> i));
        channel.close();
        assertThatThrownBy(channel::next).isInstanceOf(SluiceException.class);
        execution.checkRunning();
    }
}
