package dev.sluice.cli.shell;

import dev.sluice.cli.script.ScriptToken;
import java.util.List;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells JLine whether an entry needs another line, and which word is being completed. */
final class EntryParser extends DefaultParser {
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
        String word = line.substring(start, cursor);
        return new ArgumentList(line, List.of(word), 0, word.length(), cursor, null, word.length(), word.length()) {
            /** A candidate is already quoted as SQL needs it. */
            @Override
            public CharSequence escape(CharSequence candidate, boolean complete) {
                return candidate;
            }
        };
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
}
