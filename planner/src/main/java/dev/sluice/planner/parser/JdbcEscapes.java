package dev.sluice.planner.parser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** JDBC's escapes in braces that mean just what is inside them: {@code escape}, {@code limit} and {@code oj}. */
final class JdbcEscapes {
    private static final Set<String> TRANSPARENT = Set.of("ESCAPE", "LIMIT", "OJ");

    private JdbcEscapes() {}

    static List<SqlToken> unwrap(List<SqlToken> tokens) {
        List<SqlToken> kept = new ArrayList<>();
        Deque<Boolean> dropped = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            boolean drop;
            if (token.is("{")) {
                drop = tokens.get(i + 1).isAny(TRANSPARENT);
                dropped.push(drop);
            } else if (token.is("}")) {
                drop = !dropped.isEmpty() && dropped.pop();
            } else {
                drop = token.is("OJ") && i > 0 && tokens.get(i - 1).is("{");
            }
            if (!drop) {
                kept.add(token);
            }
        }
        return kept;
    }
}
