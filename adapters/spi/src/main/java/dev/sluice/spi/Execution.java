package dev.sluice.spi;

import dev.sluice.spi.run.ChildTask;
import dev.sluice.spi.run.Deadline;
import dev.sluice.spi.run.MemoryPool;
import dev.sluice.spi.run.MemoryReservation;
import dev.sluice.spi.text.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run of one statement. It owns the way that the statement is stopped, its deadline, its memory, the tasks that run
 * beside the caller, and the way that it reports. Safe for many threads.
 *
 * <p>Code that blocks must either use {@link #sleep} or give {@link #onStop} a way to unblock it.
 */
public final class Execution {
    /** Receives an execution's reports, on any thread. */
    public interface Listener {
        default void warning(String message) {}

        default void request(RequestRecord request) {}

        /** This many more rows have come from a source. */
        default void rowsRead(long rows) {}

        /** The statement is about to do nothing for a while, or at most that long. */
        default void waiting(Duration duration, String reason) {}

        /** This many more bytes of rows have gone to disk, for lack of memory. */
        default void spilled(long bytes) {}

        /** A table has been loaded. */
        default void loaded(LoadReport report) {}

        /** A load of a whole source has dealt with this many of its tables. */
        default void tablesDone(int done, int total) {}
    }

    /** Undoes an {@link #onStop}. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /**
     * What a source may need to know of the load that is reading it. A source that cannot reach all of its history uses
     * this to refuse a load that would leave a gap.
     *
     * @param previousStart when the load began that this incremental one resumes from. All that the source had by then,
     *     from the bound upwards, is in the table.
     * @param cursorBound an incremental load's bound, if no row that it has ever loaded had a NULL cursor. The load asks
     *     for {@code cursor >= bound OR cursor IS NULL}, and a source that cannot ask for NULLs may then send just the bound.
     * @param earlierRecords from the {@link #RECORD_COLUMN} of a table that is merged into, some records that filled the
     *     columns which the query lacks. A source that infers its columns learns from these too, so that a field which no
     *     row has today is set to NULL.
     */
    public record Load(Optional<Instant> previousStart, Optional<Object> cursorBound, List<String> earlierRecords) {
        /** The JSON column in which a source that infers its columns gives each whole record. */
        public static final String RECORD_COLUMN = "_record";
    }

    private final Listener listener;
    private final MemoryPool memory;
    private final Instant start;
    private final Map<String, String> statedValues;
    private final AtomicReference<@Nullable Load> load;
    private final Execution statement;
    private final Map<Object, Registration> shared;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Queue<Runnable> stopActions = new ConcurrentLinkedQueue<>();
    private volatile @Nullable SluiceException stopReason;

    public Execution(Listener listener) {
        this(listener, MemoryPool.SHARED);
    }

    public Execution(Listener listener, MemoryPool memory) {
        this(listener, memory, Instant.now());
    }

    private Execution(Listener listener, MemoryPool memory, Instant start) {
        this.listener = listener;
        this.memory = memory;
        this.start = start;
        this.statedValues = new ConcurrentHashMap<>();
        this.load = new AtomicReference<>();
        this.statement = this;
        this.shared = new ConcurrentHashMap<>();
    }

    private Execution(Execution parent, Listener listener) {
        this.listener = listener;
        this.memory = parent.memory;
        this.start = parent.start;
        this.statedValues = parent.statedValues;
        this.load = parent.load;
        this.statement = parent.statement;
        this.shared = parent.shared;
    }

    /** An execution that reports to nobody and that nobody else can stop, for cleaning up after one that was stopped. */
    public static Execution detached() {
        return new Execution(new Listener() {});
    }

    public Listener listener() {
        return listener;
    }

    public Instant start() {
        return start;
    }

    /** Notes that the statement compares a column of this name with this value. The first value stands. */
    public void stateValue(String column, String text) {
        statedValues.putIfAbsent(Names.fold(column), text);
    }

    /**
     * A value that the statement's text gives some column of this name. It is known before any table is, for a source
     * that must call with its inputs to learn a table's columns. It is only a hint, and never a filter.
     */
    public Optional<String> statedValue(String column) {
        return Optional.ofNullable(statedValues.get(Names.fold(column)));
    }

    /** Present if the rows are going into a warehouse. */
    public Optional<Load> load() {
        return Optional.ofNullable(load.get());
    }

    /** The loader calls this before it opens its query. */
    public void beginLoad(Load load) {
        this.load.set(load);
    }

    /**
     * A part of the same statement that stops when this does, for the same reason, and can also be stopped by itself.
     * Whoever makes one closes it.
     */
    public Execution child() {
        return child(listener);
    }

    /** A {@link #child()} that reports to another listener. */
    public Execution child(Listener own) {
        return adopt(new Execution(this, own));
    }

    /**
     * A {@link #child()} that is a statement of its own, with its own load and its own {@link #shared} things, as each
     * table of a whole source is.
     */
    public Execution innerStatement() {
        return adopt(new Execution(listener, memory, start));
    }

    private Execution adopt(Execution child) {
        Registration link = onStop(() -> child.stop(Objects.requireNonNull(stopReason)));
        child.onStop(link::close);
        return child;
    }

    /** Starts work on another thread, and gives it a {@link #child} of this execution. */
    public <T> ChildTask<T> fork(Function<Execution, T> work) {
        return ChildTask.start(this, work);
    }

    /**
     * Something that all parts of the statement share until its rows end, such as a database's snapshot. The first call with
     * a key makes it, from the whole statement's execution.
     */
    public <T extends Registration> T shared(Object key, Class<T> type, Function<Execution, T> maker) {
        return type.cast(shared.computeIfAbsent(key, any -> maker.apply(statement)));
    }

    public boolean sharesAnything() {
        return !shared.isEmpty();
    }

    /** Closes what is {@link #shared}, once the statement has no more rows to read. */
    public void releaseShared() {
        shared.keySet().forEach(key -> Optional.ofNullable(shared.remove(key)).ifPresent(Registration::close));
    }

    public MemoryPool memory() {
        return memory;
    }

    /** Opens an empty reservation of memory, for a purpose such as "sort". */
    public MemoryReservation reserve(String purpose) {
        return new MemoryReservation(this, purpose);
    }

    /** Sets a timeout, which counts only the time during which {@code working} is true. */
    public Registration stopAfter(int seconds, BooleanSupplier working) {
        return Deadline.start(this, seconds, working);
    }

    /** Stops whatever still runs under this execution, and gives back its memory. */
    public void close() {
        stop(new SluiceException(ErrorCode.CANCELLED, "The rows are no longer wanted."));
    }

    /** Stops the statement, for a cancel or a timeout. The first reason stands. */
    public void stop(SluiceException reason) {
        synchronized (this) {
            if (stopReason != null) {
                return;
            }
            stopReason = reason;
        }
        stopped.countDown();
        stopActions.forEach(this::runOnce);
    }

    /** Throws the reason if the statement was stopped. Call it first when handling a failure that a stop could cause. */
    public void checkRunning() {
        SluiceException reason = stopReason;
        if (reason != null) {
            throw new SluiceException(reason.code(), reason.getMessage());
        }
    }

    /** Runs a quick action, such as aborting a call, when the statement is stopped; at once if it already is. */
    public Registration onStop(Runnable action) {
        stopActions.add(action);
        if (stopReason != null) {
            runOnce(action);
        }
        return () -> stopActions.remove(action);
    }

    private void runOnce(Runnable action) {
        if (stopActions.remove(action)) {
            action.run();
        }
    }

    /**
     * Waits where the user can see it, and throws as soon as the statement is stopped.
     *
     * @param reason a few words, such as "rate limit"
     */
    public void sleep(Duration duration, String reason) {
        listener.waiting(duration, reason);
        try {
            if (stopped.await(duration.toMillis(), TimeUnit.MILLISECONDS)) {
                checkRunning();
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** The failure to throw when a wait is interrupted. The thread stays marked as interrupted. */
    public static SluiceException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new SluiceException(ErrorCode.CANCELLED, "The statement's thread was interrupted.", cause);
    }
}
