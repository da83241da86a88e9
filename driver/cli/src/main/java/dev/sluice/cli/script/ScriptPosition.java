package dev.sluice.cli.script;

/**
 * A place in a script. Lines and columns count from 1.
 *
 * @param file empty for text that is not from a file
 */
public record ScriptPosition(String file, int line, int column) {
    /** The place just past some text that starts here. */
    ScriptPosition after(String text) {
        int lastBreak = text.lastIndexOf('\n');
        return lastBreak < 0
                ? new ScriptPosition(file, line, column + text.length())
                : new ScriptPosition(
                        file, line + (int) text.chars().filter(c -> c == '\n').count(), text.length() - lastBreak);
    }

    /** Puts the line and the column before a message. */
    String atColumn(String message) {
        return (file.isEmpty() ? "Line " + line + ", column " + column : file + ":" + line + ":" + column) + ": "
                + message;
    }

    /** Puts the file and the line before a message, if there is a file. */
    public String atLine(String message) {
        return file.isEmpty() ? message : file + ":" + line + ": " + message;
    }
}
