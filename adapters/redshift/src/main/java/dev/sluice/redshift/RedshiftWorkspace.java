package dev.sluice.redshift;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.JdbcWorkspace;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.ChildTask;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Stages rows by COPY from S3. */
final class RedshiftWorkspace extends JdbcWorkspace {
    private static final String ERRORS = "sys_load_error_detail";

    private final SqlDialect sql;
    private final StagingArea staging;
    private final String access;

    /** Takes the clauses of COPY that let it read the staging area. */
    RedshiftWorkspace(JdbcSession session, Warehouse warehouse, StagingArea staging, String access) {
        super(session, warehouse);
        this.sql = warehouse.sql();
        this.staging = staging;
        this.access = access;
    }

    @Override
    public void hold(String load) {
        createTemporary(Warehouse.holdTable(load), List.of(Column.of("held", DataType.BOOLEAN)));
    }

    @Override
    public String stage(String load, List<Column> columns, RowStream rows) {
        String table = createTemporary(Warehouse.stagingTable(load), columns);
        CsvFiles files = new CsvFiles(staging, load, session().execution());
        Optional<String> manifest;
        // Redshift ends a session that has been idle for an hour.
        ChildTask<?> keepAlive = Workspace.heartbeat(() -> session().execute("SELECT 1"));
        try (keepAlive) {
            manifest = files.upload(rows);
        }
        manifest.ifPresent(url -> copy(table, url, files.nullMarker(), load));
        return table;
    }

    private void copy(String table, String manifest, String nullMarker, String load) {
        try {
            session()
                    .execute("COPY " + table + " FROM " + sql.text(manifest) + " " + access
                            + " MANIFEST FORMAT AS CSV GZIP NULL AS " + sql.text(nullMarker)
                            + " COMPUPDATE OFF STATUPDATE OFF");
        } catch (SluiceException e) {
            if (!e.getMessage().contains("_load_error")) {
                throw e;
            }
            List<String> details = session()
                    .texts("SELECT TRIM(error_message) FROM " + ERRORS + " WHERE file_name LIKE "
                            + sql.text("%" + load + "%") + " LIMIT 1");
            throw details.isEmpty() ? e : e.adding(details.get(0));
        }
    }

    /**
     * Every publication writes to the log, and Redshift aborts one of two that overlap. So they take turns, by a lock on
     * the log, which holds up no reader of the table. It must come first: the next statement fixes what is seen.
     */
    @Override
    public void publish(List<TableName> tables, Supplier<List<Publication>> plan) {
        // All are planned first, so that none is made if one cannot be.
        List<RedshiftColumnChange> changes = plan.get().stream()
                .flatMap(publication -> publication.changes().stream()
                        .flatMap(change ->
                                RedshiftColumnChange.of(publication.table(), change, session(), warehouse).stream()))
                .toList();
        changes.stream()
                .filter(change -> !change.inTransaction())
                .forEach(change -> change.statements().forEach(this::execute));
        TableName log = session().defaultSchema().table(Warehouse.LOG);
        boolean logExists = session().describe(log).isPresent();
        session().inTransaction(() -> {
            if (logExists) {
                session().execute("LOCK " + sql.quote(log));
            }
            apply(plan.get());
        });
    }

    @Override
    protected void apply(TableName table, TableChange change) {
        RedshiftColumnChange.of(table, change, session(), warehouse)
                .ifPresentOrElse(own -> own.statements().forEach(this::execute), () -> super.apply(table, change));
    }
}
