package dev.sluice.spi.run;

import dev.sluice.spi.Execution;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Work on another thread, under a child of the execution that forked it. It is stopped when that execution is, or when
 * it is closed. Whoever forks a task closes it.
 */
public final class ChildTask<T> implements AutoCloseable {
    private static final int CLOSE_WAIT_SECONDS = 2;
    private static final Executor THREADS = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 2, TimeUnit.SECONDS, new SynchronousQueue<>(), daemons("sluice-task"));

    private final Execution execution;
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private @Nullable Thread thread;

    private ChildTask(Execution execution) {
        this.execution = execution;
    }

    /** See {@link Execution#fork}. */
    public static <T> ChildTask<T> start(Execution parent, Function<Execution, T> work) {
        ChildTask<T> task = new ChildTask<>(parent.child());
        THREADS.execute(() -> task.run(work));
        return task;
    }

    static ThreadFactory daemons(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    private void run(Function<Execution, T> work) {
        runOn(Thread.currentThread());
        try {
            result.complete(work.apply(execution));
        } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
        } finally {
            runOn(null);
        }
    }

    private synchronized void runOn(@Nullable Thread current) {
        thread = current;
    }

    /** Wakes work that is blocked in something that does not listen to this task's execution. */
    synchronized void interrupt() {
        if (thread != null) {
            thread.interrupt();
        }
    }

    /** Waits for the work's result, or throws what the work threw. */
    public T join() {
        try {
            return result.get();
        } catch (InterruptedException e) {
            throw Execution.interrupted(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    /** Stops the work without waiting for it. */
    public void cancel() {
        execution.close();
    }

    /**
     * Stops the work and waits a moment for it to end, so that its requests are on record when the statement returns. Work
     * that is stuck in a call is left to end by itself.
     */
    @Override
    public void close() {
        cancel();
        try {
            result.get(CLOSE_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            // Nobody wants the result any more, nor to hear that stopping the work made it fail.
        }
    }
}
