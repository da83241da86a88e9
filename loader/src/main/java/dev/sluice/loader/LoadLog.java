package dev.sluice.loader;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.VARCHAR;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.TableArrangement;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code _sluice_loads}, a row for each load. A row says "succeeded" exactly when the load took effect: that
 * word is written by the transaction that publishes the rows, and only over "running".
 *
 * <p>Users keep this table. A later format may add columns, and must raise {@link #VERSION} if it changes a meaning.
 */
final class LoadLog {
    private static final int VERSION = 1;
    private static final int MAX_TEXT = 4_000;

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
        if (!exists()) {
            return List.of();
        }
        // Before the entries are read, so that a load which ends meanwhile shows how it ended.
        List<String> dead = dead();
        String query = "SELECT id, target, mode, row_count, " + sql.readable("started_at", INSTANT)
                + ", duration_ms, bound, outcome, error FROM " + name + " ORDER BY started_at, id";
        List<LoadEntry> entries = new ArrayList<>();
        for (@Nullable
        Object[] row : session.list(
                query, List.of(VARCHAR, VARCHAR, VARCHAR, BIGINT, INSTANT, BIGINT, VARCHAR, VARCHAR, VARCHAR))) {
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
                    (String) row[8]));
        }
        return entries;
    }

    /** The loads that are logged as running but that nothing holds. */
    List<String> dead() {
        return select("id", "outcome = 'running'").stream()
                .filter(load -> !warehouse.isHeld(session, load))
                .toList();
    }

    /** Those of the loads that are in this log and can no longer take effect. */
    List<String> ended(Collection<String> loads) {
        return loads.isEmpty()
                ? List.of()
                : select("id", "outcome <> 'running' AND id IN " + literals(loads.toArray()));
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

    Optional<Bookmark> bookmark(LoadTarget target, LoadJob job) {
        return bookmark(target, job.identity())
                .or(() -> job.formerIdentity().flatMap(former -> bookmark(target, former)));
    }

    private Optional<Bookmark> bookmark(LoadTarget target, String identity) {
        String query = "SELECT id, next_bound, " + sql.readable("started_at", INSTANT) + " FROM " + name
                + " WHERE version = " + VERSION + " AND " + bookmarks(target) + " AND " + is("job", identity);
        return session.list(query, List.of(VARCHAR, VARCHAR, INSTANT)).stream()
                .findFirst()
                .map(row -> new Bookmark(
                        String.valueOf(row[0]), String.valueOf(row[1]), (Instant) Objects.requireNonNull(row[2])));
    }

    /** Logs a load as running, and creates the log if this is the first. */
    void begin(Workspace workspace, String load, LoadTarget target, LoadJob job, Instant start) {
        String insert =
                "INSERT INTO " + name + " (version, id, target, mode, job, load_id, started_at, outcome) VALUES "
                        + literals(
                                VERSION,
                                load,
                                target.label(),
                                job.mode(),
                                job.identity(),
                                job.options().find(LoadOptions.LOAD_ID).orElse(null),
                                start.truncatedTo(MICROS),
                                LoadOutcome.RUNNING.word());
        workspace.publish(table, () -> Publication.ofLog(exists() ? List.of() : List.of(create()), List.of(insert)));
    }

    /** Ends a load that has not taken effect, after which it never can. Does nothing to one that has. */
    void end(
            Workspace workspace,
            String load,
            LoadOutcome outcome,
            @Nullable Duration duration,
            @Nullable String bound,
            @Nullable String error) {
        String update = finish(outcome, duration, bound) + ", error = "
                + sql.literal(error == null ? null : storable(error)) + " WHERE " + is("id", load)
                + " AND outcome IN ('running', 'interrupted')";
        workspace.publish(table, () -> Publication.ofLog(List.of(), exists() ? List.of(update) : List.of()));
    }

    /** Removes the entry of a load that has not taken effect, after which it never can. */
    void forget(Workspace workspace, String load) {
        String delete =
                "DELETE FROM " + name + " WHERE " + is("id", load) + " AND outcome IN ('running', 'interrupted')";
        workspace.publish(table, () -> Publication.ofLog(List.of(), List.of(delete)));
    }

    /** The statement that logs success. It matches no row if the load was given up for dead, or its load_id was used. */
    String claim(String load, LoadTarget target, LoadJob job, long rows, Duration duration, @Nullable String bound) {
        return finish(LoadOutcome.SUCCEEDED, duration, bound) + ", row_count = " + rows + " WHERE " + is("id", load)
                + " AND outcome = 'running'"
                + job.options()
                        .find(LoadOptions.LOAD_ID)
                        .map(loadId -> " AND NOT " + any(loaded(target, loadId)))
                        .orElse("");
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

    private TableChange create() {
        DataType text = warehouse.textType(4 * MAX_TEXT);
        DataType word = warehouse.textType(64);
        return new TableChange.Create(
                List.of(
                        warehouse.column("version", DataType.INTEGER),
                        warehouse.column("id", word),
                        warehouse.column("target", text),
                        warehouse.column("mode", word),
                        warehouse.column("job", word),
                        warehouse.column("load_id", text),
                        warehouse.column("started_at", INSTANT),
                        warehouse.column("duration_ms", BIGINT),
                        warehouse.column("row_count", BIGINT),
                        warehouse.column("bound", text),
                        warehouse.column("next_bound", text),
                        warehouse.column("outcome", word),
                        warehouse.column("error", text)),
                List.of(),
                1,
                TableArrangement.NONE,
                "Sluice's log of loads. INCREMENTAL BY and load_id depend on it.");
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
        List<String> stored = warehouse.keyTerms(column, VARCHAR);
        List<String> given = warehouse.keyTerms(sql.literal(value), VARCHAR);
        return IntStream.range(0, stored.size())
                .mapToObj(i -> stored.get(i) + " = " + given.get(i))
                .collect(joining(" AND "));
    }

    private String is(String column, String value) {
        return column + " = " + sql.literal(value);
    }

    private String literals(@Nullable Object... values) {
        return Arrays.stream(values).map(sql::literal).collect(joining(", ", "(", ")"));
    }

    private static String storable(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT)).replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }
}
