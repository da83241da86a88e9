package dev.sluice.bigquery;

import static dev.sluice.bigquery.BigQueryDialect.GOOGLE_SQL;
import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads large results as files, which is quicker than by pages. Each has a folder that is named after its time, so that
 * one which a killed process left can be told from one in use.
 */
record BigQueryExports(CloudStorage storage, int fewestRows) {

    private static final String FOLDER = Warehouse.RESERVED + "_export_";
    private static final Duration ABANDONED_AFTER = Duration.ofDays(2);

    /** Whether a result is worth exporting. One with a type that has no exact form in Avro is read by pages. */
    boolean suits(BigQueryResult result) {
        return result.size() >= fewestRows
                && result.table().isPresent()
                && BigQueryTypes.columns(result.fields()).stream()
                        .allMatch(column -> column.form() == StoredColumn.StorageForm.SAME);
    }

    /** Exports the result's own table, so that the query is not run again and the number of rows is known. */
    RowStream read(BigQueryResult result, List<DataType> types, BigQueryJobs jobs, BigQueryJobOptions options) {
        Execution execution = jobs.execution();
        String folder = start() + execution.start().getEpochSecond() + "_" + UUID.randomUUID() + "/";

        try {
            String sql = export(result.table().orElseThrow(), result.fields(), folder);
            jobs.runWithoutRetry(options.standard(new Engine.Statement(sql, List.of())));
            return new AvroRows(folder, result, types, execution);
        } catch (RuntimeException e) {
            remove(folder, execution);
            throw e;
        }
    }

    private String export(TableReference table, List<TableFieldSchema> fields, String folder) {
        TableName name = new SchemaName(table.getProjectId(), table.getDatasetId()).table(table.getTableId());
        List<StoredColumn> columns = BigQueryTypes.columns(fields);
        return "EXPORT DATA OPTIONS (uri = "
                + GOOGLE_SQL.text(storage.location().url(folder + "*.avro"))
                + ", format = 'AVRO', compression = 'DEFLATE') AS SELECT "
                + IntStream.range(0, columns.size())
                        .mapToObj(i -> exported(columns.get(i)) + " AS c" + i)
                        .collect(joining(", "))
                + " FROM " + GOOGLE_SQL.from(name);
    }

    /** Selects a column in the form that the pages have, so that nothing depends on Avro's logical types. */
    private static String exported(StoredColumn column) {
        String name = GOOGLE_SQL.quote(column.name());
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

    /** Removes a folder's files, and any that were abandoned. */
    private void remove(String folder, Execution execution) {
        try {
            storage.list(start()).stream()
                    .filter(key -> key.startsWith(folder) || isAbandoned(key))
                    .forEach(storage::delete);
        } catch (SluiceException e) {
            execution.listener().warning("Exported files are left for a later query to remove. " + e.getMessage());
        }
    }

    /** The rows of exported Avro files. Each is downloaded before it is read, so that a slow reader holds no connection. */
    private final class AvroRows implements RowStream {
        private final Iterator<String> keys;
        private final BigQueryResult result;
        private final List<DataType> types;
        private final Execution execution;
        private final String folder;
        private @Nullable DataFileStream<GenericRecord> file;
        private long read;
        private boolean closed;

        AvroRows(String folder, BigQueryResult result, List<DataType> types, Execution execution) {

            this.folder = folder;
            this.keys = storage.list(folder).iterator();
            this.result = result;
            this.types = types;
            this.execution = execution;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            execution.checkRunning();
            try {
                while (file == null || !file.hasNext()) {
                    closeFile();
                    if (!keys.hasNext()) {
                        result.checkWhole(read);
                        return null;
                    }
                    file = open(keys.next());
                }
                read++;
                return row(file.next());
            } catch (IOException | AvroRuntimeException e) {
                throw new SluiceException(ErrorCode.IO, "Cannot read a file that BigQuery exported (" + e + ").", e);
            }
        }

        private DataFileStream<GenericRecord> open(String key) throws IOException {
            Path copy = Files.createTempFile("sluice", ".avro");
            try {
                storage.download(key, copy, execution);
                return new DataFileStream<>(
                        Files.newInputStream(copy, StandardOpenOption.DELETE_ON_CLOSE), new GenericDatumReader<>());
            } catch (IOException | RuntimeException e) {
                Files.deleteIfExists(copy);
                throw e;
            }
        }

        private @Nullable Object[] row(GenericRecord record) {
            @Nullable Object[] row = new Object[types.size()];
            for (int i = 0; i < row.length; i++) {
                Object value = record.get(i);
                if (value instanceof ByteBuffer buffer) {
                    byte[] bytes = new byte[buffer.remaining()];
                    buffer.get(bytes);
                    row[i] = bytes;
                } else if (value != null) {
                    row[i] = BigQueryCells.value(value.toString(), types.get(i));
                }
            }
            return row;
        }

        private void closeFile() throws IOException {
            if (file != null) {
                file.close();
                file = null;
            }
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                try {
                    closeFile();
                } catch (IOException ignored) {
                    // It was only read.
                }
                remove(folder, execution);
            }
        }
    }
}
