package dev.sluice.bigquery;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.util.stream.Collectors.toMap;

import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.model.DatasetList;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableConstraints;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableList;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableSchema;
import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.Flattening;
import dev.sluice.database.NativeSql;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableChoice;
import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the catalogue through the REST API, which costs nothing, and rows through query jobs. */
record BigQuerySession(BigQueryJobs jobs, SchemaName defaultSchema, BigQueryJobOptions options)
        implements DatabaseSession {

    private static final long PAGE = 1_000;
    private static final Duration RESULT_LIFE = Duration.ofDays(1);

    @Override
    public List<String> schemas() {
        GoogleApi.GoogleRequest<DatasetList> listing =
                () -> bigQuery().datasets().list(defaultSchema.catalog()).setMaxResults(PAGE);
        return jobs.api().list(jobs.execution(), listing, DatasetList::getDatasets).stream()
                .map(dataset -> dataset.getDatasetReference().getDatasetId())
                .toList();
    }

    @Override
    public List<TableInfo> tables(SchemaName schema) {
        GoogleApi.GoogleRequest<TableList> listing =
                () -> bigQuery().tables().list(schema.catalog(), schema.name()).setMaxResults(PAGE);
        return jobs.api().list(jobs.execution(), listing, TableList::getTables).stream()
                .map(table -> info(table.getTableReference().getTableId(), table.getType(), null))
                .toList();
    }

    @Override
    public Map<String, StoredTable> describe(TableChoice tables) {
        return tables.askEach(name -> find(name)
                .map(table -> new StoredTable(
                        info(name.name(), table.getType(), table.getDescription()),
                        BigQueryTypes.columns(fields(table.getSchema())))));
    }

    @Override
    public Map<String, List<String>> keys(TableChoice tables) {
        return tables.askEach(name -> find(name)
                .map(Table::getTableConstraints)
                .map(TableConstraints::getPrimaryKey)
                .map(TableConstraints.PrimaryKey::getColumns));
    }

    @Override
    public Map<String, List<StoredForeignKey>> references(TableChoice tables) {
        return Map.of();
    }

    @Override
    public Map<String, Map<String, String>> remarks(TableChoice tables) {
        return tables.askEach(name -> find(name)
                .map(table -> fields(table.getSchema()).stream()
                        .filter(field -> field.getDescription() != null)
                        .collect(toMap(TableFieldSchema::getName, TableFieldSchema::getDescription))));
    }

    Optional<Table> find(TableName table) {
        SchemaName dataset = table.schema();
        GoogleApi.GoogleRequest<Table> get =
                () -> bigQuery().tables().get(dataset.catalog(), dataset.name(), table.name());
        return jobs.api().callUnless(HTTP_NOT_FOUND, jobs.execution(), get);
    }

    @Override
    public RowStream query(String sql, List<DataType> types) {
        return new BigQueryResult(jobs, jobs.query(sql)).rows(types);
    }

    /** As {@link Database#read}. */
    RowStream read(Engine.Statement query, List<DataType> types) {
        String name =
                Warehouse.RESERVED + "_result_" + UUID.randomUUID().toString().replace("-", "");
        Job job = jobs.select(options.standard(query), () -> {
            ScratchTables scratch = new ScratchTables(jobs.api(), defaultSchema);
            TableReference table = scratch.create(name, List.of(), RESULT_LIFE, jobs.execution());
            jobs.execution().shared(name, Execution.Registration.class, statement -> () -> scratch.dropOrLeave(name));
            return table;
        });
        BigQueryResult result = new BigQueryResult(jobs, job);
        return options.exports()
                .filter(exports -> exports.suits(result))
                .map(exports -> exports.read(result, types, jobs, options))
                .orElseGet(() -> result.rows(types));
    }

    /** A dry run gives columns only for GoogleSQL, and they are a result's only for a query. */
    @Override
    public Optional<PreparedQuery> describe(NativeSql sql) {
        JobStatistics2 dryRun = jobs.dryRun(options.asWritten(sql.statement()));
        if (options.isLegacy(sql.statement()) || !isSelect(dryRun) || dryRun.getSchema() == null) {
            return Optional.empty();
        }
        return Optional.of(new PreparedQuery(BigQueryTypes.columns(fields(dryRun.getSchema())), true));
    }

    @Override
    public boolean accepts(Engine.Statement query) {
        try {
            return isSelect(jobs.dryRun(options.standard(query)));
        } catch (SluiceException e) {
            if (e.code() != ErrorCode.REMOTE_ERROR) {
                throw e;
            }
            return false;
        }
    }

    /** BigQuery has no read-only transaction, but a query cannot write, and legacy SQL has only queries. */
    @Override
    public StoredResult run(NativeSql sql, boolean readOnly) {
        Engine.Statement statement = sql.statement();
        if (readOnly && !options.isLegacy(statement) && !isSelect(jobs.dryRun(options.asWritten(statement)))) {
            throw new SluiceException(
                    ErrorCode.READ_ONLY, "This connection is read-only, so BigQuery takes only a SELECT.");
        }
        Job job = jobs.runWithoutRetry(options.asWritten(statement));
        if (changed(job).isPresent()) {
            return StoredResult.changed(changed(job).get());
        }
        BigQueryResult result = new BigQueryResult(jobs, job);
        if (result.fields().isEmpty()) {
            return StoredResult.changed(0);
        }
        List<StoredColumn> columns = new Flattening(BigQueryTypes.columns(result.fields())).columns();
        List<DataType> types = columns.stream().map(StoredColumn::type).toList();
        return new StoredResult(columns, result.size(), () -> result.rows(types));
    }

    @Override
    public long execute(Engine.Statement statement) {
        return changed(jobs.runWithoutRetry(options.asWritten(statement))).orElse(0L);
    }

    private static boolean isSelect(JobStatistics2 query) {
        return "SELECT".equals(query.getStatementType());
    }

    private static Optional<Long> changed(Job job) {
        return Optional.ofNullable(job.getStatistics())
                .map(JobStatistics::getQuery)
                .map(JobStatistics2::getNumDmlAffectedRows);
    }

    static List<TableFieldSchema> fields(@Nullable TableSchema schema) {
        return schema == null ? List.of() : orNone(schema.getFields());
    }

    @Override
    public void close() {}

    /** The API leaves out a list that is empty. */
    static <T> List<T> orNone(@Nullable List<T> list) {
        return Objects.requireNonNullElse(list, List.of());
    }

    private static TableInfo info(String name, String type, @Nullable String description) {
        return new TableInfo(
                name,
                type.endsWith("VIEW") ? TableInfo.Kind.VIEW : TableInfo.Kind.TABLE,
                Objects.requireNonNullElse(description, ""));
    }

    private Bigquery bigQuery() {
        return jobs.api().bigQuery();
    }
}
