package dev.sluice.bigquery;

import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** The rows of exported Avro files. Each is downloaded before it is read, so that a slow reader holds no connection. */
final class ExportedRows implements RowStream {
    private final CloudStorage storage;
    private final Iterator<String> keys;
    private final BigQueryResult result;
    private final List<DataType> types;
    private final Execution execution;
    private final Runnable cleanUp;
    private @Nullable DataFileStream<GenericRecord> file;
    private long read;
    private boolean closed;

    ExportedRows(
            CloudStorage storage,
            List<String> keys,
            BigQueryResult result,
            List<DataType> types,
            Execution execution,
            Runnable cleanUp) {
        this.storage = storage;
        this.keys = keys.iterator();
        this.result = result;
        this.types = types;
        this.execution = execution;
        this.cleanUp = cleanUp;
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
            cleanUp.run();
        }
    }
}
