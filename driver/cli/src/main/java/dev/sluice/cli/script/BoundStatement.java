package dev.sluice.cli.script;

import dev.sluice.jdbc.parser.Command;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of a script that is ready to run. */
public final class BoundStatement {
    private static final int SUMMARY_LENGTH = 60;

    private final SourceMap source;
    private final List<Object> values;
    private final Command command;

    BoundStatement(SourceMap source, List<Object> values, Command command) {
        this.source = source;
        this.values = values;
        this.command = command;
    }

    public Script.Statement written() {
        return source.written();
    }

    /** The statement for the driver, with a {@code ?} for each value. */
    public String sql() {
        return source.sql();
    }

    public List<@Nullable Object> values() {
        return new ArrayList<@Nullable Object>(values);
    }

    public Command command() {
        return command;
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
