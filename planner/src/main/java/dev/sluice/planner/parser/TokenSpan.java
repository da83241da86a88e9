package dev.sluice.planner.parser;

import static java.util.stream.Collectors.joining;

import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** A run of tokens that the parser has passed, so that it is known which of them are names. */
public record TokenSpan(List<SqlToken> tokens, BitSet names) {
    private static final Set<String> TIGHT_BEFORE = Keywords.words(") [ ] , .");
    private static final Set<String> TIGHT_AFTER = Keywords.words("( [ .");
    private static final Set<String> CALL_LIKE = Keywords.words("CAST LEFT RIGHT");

    /** The text on one line, with regular spacing and with keywords and functions in upper case. */
    public String readable() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            text.append(i == 0 || isTight(i) ? "" : " ")
                    .append(
                            names.get(i)
                                    ? token.name()
                                    : token.kind() == SqlToken.TokenKind.WORD ? token.value() : token.written());
        }
        return text.toString().replaceAll("\\s+", " ");
    }

    private boolean isTight(int index) {
        SqlToken last = tokens.get(index - 1);
        SqlToken token = tokens.get(index);
        boolean sign = last.is("-") && (index == 1 || !endsOperand(tokens.get(index - 2)));
        return sign
                || token.isAny(TIGHT_BEFORE)
                || last.isAny(TIGHT_AFTER)
                || (token.is("(")
                        && (last.isAny(CALL_LIKE) || (last.isName() && !last.is("OVER") && !last.is("FILTER"))));
    }

    private static boolean endsOperand(SqlToken token) {
        return token.is(")")
                || token.is("]")
                || (token.kind() != SqlToken.TokenKind.SYMBOL && !token.isAny(Keywords.RESERVED));
    }

    /** A text that is the same for two spans exactly when they differ only in layout, comments and the case of words. */
    public String canonical() {
        return tokens.stream()
                .map(token -> token.kind() == SqlToken.TokenKind.WORD ? token.value() : token.written())
                .collect(joining(" "));
    }
}
