package dev.sluice.loader;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeTable;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.LoadLog.Bookmark;
import dev.sluice.loader.field.IncrementalCursor;
import dev.sluice.loader.field.KeyTable;
import dev.sluice.loader.field.LoadField;
import dev.sluice.loader.field.StagedLoad;
import dev.sluice.loader.field.StagedLoad.GoneRows;
import dev.sluice.loader.field.StagingTable;
import dev.sluice.loader.request.LoadChanges;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.run.RowChannel;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what one load needs from its source, and stages it: every row, or those that have changed since a bookmark. */
final class LoadReader {
    /** How far the source is read ahead of the warehouse, so that both work at once. */
    private static final long READ_AHEAD_BYTES = 8 << 20;

    private final LoadJob job;
    private final TableState table;
    private final boolean alone;
    private final Warehouse warehouse;
    private final Workspace workspace;
    private final DatabaseSession session;
    private final SqlDialect sql;
    private final Execution execution;
    private final Supplier<String> stagingIds;

    private Optional<Bookmark> resumedFrom = Optional.empty();
    private boolean cursorNeverNull;

    /**
     * Makes a reader for one load.
     *
     * @param alone whether no other table is published with this one
     * @param stagingIds gives an id for each table that is staged
     */
    LoadReader(
            LoadJob job,
            TableState table,
            boolean alone,
            Warehouse warehouse,
            Workspace workspace,
            Execution execution,
            Supplier<String> stagingIds) {
        this.job = job;
        this.table = table;
        this.alone = alone;
        this.warehouse = warehouse;
        this.workspace = workspace;
        this.session = workspace.session();
        this.sql = warehouse.sql();
        this.execution = execution;
        this.stagingIds = stagingIds;
    }

    /** The bookmark that {@link #read} went on from, if it did not read every row. */
    Optional<Bookmark> resumedFrom() {
        return resumedFrom;
    }

    StagedLoad read(Optional<Bookmark> bookmark) {
        if (job.followsFeed()) {
            return readFeed(bookmark);
        }
        job.cursor().ifPresent(cursor -> bookmark.ifPresent(from -> resume(cursor, from)));
        if (resumedFrom.isPresent() && job.deletesMissing()) {
            // The keys come first. A row that is added between the two readings is then among the rows.
            execution.beginLoad(new Execution.Load(Optional.empty(), Optional.empty(), earlierRecords()));
            KeyTable keys = stageKeys(job.query().openOnly(keyColumns()));
            StagedLoad changed = staged(stageQuery(), GoneRows.UNLISTED, Optional.of(keys), Optional.empty());
            if (!hasUnseenRows(keys, changed.rows())) {
                return changed;
            }
            resumedFrom = Optional.empty();
            job.cursor().ifPresent(IncrementalCursor::rewind);
        }
        GoneRows gone = job.replaces() || job.deletesMissing() ? GoneRows.UNSTAGED : GoneRows.NONE;
        return staged(stageQuery(), gone, Optional.empty(), Optional.empty());
    }

    /** Whether the source has a row that is neither in the table nor staged, as one does that is restored as it was. */
    private boolean hasUnseenRows(KeyTable keys, KeyTable rows) {
        OldRows known =
                table.rows().live().where(keys.matches(table.existingKey(job).orElseThrow()));
        return session.count(keys.from() + " WHERE NOT " + rows.has(keys) + " AND NOT EXISTS (SELECT 1 FROM "
                        + known.from() + ")")
                > 0;
    }

    private StagedLoad readFeed(Optional<Bookmark> bookmark) {
        // Someone may have emptied the table.
        Optional<Secret> link = bookmark.filter(any ->
                        session.count("(SELECT 1 AS one FROM " + table.rows().from() + " LIMIT 1) q") > 0)
                .flatMap(from -> FeedLinks.open(from.bound(), job.query()));
        execution.beginLoad(new Execution.Load(Optional.empty(), Optional.empty(), earlierRecords()));
        try (LoadChanges changes = job.query().changes(link)) {
            StagingTable rows = stageRows(changes.rows());
            if (changes.isWhole()) {
                return staged(rows, GoneRows.UNSTAGED, Optional.empty(), changes.link());
            }
            resumedFrom = bookmark;
            KeyTable gone = stageKeys(changes.goneKeys(keyColumns()));
            return staged(rows, GoneRows.LISTED, Optional.of(gone), changes.link());
        }
    }

    /** Starts the cursor from the job's last bound, or lower if the table has since lost rows. */
    private void resume(IncrementalCursor cursor, Bookmark bookmark) {
        StoredColumn column = table.layout().existing(cursor.field()).orElseThrow();
        if (!cursor.comparesWith(column.type())) {
            return;
        }
        String name = sql.quote(column.name());
        String query = "SELECT " + sql.readable("MAX(" + name + ")", column.type()) + ", COUNT(*) - COUNT(" + name
                + ") FROM " + table.rows().from();
        @Nullable
        Object[] figures =
                session.list(query, List.of(column.type(), DataType.BIGINT)).get(0);
        Object highest = figures[0];
        if (highest != null) {
            cursor.resume(bookmark.bound(), highest);
            resumedFrom = Optional.of(bookmark);
            cursorNeverNull = Objects.equals(figures[1], 0L);
        }
    }

    /** See {@link Execution.Load#earlierRecords}. */
    private List<String> earlierRecords() {
        return job.fields().stream()
                .filter(field -> !job.keys().isEmpty() && field.source().name().equals(Execution.Load.RECORD_COLUMN))
                .flatMap(field -> table.layout().existing(field).stream())
                .flatMap(record -> table.layout().unmatched().stream()
                        .map(column -> "SELECT " + sql.readable(sql.quote(record.name()), record.type()) + " FROM "
                                + table.rows().from() + " AND " + sql.quote(column.name()) + " IS NOT NULL AND "
                                + sql.quote(record.name()) + " IS NOT NULL LIMIT 3"))
                .flatMap(query -> session.texts(query).stream())
                .toList();
    }

    private StagedLoad staged(StagingTable rows, GoneRows gone, Optional<KeyTable> listed, Optional<Secret> link) {
        if (!job.keys().isEmpty() && table.exists()) {
            workspace.prepareJoins(rows.name(), job.keys().get(0).staged());
        }
        String distinct = new StagedKeys(warehouse, session).distinctRows(job, rows.name());
        return new StagedLoad(
                rows,
                new KeyTable(warehouse, distinct, job.keys()),
                gone,
                listed,
                link.map(next -> FeedLinks.seal(next, job.query())));
    }

    private StagingTable stageQuery() {
        execution.beginLoad(new Execution.Load(
                resumedFrom
                        .filter(bookmark -> job.cursor().orElseThrow().resumesAt(bookmark.bound()))
                        .map(Bookmark::start),
                job.cursor().filter(cursor -> cursorNeverNull).flatMap(IncrementalCursor::bound),
                earlierRecords()));
        try {
            StagedQuery query = new StagedQuery(job, warehouse);
            String name = query.stage(workspace, stagingIds.get());
            return new StagingTable(name, query.measure(session, name), warehouse, session);
        } catch (Declined e) {
            return stageRows(job.query().open(job.cursor().flatMap(IncrementalCursor::filter)));
        }
    }

    private StagingTable stageRows(RowStream rows) {
        AtomicLong count = new AtomicLong();
        return stage(
                job.fields(),
                rows.map(row -> job.check(row, count.incrementAndGet())),
                count,
                table.whole(job).filter(any -> alone));
    }

    private KeyTable stageKeys(RowStream keys) {
        List<LoadField> key = job.keys();
        List<LoadField> parts = IntStream.range(0, key.size())
                .mapToObj(i -> key.get(i).stagedAgain(job.fields().size() + i))
                .toList();
        AtomicLong count = new AtomicLong();
        String name = stage(
                        parts,
                        keys.map(row -> LoadField.acceptRow(parts, row, count.incrementAndGet())),
                        count,
                        Optional.empty())
                .name();
        workspace.prepareJoins(name, parts.get(0).staged());
        return new KeyTable(warehouse, name + " AS k" + Warehouse.RESERVED, parts);
    }

    /** Returns the staging table, once it is known to hold every row that was counted. */
    private StagingTable stage(
            List<LoadField> fields, RowStream checked, AtomicLong count, Optional<WholeTable> whole) {
        List<Column> columns = fields.stream().map(LoadField::staged).toList();
        String name;
        try (RowStream ahead = RowChannel.takeOver(execution, READ_AHEAD_BYTES, checked)) {
            name = whole.isPresent()
                    ? workspace.stageWhole(stagingIds.get(), columns, ahead, whole.get())
                    : workspace.stage(stagingIds.get(), columns, ahead);
        }
        long staged = workspace.countStaged(name);
        if (staged != count.get()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "The query gave " + count + " rows, but the warehouse received " + staged + ".");
        }
        return new StagingTable(name, staged, warehouse, session);
    }

    private List<Column> keyColumns() {
        return job.keys().stream().map(LoadField::source).toList();
    }
}
