package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The rows that {@code export.sql} took from PostgreSQL's own catalog. */
final class ExportedRows {
    private static final Map<String, List<Map<String, String>>> FILES = new ConcurrentHashMap<>();

    private ExportedRows() {}

    /** Each row's values by column, without those that are NULL. */
    static List<Map<String, String>> of(String file) {
        return FILES.computeIfAbsent(file, ExportedRows::read);
    }

    static Map<Long, Map<String, String>> byOid(String file) {
        return Maps.uniqueIndex(of(file), row -> Long.valueOf(text(row, "oid")));
    }

    static String text(Map<String, String> row, String column) {
        return Objects.requireNonNull(row.get(column), column);
    }

    private static List<Map<String, String>> read(String file) {
        List<String> lines;
        try {
            lines = Resources.readLines(
                    Resources.getResource(ExportedRows.class, file + ".tsv"), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<String> columns = Splitter.on('\t').splitToList(lines.get(0));
        return lines.stream()
                .skip(1)
                .map(line -> {
                    Map<String, String> row = new HashMap<>();
                    Streams.forEachPair(columns.stream(), Splitter.on('\t').splitToStream(line), row::put);
                    row.values().removeIf("\\N"::equals);
                    return Map.copyOf(row);
                })
                .toList();
    }
}
