package dev.sluice.odata.fetch;

import dev.sluice.spi.Execution;
import dev.sluice.spi.run.ChildTask;
import dev.sluice.spi.run.RowChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the readers of one scan share: the service, their allowance of threads, and the first failure among them. */
public final class ScanContext {
    private final ODataService service;
    private final Execution execution;
    private final @Nullable DeltaWatch watch;
    private final Semaphore spareThreads;
    private final long earlierThrottlings;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    public ScanContext(ODataService service, Execution execution) {
        this(service, execution, null);
    }

    public ScanContext(ODataService service, Execution execution, @Nullable DeltaWatch watch) {
        this.watch = watch;
        this.service = service;
        this.execution = execution;
        this.spareThreads = new Semaphore(service.http().parallelism() - 1);
        this.earlierThrottlings = service.http().throttlings();
    }

    /** Starts a reader in a child task. Each of its threads fetches one page ahead of the consumer, and no more. */
    public static RowChannel start(ODataService service, Execution execution, BiConsumer<ScanContext, RowSink> reader) {
        return RowChannel.open(execution, 0, (task, channel) -> {
            RowSink sink = rows -> {
                channel.send(rows);
                return true;
            };
            new ScanContext(service, task).run(scan -> reader.accept(scan, sink));
        });
    }

    public ODataService service() {
        return service;
    }

    /** What asks for a delta link along with the rows, if a link is wanted and can still be had. */
    @Nullable
    DeltaWatch watch() {
        return watch != null && watch.isOpen() ? watch : null;
    }

    public Execution execution() {
        return execution;
    }

    /** The source's parallelism, less one for each time that the service has asked to slow down during this scan. */
    public int welcomeRequests() {
        long throttlings = service.http().throttlings() - earlierThrottlings;
        return (int) Math.max(1, service.http().parallelism() - throttlings);
    }

    /** Requests side by side may each have the same thing to say on a subject, and it is said once. */
    public void warn(String subject, String message) {
        if (warned.add(subject)) {
            execution.listener().warning(message);
        }
    }

    /** Runs some of the scan's work. A failure stops the execution, and all the scan's threads then throw the first one. */
    public void run(Consumer<ScanContext> work) {
        try {
            work.accept(this);
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            execution.close();
            if (failure.get() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(failure.get());
        }
    }

    /** The same on another thread. */
    public ChildTask<Boolean> fork(Runnable work) {
        return execution.fork(task -> {
            run(scan -> work.run());
            return true;
        });
    }

    /** Works through the items on this thread and on any that are spare, so calls may nest. */
    public <T> void sideBySide(List<T> items, Consumer<T> task) {
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            for (int index; (index = next.getAndIncrement()) < items.size(); ) {
                execution.checkRunning();
                task.accept(items.get(index));
            }
        };
        List<ChildTask<Boolean>> helpers = new ArrayList<>();
        while (helpers.size() < items.size() - 1 && spareThreads.tryAcquire()) {
            helpers.add(fork(() -> {
                worker.run();
                spareThreads.release();
            }));
        }
        try {
            run(scan -> worker.run());
            helpers.forEach(ChildTask::join);
        } finally {
            helpers.forEach(ChildTask::close);
        }
    }
}
