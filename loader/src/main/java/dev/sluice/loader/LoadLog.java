package dev.sluice.loader;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.VARCHAR;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.text.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code _sluice_loads}, a row for each load. A row says "succeeded" exactly when the load took effect: that
 * word is written by the transaction that publishes the rows, and only over "running".
 */
final class LoadLog {
    private static final String UNENDED = "outcome IN ('running', 'interrupted')";

    enum LoadOutcome {
        RUNNING,
        SUCCEEDED,
        FAILED,
        /** Its load_id had been loaded before. */
        SKIPPED,
        /** Its process died. */
        INTERRUPTED;

        String word() {
            return Names.fold(name());
        }
    }

    /** Where a load left a job. */
    record Bookmark(String load, String bound, Instant start) {}

    private final Warehouse warehouse;
    private final DatabaseSession session;
    private final SqlDialect sql;
    private final TableName table;
    private final String name;

    LoadLog(Warehouse warehouse, DatabaseSession session) {
        this.warehouse = warehouse;
        this.session = session;
        this.sql = warehouse.sql();
        this.table = session.defaultSchema().table(Warehouse.LOG);
        this.name = sql.quote(table);
    }

    List<LoadEntry> entries() {
        Optional<StoredTable> log = session.describe(table);
        if (log.isEmpty()) {
            return List.of();
        }
        // Reading does not migrate a log of version 1.
        String later = Stream.of("run_id", "inserted", "updated", "deleted")
                .map(column -> LoadLogFormat.has(log.get(), column) ? column : "NULL")
                .collect(joining(", "));
        // Before the entries are read, so that a load which ends meanwhile shows how it ended.
        List<String> dead = dead();
        String query = "SELECT id, target, mode, row_count, " + sql.readable("started_at", INSTANT)
                + ", duration_ms, bound, outcome, error, " + later + " FROM " + name + " ORDER BY started_at, id";
        List<LoadEntry> entries = new ArrayList<>();
        for (@Nullable
        Object[] row : session.list(
                query,
                List.of(
                        VARCHAR, VARCHAR, VARCHAR, BIGINT, INSTANT, BIGINT, VARCHAR, VARCHAR, VARCHAR, VARCHAR, BIGINT,
                        BIGINT, BIGINT))) {
            String id = String.valueOf(row[0]);
            boolean died = dead.contains(id) && LoadOutcome.RUNNING.word().equals(row[7]);
            entries.add(new LoadEntry(
                    id,
                    String.valueOf(row[1]),
                    String.valueOf(row[2]),
                    (Long) row[3],
                    (Instant) Objects.requireNonNull(row[4]),
                    row[5] instanceof Long millis ? Duration.ofMillis(millis) : null,
                    (String) row[6],
                    died ? LoadOutcome.INTERRUPTED.word() : String.valueOf(row[7]),
                    (String) row[8],
                    (String) row[9],
                    (Long) row[10],
                    (Long) row[11],
                    (Long) row[12]));
        }
        return entries;
    }

    /** The loads that are logged as running but that nothing holds. */
    List<String> dead() {
        return select("id", "outcome = 'running'").stream()
                .filter(load -> !warehouse.isHeld(session, load))
                .toList();
    }

    /** Those of the staging ids whose loads are in this log and can no longer take effect. */
    List<String> ended(Collection<String> staged) {
        if (staged.isEmpty()) {
            return List.of();
        }
        List<String> loads = select(
                "id",
                "outcome <> 'running' AND id IN "
                        + literals(staged.stream().map(LoadLog::loadOf).toArray()));
        return staged.stream().filter(id -> loads.contains(loadOf(id))).toList();
    }

    /** A staging id is a load's id, which may have more digits after it. */
    private static String loadOf(String staged) {
        return staged.substring(0, Math.min(staged.length(), Loader.ID_LENGTH));
    }

    /** What a load that has succeeded did. */
    LoadResult result(String load) {
        @Nullable
        Object[] row = session.list(
                        "SELECT run_id, row_count, inserted, updated, deleted FROM " + name + " WHERE "
                                + is("id", load),
                        List.of(VARCHAR, BIGINT, BIGINT, BIGINT, BIGINT))
                .get(0);
        IntFunction<Long> count = i -> (Long) Objects.requireNonNull(row[i]);
        return new LoadResult(String.valueOf(row[0]), count.apply(1), count.apply(2), count.apply(3), count.apply(4));
    }

    Optional<LoadOutcome> outcome(String load) {
        return exists()
                ? select("outcome", is("id", load)).stream()
                        .findFirst()
                        .map(word -> LoadOutcome.valueOf(word.toUpperCase(Locale.ROOT)))
                : Optional.empty();
    }

    /** Whether a load with the user's {@code load_id} has taken effect. */
    boolean hasLoaded(LoadTarget target, String loadId) {
        return !select("id", loaded(target, loadId)).isEmpty();
    }

    /** The tables that have been loaded as children of this one. */
    List<String> children(LoadTarget parent) {
        return exists()
                ? select("DISTINCT target", is("job", childJob(parent)) + " AND outcome = 'succeeded'")
                : List.of();
    }

    /** The job under which all the children of a table are logged. */
    private static String childJob(LoadTarget parent) {
        return WarehouseNames.digest("child of\n" + parent.label());
    }

    Optional<Bookmark> bookmark(LoadTarget target, LoadJob job) {
        return bookmark(target, job.identity())
                .or(() -> job.formerIdentity().flatMap(former -> bookmark(target, former)));
    }

    private Optional<Bookmark> bookmark(LoadTarget target, String identity) {
        String query =
                "SELECT id, next_bound, " + sql.readable("started_at", INSTANT) + " FROM " + name + " WHERE version <= "
                        + LoadLogFormat.VERSION + " AND " + bookmarks(target) + " AND " + is("job", identity);
        return session.list(query, List.of(VARCHAR, VARCHAR, INSTANT)).stream()
                .findFirst()
                .map(row -> new Bookmark(
                        String.valueOf(row[0]), String.valueOf(row[1]), (Instant) Objects.requireNonNull(row[2])));
    }

    /** Logs the load of a table, and then those of its children, as running. */
    void begin(Workspace workspace, String runId, List<TableLoad> loads, Instant start) {
        insert(
                workspace,
                "version, id, run_id, target, mode, job, load_id, started_at, outcome",
                loads.stream()
                        .map(load -> literals(
                                LoadLogFormat.VERSION,
                                load.id(),
                                runId,
                                load.target().label(),
                                load.job().mode(),
                                load.equals(loads.get(0))
                                        ? load.job().identity()
                                        : childJob(loads.get(0).target()),
                                load.job().options().find(LoadOptions.LOAD_ID).orElse(null),
                                start.truncatedTo(MICROS),
                                LoadOutcome.RUNNING.word()))
                        .collect(joining(", ")));
    }

    /** Logs a load that failed before it could begin, unless the run already has a row for the table. */
    void fail(Workspace workspace, String runId, LoadTarget target, String mode, Instant start, String error) {
        boolean logged = session.describe(table)
                        .filter(log -> LoadLogFormat.has(log, "run_id"))
                        .isPresent()
                && !select("id", is("run_id", runId) + " AND " + isExactly("target", target.label()))
                        .isEmpty();
        if (!logged) {
            insert(
                    workspace,
                    "version, id, run_id, target, mode, started_at, duration_ms, outcome, error",
                    literals(
                            LoadLogFormat.VERSION,
                            Loader.newId(),
                            runId,
                            storable(target.label()),
                            mode,
                            start.truncatedTo(MICROS),
                            Duration.between(start, Instant.now()).toMillis(),
                            LoadOutcome.FAILED.word(),
                            storable(error)));
        }
    }

    private void insert(Workspace workspace, String columns, String rows) {
        write(workspace, List.of("INSERT INTO " + name + " (" + columns + ") VALUES " + rows));
    }

    /** Creates the log, or brings it to this version. */
    void prepare(Workspace workspace) {
        if (!LoadLogFormat.changes(session.describe(table), warehouse).isEmpty()) {
            write(workspace, List.of());
        }
    }

    /** Creates the log first, or brings it to this version. */
    private void write(Workspace workspace, List<String> statements) {
        workspace.publish(
                List.of(table),
                () -> List.of(Publication.ofLog(
                        table, LoadLogFormat.changes(session.describe(table), warehouse), statements)));
    }

    /** Ends loads that have not taken effect, after which they never can. Does nothing to one that has. */
    void end(
            Workspace workspace,
            List<String> loads,
            LoadOutcome outcome,
            @Nullable Duration duration,
            @Nullable String bound,
            @Nullable String error) {
        changeUnended(
                workspace,
                finish(outcome, duration, bound) + ", error = " + sql.literal(error == null ? null : storable(error)),
                loads);
    }

    /** Removes the entries of loads that have not taken effect, after which they never can. */
    void forget(Workspace workspace, List<String> loads) {
        changeUnended(workspace, "DELETE FROM " + name, loads);
    }

    private void changeUnended(Workspace workspace, String change, List<String> loads) {
        String statement = change + " WHERE id IN " + literals(loads.toArray()) + " AND " + UNENDED;
        workspace.publish(
                List.of(table),
                () -> List.of(Publication.ofLog(table, List.of(), exists() ? List.of(statement) : List.of())));
    }

    /** The statement that logs success. It matches no row if the load was given up for dead, or its load_id was used. */
    String claim(TableLoad load, long rows, RowStatement.ChangeTally tally, Duration duration) {
        return finish(LoadOutcome.SUCCEEDED, duration, load.bound()) + ", row_count = " + rows + ", inserted = "
                + tally.inserted() + ", updated = " + tally.updated() + ", deleted = " + tally.deleted() + " WHERE "
                + is("id", load.id()) + " AND outcome = 'running'"
                + load.job()
                        .options()
                        .find(LoadOptions.LOAD_ID)
                        .map(loadId -> " AND NOT " + any(loaded(load.target(), loadId)))
                        .orElse("");
    }

    /** A condition that no load of the table succeeds between now and when it is tested. */
    String hasNoLaterLoad(LoadTarget target) {
        String succeeded = name + " WHERE " + isExactly("target", target.label()) + " AND outcome = 'succeeded'";
        return "(SELECT COUNT(*) FROM " + succeeded + ") = " + session.count(succeeded);
    }

    /**
     * The statement that leaves a bound for the job's next load.
     *
     * @param from where this load started. If another load has since cleared that, this one has read too little to go on
     *     from, and leaves none.
     */
    String leaveBookmark(String load, String bound, Optional<Bookmark> from) {
        return "UPDATE " + name + " SET next_bound = " + sql.literal(bound) + " WHERE " + is("id", load)
                + from.map(start -> " AND " + any(is("id", start.load()) + " AND next_bound IS NOT NULL"))
                        .orElse("");
    }

    /** The statement that clears the bounds that other loads left for a table: those of one job, or all. */
    String clearBookmarks(String load, LoadTarget target, Optional<LoadJob> only) {
        return "UPDATE " + name + " SET next_bound = NULL WHERE " + bookmarks(target) + " AND id <> "
                + sql.literal(load)
                + only.map(job -> " AND " + is("job", job.identity())).orElse("");
    }

    private boolean exists() {
        return session.describe(table).isPresent();
    }

    private String finish(LoadOutcome outcome, @Nullable Duration duration, @Nullable String bound) {
        return "UPDATE " + name + " SET " + is("outcome", outcome.word()) + ", duration_ms = "
                + sql.literal(duration == null ? null : duration.toMillis()) + ", bound = " + sql.literal(bound);
    }

    private String loaded(LoadTarget target, String loadId) {
        return isExactly("target", target.label()) + " AND " + isExactly("load_id", loadId)
                + " AND outcome = 'succeeded'";
    }

    private String bookmarks(LoadTarget target) {
        return isExactly("target", target.label()) + " AND next_bound IS NOT NULL";
    }

    private List<String> select(String column, String condition) {
        return session.texts("SELECT " + column + " FROM " + name + " WHERE " + condition);
    }

    /** A count and not EXISTS, which BigQuery can only plan as a join. */
    private String any(String condition) {
        return "(SELECT COUNT(*) FROM " + name + " WHERE " + condition + ") > 0";
    }

    /** For a name that the user chose, which a dataset's collation might otherwise match in any letter case. */
    private String isExactly(String column, String value) {
        return warehouse.keysEqual(column, sql.literal(value), VARCHAR);
    }

    private String is(String column, String value) {
        return column + " = " + sql.literal(value);
    }

    private String literals(@Nullable Object... values) {
        return Arrays.stream(values).map(sql::literal).collect(joining(", ", "(", ")"));
    }

    private static String storable(String text) {
        return text.substring(0, Math.min(text.length(), LoadLogFormat.MAX_TEXT))
                .replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }
}
