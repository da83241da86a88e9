package dev.sluice.cli.shell;

import dev.sluice.cli.script.ScriptToken;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine whether an entry needs another line, and which word is being completed. */
final class EntryParser implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isWhole(line)) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet.");
        }
        int start = ScriptToken.scan(line.substring(0, cursor)).stream()
                .filter(token -> token.end() == cursor && token.isName())
                .mapToInt(ScriptToken::start)
                .findFirst()
                .orElse(cursor);
        return new Entry(line, cursor, line.substring(start, cursor));
    }

    private static boolean isWhole(String line) {
        List<ScriptToken> tokens = ScriptToken.significant(line);
        return tokens.isEmpty()
                || tokens.get(tokens.size() - 1).is(";")
                || ShellCommand.parse(line).isPresent();
    }

    @Override
    public boolean isEscapeChar(char c) {
        return false;
    }

    /** An entry, with as much of a name as stands before the cursor. */
    private record Entry(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
