package dev.sluice.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.ChildTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Stages rows as Avro in a table that expires, and publishes them with a script. */
final class BigQueryWorkspace implements Workspace {
    /** How long a hold lasts unless it is renewed. It outlives several missed heartbeats. */
    private static final Duration HOLD_LIFE = Duration.ofMinutes(30);

    private static final Duration STAGING_LIFE = Duration.ofDays(7);

    private final BigQuerySession session;
    private final BigQueryJobs jobs;
    private final BigQueryWarehouse warehouse;
    private final ScratchTables scratch;
    private final List<Runnable> releases = new ArrayList<>();

    BigQueryWorkspace(BigQuerySession session, BigQueryWarehouse warehouse) {
        this.session = session;
        this.jobs = session.jobs();
        this.warehouse = warehouse;
        this.scratch = warehouse.scratch;
    }

    @Override
    public DatabaseSession session() {
        return session;
    }

    /** No connection ends with the process, so the hold is a table that expires unless it is renewed. */
    @Override
    public void hold(String load) {
        String table = Warehouse.holdTable(load);
        scratch.create(table, fields(List.of(Column.of("held", DataType.BOOLEAN))), HOLD_LIFE, jobs.execution());
        ChildTask<?> heartbeat = Workspace.heartbeat(() -> scratch.renew(table, HOLD_LIFE));
        releases.add(() -> {
            heartbeat.close();
            scratch.dropOrLeave(table);
        });
    }

    @Override
    public String stage(String load, List<Column> columns, RowStream rows) {
        String name = Warehouse.stagingTable(load);
        TableReference table = scratch.create(name, fields(columns), STAGING_LIFE, jobs.execution());
        AvroFiles files = new AvroFiles(columns);
        if (warehouse.staging.isEmpty()) {
            files.write(rows, (part, number) -> jobs.run(loadJob(table, List.of()), Optional.of(part)));
        } else {
            StagingArea area = warehouse.staging.get();
            int parts = files.write(
                    rows, (part, number) -> area.put(load, "part-" + number + ".avro", part, jobs.execution()));
            if (parts > 0) {
                jobs.run(loadJob(table, List.of(area.url(load, "part-*"))), Optional.empty());
            }
        }
        return warehouse.sql().quote(session.defaultSchema().table(name));
    }

    @Override
    public String stage(String load, List<Column> columns, String select) {
        String name = Warehouse.stagingTable(load);
        scratch.create(name, fields(columns), STAGING_LIFE, jobs.execution());
        String table = warehouse.sql().quote(session.defaultSchema().table(name));
        execute("INSERT INTO " + table + " (" + warehouse.names(columns) + ") " + select);
        return table;
    }

    @Override
    public void execute(String sql) {
        jobs.query(sql);
    }

    private List<TableFieldSchema> fields(List<Column> columns) {
        return columns.stream()
                .map(column -> new TableFieldSchema()
                        .setName(column.name())
                        .setType(BigQueryTypes.unsized(BigQueryTypes.name(column.type()))))
                .toList();
    }

    private static JobConfiguration loadJob(TableReference table, List<String> uris) {
        return new JobConfiguration()
                .setLoad(new JobConfigurationLoad()
                        .setDestinationTable(table)
                        .setSourceUris(uris.isEmpty() ? null : uris)
                        .setSourceFormat("AVRO")
                        .setUseAvroLogicalTypes(true)
                        .setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC"))
                        .setCreateDisposition("CREATE_NEVER")
                        .setWriteDisposition("WRITE_APPEND"));
    }

    /**
     * A transaction cannot hold DDL. So the changes that lose nothing come before it, and a column is dropped only after
     * it. Two transactions cannot both commit, since each updates the log.
     */
    @Override
    public void publish(List<TableName> tables, Supplier<List<Publication>> plan) {
        List<Publication> publications = plan.get();
        publications.forEach(this::checkPartitions);
        try {
            publications.forEach(this::prepare);
        } catch (SluiceException e) {
            // Another load may just have made one of the changes.
            List<Publication> again = plan.get();
            if (changes(again).equals(changes(publications))) {
                throw e;
            }
            publications = again;
            publications.forEach(this::prepare);
        }
        commit(publications);
        publications.forEach(this::dropColumns);
    }

    private static List<List<TableChange>> changes(List<Publication> publications) {
        return publications.stream().map(Publication::changes).toList();
    }

    private static <T extends TableChange> Stream<T> changes(Publication publication, Class<T> kind) {
        return publication.changes().stream().filter(kind::isInstance).map(kind::cast);
    }

    private void dropColumns(Publication publication) {
        changes(publication, TableChange.Drop.class).forEach(drop -> {
            try {
                apply(publication.table(), drop);
            } catch (SluiceException e) {
                String problem = drop.column().name() + " could not be dropped after all: " + e.getMessage();
                jobs.execution().listener().warning("The rows are loaded, but " + problem);
            }
        });
    }

    @Override
    public TableRules rules(TableName table) {
        return new TableRules(
                Set.of(),
                List.of(),
                Set.of(),
                Set.of(),
                session.find(table).map(BigQueryPartitioning::everyRow).orElse("TRUE"));
    }

    private void checkPartitions(Publication publication) {
        publication
                .rows()
                .ifPresent(rows -> changes(publication, TableChange.Create.class)
                        .flatMap(create -> BigQueryPartitioning.of(create).stream())
                        .findFirst()
                        .or(() -> session.find(publication.table()).flatMap(BigQueryPartitioning::of))
                        .ifPresent(partitioning -> partitioning.check(rows, session)));
    }

    private void prepare(Publication publication) {
        TableName table = publication.table();
        changes(publication, TableChange.Drop.class)
                .map(drop -> drop.column().name())
                .forEach(column -> session.find(table).ifPresent(found -> checkDroppable(found, column)));
        publication.changes().stream()
                .filter(change -> !(change instanceof TableChange.Drop))
                .forEach(change -> apply(table, change));
    }

    private static void checkDroppable(Table table, String column) {
        if ((table.getTimePartitioning() != null
                        && column.equals(table.getTimePartitioning().getField()))
                || (table.getRangePartitioning() != null
                        && column.equals(table.getRangePartitioning().getField()))
                || (table.getClustering() != null
                        && table.getClustering().getFields().contains(column))) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED,
                    "The query lacks " + column + ", and BigQuery cannot drop a column that partitions or clusters a"
                            + " table. Select it, or use OPTIONS (missing_columns = 'keep').");
        }
    }

    private void apply(TableName table, TableChange change) {
        warehouse.statements(table, change).forEach(jobs::query);
    }

    /** A lone statement needs no transaction, and then BigQuery queues it behind others instead of aborting it. */
    private void commit(List<Publication> publications) {
        List<String> variables = new ArrayList<>();
        List<String> script = new ArrayList<>();
        for (Publication publication : publications) {
            int first = variables.size();
            for (String statement :
                    publication.rows().map(RowChanges::statements).orElse(List.of())) {
                String count = "n" + Warehouse.RESERVED + "_" + variables.size();
                variables.add(count);
                script.add(statement);
                script.add("SET " + count + " = @@row_count");
            }
            script.addAll(publication.logStatements());
            publication.claim().ifPresent(claim -> {
                script.add(claim.apply(List.copyOf(variables.subList(first, variables.size()))));
                script.add("IF @@row_count <> 1 THEN RAISE USING MESSAGE = "
                        + warehouse.sql().text(Publication.CLAIM_LOST) + "; END IF");
            });
        }
        if (script.size() > 1) {
            script.add(0, "BEGIN TRANSACTION");
            script.add("COMMIT TRANSACTION");
        }
        if (!variables.isEmpty()) {
            script.add(0, "DECLARE " + String.join(", ", variables) + " INT64");
        }
        if (!script.isEmpty()) {
            // BigQuery aborts a transaction that overlaps another on the log, so one connection's loads do not race.
            warehouse.turns.take(jobs.execution(), () -> jobs.query(String.join(";\n", script)));
        }
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
