package dev.sluice.loader;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.LoadLog.LoadOutcome;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Loads a table and its children, if any: logs each, stages the rows, publishes them all with the log's entries in one
 * transaction, and cleans up.
 */
final class LoadRun {
    private final Instant start = Instant.now();
    private final long startNanos = System.nanoTime();
    private final String runId;
    private final String warehouseName;
    private final Warehouse warehouse;
    private final LoadJob job;
    private final Execution execution;

    /** The job's own table, and then its children. */
    private final List<TableLoad> loads = new ArrayList<>();

    private boolean publishing;

    LoadRun(String runId, String warehouseName, Warehouse warehouse, LoadJob job, Execution execution) {
        this.runId = runId;
        this.warehouseName = warehouseName;
        this.warehouse = warehouse;
        this.job = job;
        this.execution = execution;
    }

    LoadResult run() {
        try (Workspace workspace = open()) {
            LoadFamily.resolve(job, warehouse, workspace.session())
                    .forEach((target, each) ->
                            loads.add(new TableLoad(each, target, warehouseName, warehouse, workspace)));
            Optional<LoadResult> result;
            try {
                result = attempt(workspace);
            } catch (RuntimeException | Error e) {
                if (e instanceof SluiceException known && known.code() == ErrorCode.COLUMNS_CHANGED) {
                    // The load is planned again, and that run is the one to log.
                    try (Workspace fresh = open()) {
                        new LoadLog(warehouse, fresh.session()).forget(fresh, ids());
                    }
                    throw e;
                }
                result = settle(e);
            } finally {
                loads.forEach(load -> tidy("The staged rows could not be removed", load::removeStaged));
            }
            if (result.isEmpty()) {
                warn("Nothing was loaded: " + parent().label() + " has already had this load_id.");
                return new LoadResult(runId, 0, 0, 0, 0);
            }
            loads.forEach(load -> load.warnings().forEach(this::warn));
            return result.get();
        }
    }

    private Workspace open() {
        try {
            return warehouse.open(execution);
        } catch (SluiceException e) {
            throw e.in(warehouseName);
        }
    }

    /** Empty if the load is skipped. */
    private Optional<LoadResult> attempt(Workspace workspace) {
        LoadLog log = new LoadLog(warehouse, workspace.session());
        loads.forEach(load -> workspace.hold(load.id()));
        log.begin(workspace, runId, loads, start);
        tidy("What earlier loads left could not be swept up", () -> sweep(workspace, log));
        if (isRepeat(log)) {
            log.end(workspace, ids(), LoadOutcome.SKIPPED, elapsed(), null, null);
            return Optional.empty();
        }
        List<TableState> tables = loads.stream().map(TableLoad::inspect).toList();
        boolean resumes = job.isIncremental()
                && !job.options().get(LoadOptions.FULL)
                && IntStream.range(0, loads.size())
                        .allMatch(i -> tables.get(i).isComplete(loads.get(i).job()));
        parent().read(
                        tables.get(0),
                        loads.size() == 1,
                        resumes ? log.bookmark(parent().target(), job) : Optional.empty(),
                        execution);
        for (int i = 1; i < loads.size(); i++) {
            try {
                loads.get(i).read(tables.get(i), false, Optional.empty(), execution);
            } catch (SluiceException e) {
                throw e.in(loads.get(i).label());
            }
        }
        // A snapshot of the warehouse itself would hold up a change to the layout of a table that it has read.
        execution.releaseShared();
        publishing = true;
        workspace.publish(
                loads.stream().map(load -> load.target().table()).toList(),
                () -> loads.stream()
                        .map(load -> load.publication(
                                log, Optional.of(parent()).filter(above -> !above.equals(load)), start, this::elapsed))
                        .toList());
        return Optional.of(log.result(parent().id()));
    }

    private void sweep(Workspace workspace, LoadLog log) {
        List<String> dead = log.dead();
        if (!dead.isEmpty()) {
            log.end(workspace, dead, LoadOutcome.INTERRUPTED, null, null, null);
        }
        log.ended(warehouse.stagedLoads()).forEach(warehouse::removeStaged);
    }

    private boolean isRepeat(LoadLog log) {
        return job.options()
                .find(LoadOptions.LOAD_ID)
                .filter(loadId -> log.hasLoaded(parent().target(), loadId))
                .isPresent();
    }

    /**
     * After a failure, makes sure that the load can no longer take effect, and learns whether it already has: the reply
     * to a commit can be lost. Uses a new workspace, since the old one may be broken or stopped. Throws if the load failed.
     */
    private Optional<LoadResult> settle(Throwable failure) {
        SluiceException error = failure instanceof SluiceException known
                ? known
                : new SluiceException(
                        failure instanceof OutOfMemoryError ? ErrorCode.OUT_OF_MEMORY : ErrorCode.INTERNAL,
                        "The load failed with " + failure + ".",
                        failure);
        String id = parent().id();
        String unchanged = loads.stream().map(TableLoad::label).collect(joining(", "))
                + (loads.size() == 1 ? " is unchanged." : " are unchanged.");
        boolean interrupted = Thread.interrupted();
        try (Workspace workspace = warehouse.open(Execution.detached())) {
            LoadLog log = new LoadLog(warehouse, workspace.session());
            LoadOutcome outcome = log.outcome(id).orElse(LoadOutcome.FAILED);
            if (outcome == LoadOutcome.RUNNING || outcome == LoadOutcome.INTERRUPTED) {
                boolean repeat = isRepeat(log);
                LoadOutcome ending = repeat ? LoadOutcome.SKIPPED : LoadOutcome.FAILED;
                log.end(
                        workspace,
                        ids(),
                        ending,
                        elapsed(),
                        parent().bound(),
                        repeat ? null : job.query().mask(error.getMessage()));
                outcome = log.outcome(id).orElse(ending);
            }
            if (outcome == LoadOutcome.SUCCEEDED || outcome == LoadOutcome.SKIPPED) {
                return outcome == LoadOutcome.SKIPPED ? Optional.empty() : Optional.of(log.result(id));
            }
        } catch (SluiceException e) {
            error.addSuppressed(e);
            throw error.adding(
                    publishing
                            ? "The warehouse then could not say whether " + parent().label()
                                    + " has the old rows or the" + " new. The load " + id + " in sys.loads will tell."
                            : unchanged);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        throw error.adding(unchanged);
    }

    /** Runs housekeeping whose failure does not change the load's outcome. A later load tries again. */
    private void tidy(String problem, Runnable work) {
        try {
            work.run();
        } catch (SluiceException e) {
            warn(problem + ": " + e.getMessage());
        }
    }

    private void warn(String message) {
        execution.listener().warning(message);
    }

    private TableLoad parent() {
        return loads.get(0);
    }

    private List<String> ids() {
        return loads.stream().map(TableLoad::id).toList();
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
