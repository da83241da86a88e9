package dev.sluice.cli.shell;

import dev.sluice.cli.script.ScriptToken;
import java.util.ArrayList;
import java.util.List;

/** Reads names with dots between them, such as {@code wh."Order Details"}. */
final class DottedName {
    private DottedName() {}

    static List<String> parse(String text) {
        return ScriptToken.significant(text).stream()
                .filter(token -> !token.is("."))
                .map(ScriptToken::name)
                .toList();
    }

    /** The names that start at an index. */
    static List<String> from(List<ScriptToken> tokens, int start) {
        List<String> names = new ArrayList<>();
        for (int i = start;
                i < tokens.size()
                        && tokens.get(i).isName()
                        && (i == start || tokens.get(i - 1).is("."));
                i += 2) {
            names.add(tokens.get(i).name());
        }
        return names;
    }

    /** The names that end the tokens, if a dot follows the last of them. */
    static List<String> qualifier(List<ScriptToken> tokens) {
        List<String> names = new ArrayList<>();
        for (int i = tokens.size() - 2;
                i >= 0 && tokens.get(i).isName() && tokens.get(i + 1).is(".");
                i -= 2) {
            names.add(0, tokens.get(i).name());
        }
        return names;
    }
}
