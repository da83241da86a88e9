package dev.sluice.cli.script;

import dev.sluice.spi.text.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * A named parameter in a statement, between two offsets.
 *
 * @param quoted true for {@code :"name"}, which stands for a name, and false for {@code :name}, which is a value
 */
record ScriptPlaceholder(String name, boolean quoted, int start, int end) {
    /** The functions whose own syntax has a colon, as in {@code JSON_OBJECT('key' : value)}. */
    private static final Set<String> PAIRING = Set.of("json_object", "json_objectagg");

    /** After one of these words a value must come, so a colon there starts a parameter even in such a function. */
    private static final Set<String> LEADING = Set.of(
            "key",
            "value",
            "case",
            "when",
            "then",
            "else",
            "and",
            "or",
            "not",
            "like",
            "ilike",
            "between",
            "from",
            "to",
            "escape",
            "interval",
            "zone");

    static List<ScriptPlaceholder> in(String sql) {
        List<ScriptToken> tokens = ScriptToken.significant(sql);
        List<ScriptPlaceholder> found = new ArrayList<>();
        Deque<String> calls = new ArrayDeque<>(List.of(""));
        for (int i = 0; i + 1 < tokens.size(); i++) {
            ScriptToken token = tokens.get(i);
            ScriptToken next = tokens.get(i + 1);
            ScriptToken previous = tokens.get(Math.max(0, i - 1));
            if (token.is("(")) {
                calls.push(Names.fold(previous.text()));
            } else if (token.is(")") && calls.size() > 1) {
                calls.pop();
            } else if (token.is(":")
                    && next.isName()
                    && next.start() == token.end()
                    && !(PAIRING.contains(calls.element()) && endsKey(previous, token))) {
                found.add(new ScriptPlaceholder(
                        next.name(),
                        next.kind() == ScriptToken.ScriptTokenKind.QUOTED_NAME,
                        token.start(),
                        next.end()));
            }
        }
        return found;
    }

    private static boolean endsKey(ScriptToken token, ScriptToken colon) {
        return switch (token.kind()) {
            case SYMBOL -> token.is(")") || token.is("]");
            case WORD -> token.end() == colon.start() || !LEADING.contains(Names.fold(token.text()));
            default -> true;
        };
    }
}
