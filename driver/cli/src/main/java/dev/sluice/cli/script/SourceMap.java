package dev.sluice.cli.script;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The SQL that the driver is given, and the way back from a place in it to the place in the script. */
public record SourceMap(Script.WrittenStatement written, String sql, List<Edit> edits) {
    private static final Pattern POSITION = Pattern.compile("^Line (\\d+), column (\\d+): ");

    /** What a parameter became, between two offsets of the driver's SQL. */
    record Edit(ScriptPlaceholder placeholder, int start, int end) {}

    /** Restates an error in terms of the script. */
    String locate(String message) {
        Matcher position = POSITION.matcher(message);
        if (!position.find()) {
            return written.start().atLine(message);
        }
        String problem = message.substring(position.end());
        int offset = offset(Integer.parseInt(position.group(1)), Integer.parseInt(position.group(2)));
        int original = offset;
        for (Edit edit : edits) {
            ScriptPlaceholder placeholder = edit.placeholder();
            if (offset >= edit.end()) {
                original = placeholder.end() + offset - edit.end();
            } else if (offset >= edit.start()) {
                original = placeholder.start();
                if (problem.startsWith("Syntax error at ?")) {
                    problem = ":" + placeholder.name() + " is a value, and none can stand here. For a name, write :"
                            + ScriptToken.quote(placeholder.name()) + ".";
                }
            }
        }
        return written.start().after(written.sql().substring(0, original)).atColumn(problem);
    }

    private int offset(int line, int column) {
        int lineStart = 0;
        for (int i = 1; i < line; i++) {
            lineStart = sql.indexOf('\n', lineStart) + 1;
        }
        return Math.max(0, Math.min(lineStart + column - 1, sql.length()));
    }
}
