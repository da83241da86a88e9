package dev.sluice.cli.output;

import com.google.common.io.MoreFiles;
import dev.sluice.spi.text.Names;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The forms that a result can be written in. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON,
    XLSX;

    /** The format that a file's name implies. */
    public static Optional<OutputFormat> of(Path file) {
        return switch (Names.fold(MoreFiles.getFileExtension(file))) {
            case "csv" -> Optional.of(CSV);
            case "json", "jsonl", "ndjson" -> Optional.of(JSON);
            case "xlsx" -> Optional.of(XLSX);
            default -> Optional.empty();
        };
    }

    /** A number of rows in words, such as {@code 1,200 rows}. */
    public static String count(long rows) {
        return String.format(Locale.ROOT, "%,d %s", rows, rows == 1 ? "row" : "rows");
    }
}
