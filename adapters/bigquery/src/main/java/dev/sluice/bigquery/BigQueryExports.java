package dev.sluice.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads large results as files, which is quicker than by pages. Each has a folder that is named after its time, so that
 * one which a killed process left can be told from one in use.
 */
record BigQueryExports(CloudStorage storage, int fewestRows) {
    private static final SqlDialect SQL = BigQueryDatabase.DIALECT;
    private static final String FOLDER = Warehouse.RESERVED + "_export_";
    private static final Duration ABANDONED_AFTER = Duration.ofDays(2);

    /** Types with no exact form in Avro are left to the pages. */
    boolean suits(BigQueryResult result) {
        return result.size() >= fewestRows
                && result.table().isPresent()
                && BigQueryTypes.columns(result.fields()).stream()
                        .allMatch(column -> column.form() == StoredColumn.Form.SAME);
    }

    /** Exports the result's own table, so that the query is not run again and the number of rows is known. */
    RowStream read(BigQueryResult result, List<DataType> types, BigQueryJobs jobs, BigQueryJobOptions options) {
        Execution execution = jobs.execution();
        String folder = start() + execution.start().getEpochSecond() + "_" + UUID.randomUUID() + "/";
        Runnable cleanUp = () -> remove(key -> key.startsWith(folder) || isAbandoned(key), execution);
        try {
            String sql = export(result.table().orElseThrow(), result.fields(), folder);
            jobs.runWithoutRetry(options.standard(new Engine.Statement(sql, List.of())));
            return new ExportedRows(storage, storage.list(folder), result, types, execution, cleanUp);
        } catch (RuntimeException e) {
            cleanUp.run();
            throw e;
        }
    }

    private String export(TableReference table, List<TableFieldSchema> fields, String folder) {
        TableName name = new SchemaName(table.getProjectId(), table.getDatasetId()).table(table.getTableId());
        List<StoredColumn> columns = BigQueryTypes.columns(fields);
        return "EXPORT DATA OPTIONS (uri = " + SQL.text(storage.location().url(folder + "*.avro"))
                + ", format = 'AVRO', compression = 'DEFLATE') AS SELECT "
                + IntStream.range(0, columns.size())
                        .mapToObj(i -> exported(columns.get(i)) + " AS c" + i)
                        .collect(joining(", "))
                + " FROM " + SQL.from(name);
    }

    /** In the form that the pages have, so that nothing depends on Avro's logical types. */
    private static String exported(StoredColumn column) {
        String name = SQL.quote(column.name());
        return switch (column.type().kind()) {
            case INSTANT -> "UNIX_MICROS(" + name + ")";
            case DECIMAL, DATE, TIME, TIMESTAMP -> "CAST(" + name + " AS STRING)";
            default -> name;
        };
    }

    private String start() {
        return storage.location().prefix() + FOLDER;
    }

    private boolean isAbandoned(String key) {
        Matcher time = Pattern.compile("(\\d{1,12})_[0-9a-f-]{36}/").matcher(key.substring(start().length()));
        return time.lookingAt()
                && Instant.ofEpochSecond(Long.parseLong(time.group(1)))
                        .plus(ABANDONED_AFTER)
                        .isBefore(Instant.now());
    }

    private void remove(Predicate<String> unwanted, Execution execution) {
        try {
            storage.list(start()).stream().filter(unwanted).forEach(storage::delete);
        } catch (SluiceException e) {
            execution.listener().warning("Exported files are left for a later query to remove. " + e.getMessage());
        }
    }
}
