package dev.sluice.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.database.warehouse.StagedFile;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** One load's rows as gzip CSV files in S3, with the manifest that makes COPY fail if one is missing. */
record CsvFiles(StagingArea staging, String load, Execution execution, String nullMarker) {
    private static final int BUFFER = 64 * 1024;

    /** The marker of NULL is random, since COPY takes any text that equals it for NULL, quoted or not. */
    CsvFiles(StagingArea staging, String load, Execution execution) {
        this(staging, load, execution, "N" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits()));
    }

    /** Returns the manifest's URL, or nothing if there are no rows. */
    Optional<String> upload(RowStream rows) {
        List<String> urls = new ArrayList<>();
        StringBuilder lines = new StringBuilder();
        try {
            @Nullable Object[] row = rows.next();
            while (row != null) {
                StagedFile part = new StagedFile();
                try (OutputStream gzip = new FastGzip(part)) {
                    while (row != null && !part.isFull()) {
                        for (; row != null && lines.length() < BUFFER; row = rows.next()) {
                            append(lines, row);
                        }
                        gzip.write(lines.toString().getBytes(UTF_8));
                        lines.setLength(0);
                    }
                }
                urls.add(staging.put(load, "part-" + urls.size() + ".csv.gz", part, execution));
            }
            return urls.isEmpty()
                    ? Optional.empty()
                    : Optional.of(staging.put(load, "manifest.json", manifest(urls), execution));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void append(StringBuilder line, @Nullable Object[] row) {
        for (int i = 0; i < row.length; i++) {
            Object value = row[i];
            if (value == null) {
                line.append(nullMarker);
            } else if (value instanceof String || value instanceof byte[]) {
                line.append('"')
                        .append(Values.toText(value).replace("\"", "\"\""))
                        .append('"');
            } else {
                line.append(Values.toText(value)).append(value instanceof Instant ? "+00" : "");
            }
            line.append(i == row.length - 1 ? '\n' : ',');
        }
    }

    private static StagedFile manifest(List<String> urls) throws IOException {
        StagedFile manifest = new StagedFile();
        try (JsonGenerator json = new JsonFactory().createGenerator(manifest)) {
            json.writeStartObject();
            json.writeArrayFieldStart("entries");
            for (String url : urls) {
                json.writeStartObject();
                json.writeStringField("url", url);
                json.writeBooleanField("mandatory", true);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        return manifest;
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, BUFFER);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
