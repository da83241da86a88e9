package dev.sluice.loader;

import static java.time.temporal.ChronoUnit.MICROS;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeRows;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.LoadLog.Bookmark;
import dev.sluice.loader.field.IncrementalCursor;
import dev.sluice.loader.field.StagedLoad;
import dev.sluice.loader.field.StagedLoad.GoneRows;
import dev.sluice.loader.field.StagingTable;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The load of one table, which has a row in the log: what it reads, and what it then publishes. */
final class TableLoad {
    /** A smaller table may lose any share of its rows to {@code delete_missing}. */
    private static final int FEWEST_GUARDED_ROWS = 100;

    private final String id = Loader.newId();
    private final LoadJob job;
    private final LoadTarget target;
    private final String label;
    private final Warehouse warehouse;
    private final Workspace workspace;
    private final DatabaseSession session;
    private final List<String> stagingIds = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    private Optional<Bookmark> resumedFrom = Optional.empty();
    private @Nullable StagedLoad staged;

    TableLoad(LoadJob job, LoadTarget target, String warehouseName, Warehouse warehouse, Workspace workspace) {
        this.job = job;
        this.target = target;
        this.label = warehouseName + "." + target.label();
        this.warehouse = warehouse;
        this.workspace = workspace;
        this.session = workspace.session();
    }

    String id() {
        return id;
    }

    LoadJob job() {
        return job;
    }

    LoadTarget target() {
        return target;
    }

    /** The table's name in messages. */
    String label() {
        return label;
    }

    /** What to tell the user if the load takes effect. */
    List<String> warnings() {
        return warnings;
    }

    /** The lowest value of the cursor that was read, if not every row was. */
    @Nullable
    String bound() {
        return job.cursor()
                .flatMap(IncrementalCursor::bound)
                .map(Values::toText)
                .orElse(null);
    }

    /** Looks at the table before any row is read, and raises the errors that need no rows. */
    TableState inspect() {
        return TableState.read(job, target, workspace, new StagingTable("", 0, warehouse, session));
    }

    /** Takes whether this is the only table of its publication. */
    void read(TableState table, boolean alone, Optional<Bookmark> bookmark, Execution execution) {
        LoadReader reader = new LoadReader(job, table, alone, warehouse, workspace, execution, this::nextStagingId);
        staged = reader.read(bookmark);
        resumedFrom = reader.resumedFrom();
    }

    private String nextStagingId() {
        String next = stagingIds.isEmpty() ? id : id + stagingIds.size();
        stagingIds.add(next);
        return next;
    }

    void removeStaged() {
        stagingIds.forEach(warehouse::removeStaged);
    }

    /** Takes the load of the table whose child this is, if it is one. */
    Publication publication(LoadLog log, Optional<TableLoad> parent, Instant start, Supplier<Duration> elapsed) {
        StagedLoad load = Objects.requireNonNull(staged);
        // Before the table is looked at: where loads do not take turns, one that publishes meanwhile must fail this
        // one.
        String unrivalled = job.keepsHistory() ? " AND " + log.hasNoLaterLoad(target) : "";
        TableState table = TableState.read(job, target, workspace, load.table());
        if (table.exists() && !job.keys().isEmpty()) {
            checkDeletions(table, load);
        }
        noteWarnings(table, load);
        List<String> goneWithParent =
                parent.map(above -> above.goneChildren(job, table.layout())).orElse(List.of());
        RowStatements dml = new RowStatements(job, table, load, goneWithParent, time(table, start));
        List<RowStatement> statements = dml.statements();

        List<String> bookmarks = new ArrayList<>();
        load.link()
                .or(() -> job.cursor().flatMap(cursor -> cursor.nextBound(start, elapsed.get())))
                .ifPresent(bound -> bookmarks.add(log.leaveBookmark(id, bound, resumedFrom)));
        // Each of these leaves the table without something that an incremental job believes it has loaded.
        boolean forgets = job.deletes()
                || !table.exists()
                || table.layout().changes().stream().anyMatch(TableChange.Drop.class::isInstance);
        if (forgets || job.isIncremental()) {
            bookmarks.add(log.clearBookmarks(id, target, forgets ? Optional.empty() : Optional.of(job)));
        }
        Function<RowStatement.ChangeTally, String> claim =
                tally -> log.claim(this, load.table().rows(), tally, elapsed.get()) + unrivalled;
        return new Publication(
                target.table(),
                table.layout().changes(),
                Optional.of(dml.changes(statements)),
                table.whole(job)
                        .filter(any -> load.rows()
                                .from()
                                .equals(StagedKeys.allRows(load.table().name())))
                        .map(whole -> new WholeRows(
                                whole.columns(),
                                old -> claim.apply(new RowStatement.ChangeTally(
                                        String.valueOf(load.table().rows()), "0", String.valueOf(old))))),
                bookmarks,
                Optional.of(counts -> claim.apply(RowStatement.tally(statements, counts))));
    }

    /** The conditions on a child table's rows whose parents this load writes or removes. A marked parent keeps its own. */
    private List<String> goneChildren(LoadJob child, TableLayout layout) {
        if (job.keys().isEmpty()) {
            return List.of();
        }
        StagedLoad load = Objects.requireNonNull(staged);
        List<StoredColumn> key = child.parentKey().stream()
                .map(field -> layout.assignments().get(field.index()).column())
                .toList();
        List<String> conditions = new ArrayList<>(List.of(load.rows().has(key)));
        load.isGone(key).filter(any -> !job.marksMissing()).ifPresent(conditions::add);
        return conditions;
    }

    /** Throws if more rows would go than may. What a feed says is deleted is taken at its word, but for max_deleted. */
    private void checkDeletions(TableState table, StagedLoad load) {
        Optional<Integer> allowed = job.options().find(LoadOptions.MAX_DELETED);
        if (load.gone() == GoneRows.NONE || (load.gone() == GoneRows.LISTED && allowed.isEmpty())) {
            return;
        }
        OldRows live = table.rows().live();
        long old = session.count(live.from());
        long most = allowed.map(Integer::longValue).orElse(old < FEWEST_GUARDED_ROWS ? old : old / 2);
        if (old <= most) {
            return;
        }
        long gone = table.existingKey(job)
                .flatMap(load::isGone)
                .map(condition -> session.count(live.where(condition).from()))
                .orElse(old);
        if (gone > most) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    (job.deletesMissing() ? "delete_missing" : "The load") + " would "
                            + (job.marksMissing() ? "mark " : "remove ")
                            + gone + " of the table's " + old + " rows, which is more than "
                            + (allowed.isPresent() ? "max_deleted" : "half")
                            + ". If the query is right, set OPTIONS (max_deleted = " + gone + ").");
        }
    }

    /** The load's start, but later than any time in the table's history, whatever the clocks of earlier loads said. */
    private Instant time(TableState table, Instant start) {
        Instant time = start.truncatedTo(MICROS);
        if (!table.layout()
                .existingTracking()
                .containsAll(List.of(TrackingColumn.VALID_FROM, TrackingColumn.VALID_TO))) {
            return time;
        }
        SqlDialect sql = warehouse.sql();
        String query = "SELECT "
                + sql.readable(
                        "MAX(COALESCE(" + sql.quote(TrackingColumn.VALID_TO.columnName()) + ", "
                                + sql.quote(TrackingColumn.VALID_FROM.columnName()) + "))",
                        DataType.INSTANT)
                + " FROM " + table.rows().from();
        return session.list(query, List.of(DataType.INSTANT)).get(0)[0] instanceof Instant latest
                        && !latest.isBefore(time)
                ? latest.plus(1, MICROS)
                : time;
    }

    private void noteWarnings(TableState table, StagedLoad load) {
        warnings.clear();
        if (load.gone() == GoneRows.UNSTAGED && load.table().rows() == 0 && table.exists()) {
            if (job.request().mode() instanceof LoadRequest.ReplaceWhere part) {
                warnings.add("The query gave no rows, so " + label + " now has none where " + part.text() + ".");
            } else if (session.count(table.rows().live().from()) > 0) {
                warnings.add("The query gave no rows, so " + label
                        + (job.keepsHistory() || job.marksMissing() ? " now has no current row." : " is now empty."));
            }
        }
        for (TableChange change : table.layout().changes()) {
            if (change instanceof TableChange.Drop drop) {
                warnings.add("The query lacks " + drop.column().name() + ", so " + label + " has lost it.");
            } else if (change instanceof TableChange.Retype retype) {
                warnings.add("The column " + retype.column().name() + " of " + label + " has changed from "
                        + retype.column().type() + " to "
                        + (retype.to().type().equals(retype.column().type())
                                ? retype.to().declared()
                                : retype.to().type())
                        + ".");
            }
        }
    }
}
