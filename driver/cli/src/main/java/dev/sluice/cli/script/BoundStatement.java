package dev.sluice.cli.script;

import dev.sluice.jdbc.parser.Command;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of a script that is ready to run. */
public record BoundStatement(SourceMap source, List<@Nullable Object> values, Command command) {
    private static final int SUMMARY_LENGTH = 60;

    public Script.WrittenStatement written() {
        return source.written();
    }

    /** The statement for the driver, with a {@code ?} for each value. */
    public String sql() {
        return source.sql();
    }

    /** The start of the statement, on one line. */
    public String summary() {
        String line = written().sql().replaceAll("\\s+", " ");
        return line.length() > SUMMARY_LENGTH ? line.substring(0, SUMMARY_LENGTH) + "..." : line;
    }

    /** Restates one of the driver's errors in terms of the script. */
    public String locate(String message) {
        return source.locate(message);
    }
}
