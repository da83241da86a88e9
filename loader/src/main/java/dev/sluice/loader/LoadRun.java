package dev.sluice.loader;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.LoadLog.Bookmark;
import dev.sluice.loader.LoadLog.LoadOutcome;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.run.RowChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One load: log it, stage the rows, check them, publish them with the log's entry, and clean up. */
final class LoadRun {
    /** How far the source is read ahead of the warehouse, so that both work at once. */
    private static final long READ_AHEAD_BYTES = 8 << 20;

    private final String id = UUID.randomUUID().toString().replace("-", "");
    private final Instant start = Instant.now();
    private final long startNanos = System.nanoTime();
    private final String warehouseName;
    private final Warehouse warehouse;

    private final LoadJob job;
    private final Execution execution;

    /** What to tell the user if the load takes effect. */
    private final List<String> warnings = new ArrayList<>();

    private Optional<Bookmark> resumedFrom = Optional.empty();
    private boolean cursorNeverNull;
    private long rows;
    private boolean publishing;

    LoadRun(String warehouseName, Warehouse warehouse, LoadJob job, Execution execution) {
        this.warehouseName = warehouseName;
        this.warehouse = warehouse;

        this.job = job;
        this.execution = execution;
    }

    long run() {
        try (Workspace workspace = open()) {
            LoadTarget target =
                    LoadTarget.resolve(job.request().schema(), job.request().table(), workspace.session(), warehouse);
            LoadOutcome outcome;
            try {
                outcome = attempt(workspace, target);
            } catch (RuntimeException | Error e) {
                if (e instanceof SluiceException known && known.code() == ErrorCode.COLUMNS_CHANGED) {
                    // The load is planned again, and that run is the one to log.
                    try (Workspace fresh = open()) {
                        new LoadLog(warehouse, fresh.session()).forget(fresh, id);
                    }
                    throw e;
                }
                outcome = settle(target, e);
            } finally {
                tidy("The staged rows could not be removed", () -> warehouse.removeStaged(id));
            }
            if (outcome == LoadOutcome.SKIPPED) {
                warn("Nothing was loaded: " + label(target) + " has already had this load_id.");
                return 0;
            }
            warnings.forEach(this::warn);
            return rows;
        }
    }

    private Workspace open() {
        try {
            return warehouse.open(execution);
        } catch (SluiceException e) {
            throw e.in(warehouseName);
        }
    }

    private LoadOutcome attempt(Workspace workspace, LoadTarget target) {
        DatabaseSession session = workspace.session();
        LoadLog log = new LoadLog(warehouse, session);
        workspace.hold(id);
        log.begin(workspace, id, target, job, start);
        tidy("What earlier loads left could not be swept up", () -> sweep(workspace, log));
        if (isRepeat(log, target)) {
            log.end(workspace, id, LoadOutcome.SKIPPED, elapsed(), null, null);
            return LoadOutcome.SKIPPED;
        }
        Optional<StoredTable> existing = session.describe(target.table());
        TableRules rules = rules(workspace, target, existing);
        TableLayout before =
                new TableLayout(job, target, existing, rules, warehouse, new StagingTable("", 0, warehouse, session));
        RowStatements.checkVisible(job, rules, before);
        String oldRows = RowStatements.subject(warehouse, target.table(), rules) + " WHERE " + rules.everyRow();
        job.cursor().ifPresent(cursor -> resume(cursor, before, session, log, target, oldRows));
        execution.beginLoad(new Execution.Load(
                resumedFrom
                        .filter(bookmark -> job.cursor().orElseThrow().resumesAt(bookmark.bound()))
                        .map(Bookmark::start),
                job.cursor().filter(cursor -> cursorNeverNull).flatMap(IncrementalCursor::bound),
                earlierRecords(before, session, oldRows)));
        String table = stage(workspace);
        // A snapshot of the warehouse itself would hold up a change to the layout of a table that it has read.
        execution.releaseShared();
        StagingTable staging = new StagingTable(table, rows, warehouse, session);
        String staged = new StagedKeys(warehouse, session).distinctRows(job, table);
        publishing = true;
        workspace.publish(target.table(), () -> publication(workspace, log, target, staging, staged));
        return LoadOutcome.SUCCEEDED;
    }

    /** See {@link Execution.Load#earlierRecords}. */
    private List<String> earlierRecords(TableLayout layout, DatabaseSession session, String oldRows) {
        SqlDialect sql = warehouse.sql();
        return job.fields().stream()
                .filter(field -> !job.keys().isEmpty() && field.source().name().equals(Execution.Load.RECORD_COLUMN))
                .flatMap(field -> layout.existing(field).stream())
                .flatMap(record -> layout.unmatched().stream()
                        .map(column -> "SELECT " + sql.readable(sql.quote(record.name()), record.type()) + " FROM "
                                + oldRows + " AND " + sql.quote(column.name()) + " IS NOT NULL AND "
                                + sql.quote(record.name()) + " IS NOT NULL LIMIT 3"))
                .flatMap(query -> session.texts(query).stream())
                .toList();
    }

    private static TableRules rules(Workspace workspace, LoadTarget target, Optional<StoredTable> existing) {
        return existing.isPresent() ? workspace.rules(target.table()) : TableRules.NONE;
    }

    private void sweep(Workspace workspace, LoadLog log) {
        log.dead().forEach(load -> log.end(workspace, load, LoadOutcome.INTERRUPTED, null, null, null));
        log.ended(warehouse.stagedLoads()).forEach(warehouse::removeStaged);
    }

    private boolean isRepeat(LoadLog log, LoadTarget target) {
        return job.options()
                .find(LoadOptions.LOAD_ID)
                .filter(loadId -> log.hasLoaded(target, loadId))
                .isPresent();
    }

    /** Starts from the job's last bound, if the table still has every column that the job loaded. */
    private void resume(
            IncrementalCursor cursor,
            TableLayout layout,
            DatabaseSession session,
            LoadLog log,
            LoadTarget target,
            String oldRows) {
        Optional<StoredColumn> column = layout.existing(cursor.field()).filter(has -> cursor.comparesWith(has.type()));
        if (job.options().get(LoadOptions.FULL)
                || column.isEmpty()
                || job.fields().stream()
                        .anyMatch(field -> layout.existing(field).isEmpty())) {
            return;
        }
        log.bookmark(target, job).ifPresent(bookmark -> {
            String max = "MAX(" + warehouse.sql().quote(column.get().name()) + ")";
            String query =
                    "SELECT " + warehouse.sql().readable(max, column.get().type()) + " FROM " + oldRows;
            Object highest = session.list(query, List.of(column.get().type())).get(0)[0];
            if (highest != null) {
                cursor.resume(bookmark.bound(), highest);
                resumedFrom = Optional.of(bookmark);
                cursorNeverNull = session.count(oldRows + " AND "
                                + warehouse.sql().quote(column.get().name()) + " IS NULL")
                        == 0;
            }
        });
    }

    /** Returns the staging table, once it is known to hold every row. */
    private String stage(Workspace workspace) {
        try {
            StagedQuery query = new StagedQuery(job, warehouse);
            String table = query.stage(workspace, id);
            rows = query.measure(workspace.session(), table);
            return table;
        } catch (Declined e) {
            return stageRows(workspace);
        }
    }

    private String stageRows(Workspace workspace) {
        RowStream checked = job.query()
                .open(job.cursor().flatMap(IncrementalCursor::filter))
                .map(row -> job.check(row, ++rows));
        String table;
        try (RowStream ahead = RowChannel.takeOver(execution, READ_AHEAD_BYTES, checked)) {
            table = workspace.stage(
                    id, job.fields().stream().map(LoadField::staged).toList(), ahead);
        }

        long staged = workspace.session().count(table);
        if (staged != rows) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "The query gave " + rows + " rows, but the warehouse received " + staged + ".");
        }
        return table;
    }

    private Publication publication(
            Workspace workspace, LoadLog log, LoadTarget target, StagingTable staging, String staged) {
        Optional<StoredTable> existing = workspace.session().describe(target.table());
        TableRules rules = rules(workspace, target, existing);
        TableLayout layout = new TableLayout(job, target, existing, rules, warehouse, staging);
        RowStatements.checkVisible(job, rules, layout);
        RowStatements dml = new RowStatements(job, staging, staged, target.table(), rules, layout);
        if (job.deletesMissing() && existing.isPresent()) {
            dml.checkDeletions();
        }
        boolean deletes = job.deletes();
        warnings.clear();
        if (deletes && rows == 0 && existing.isPresent() && dml.countOldRows() > 0) {
            warnings.add("The query gave no rows, so " + label(target) + " is now empty.");
        }
        // Each of these leaves the table without something that an incremental job believes it has loaded.
        boolean forgets = deletes || existing.isEmpty();
        for (TableChange change : layout.changes()) {
            if (change instanceof TableChange.Drop drop) {
                forgets = true;
                warnings.add("The query lacks " + drop.column().name() + ", so " + label(target) + " has lost it.");
            } else if (change instanceof TableChange.Retype retype) {
                warnings.add("The column " + retype.column().name() + " of " + label(target) + " has changed from "
                        + retype.column().type() + " to "
                        + (retype.to().type().equals(retype.column().type())
                                ? retype.to().declared()
                                : retype.to().type())
                        + ".");
            }
        }

        List<String> statements = new ArrayList<>();
        job.cursor()
                .flatMap(cursor -> cursor.nextBound(start, elapsed()))
                .ifPresent(bound -> statements.add(log.leaveBookmark(id, bound, resumedFrom)));
        if (forgets || job.cursor().isPresent()) {
            statements.add(log.clearBookmarks(id, target, forgets ? Optional.empty() : Optional.of(job)));
        }
        return new Publication(
                layout.changes(),
                Optional.of(dml.changes()),
                statements,
                Optional.of(() -> log.claim(id, target, job, rows, elapsed(), bound())));
    }

    /**
     * After a failure, makes sure that the load can no longer take effect, and learns whether it already has: the reply
     * to a commit can be lost. Uses a new workspace, since the old one may be broken or stopped. Throws if the load failed.
     */
    private LoadOutcome settle(LoadTarget target, Throwable failure) {
        SluiceException error = failure instanceof SluiceException known
                ? known
                : new SluiceException(
                        failure instanceof OutOfMemoryError ? ErrorCode.OUT_OF_MEMORY : ErrorCode.INTERNAL,
                        "The load failed with " + failure + ".",
                        failure);
        boolean interrupted = Thread.interrupted();
        LoadOutcome outcome;
        try (Workspace workspace = warehouse.open(Execution.detached())) {
            LoadLog log = new LoadLog(warehouse, workspace.session());
            outcome = log.outcome(id).orElse(LoadOutcome.FAILED);
            if (outcome == LoadOutcome.RUNNING || outcome == LoadOutcome.INTERRUPTED) {
                boolean repeat = isRepeat(log, target);
                LoadOutcome ending = repeat ? LoadOutcome.SKIPPED : LoadOutcome.FAILED;
                log.end(
                        workspace,
                        id,
                        ending,
                        elapsed(),
                        bound(),
                        repeat ? null : job.query().mask(error.getMessage()));
                outcome = log.outcome(id).orElse(ending);
            }
        } catch (SluiceException e) {
            error.addSuppressed(e);
            throw error.adding(
                    publishing
                            ? "The warehouse then could not say whether " + label(target) + " has the old rows or the"
                                    + " new. The load " + id + " in sys.loads will tell."
                            : label(target) + " is unchanged.");
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        if (outcome != LoadOutcome.SUCCEEDED && outcome != LoadOutcome.SKIPPED) {
            throw error.adding(label(target) + " is unchanged.");
        }
        return outcome;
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

    private String label(LoadTarget target) {
        return warehouseName + "." + target.label();
    }

    private @Nullable String bound() {
        return job.cursor()
                .flatMap(IncrementalCursor::bound)
                .map(Values::toText)
                .orElse(null);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
