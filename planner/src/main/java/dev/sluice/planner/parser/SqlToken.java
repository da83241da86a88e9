package dev.sluice.planner.parser;

import dev.sluice.planner.syntax.TextPosition;
import java.util.Set;

/**
 * One word, value or symbol of a statement.
 *
 * @param value a word in upper case, or what a quoted name or text says, or else the token as written
 * @param name the name that it spells, in the letter case that the {@link Lexicon} gives it
 */
public record SqlToken(TokenKind kind, String value, String name, TextPosition at, int end) {
    public enum TokenKind {
        WORD,
        QUOTED_NAME,
        TEXT,
        BINARY,
        /** Its value is of 0s and 1s. */
        BITS,
        NUMBER,
        /** {@code $n}, whose value is its number. */
        PARAMETER,
        SYMBOL,
        END
    }

    /** Whether this is the given symbol or keyword. */
    public boolean is(String wordOrSymbol) {
        return (kind == TokenKind.WORD || kind == TokenKind.SYMBOL) && value.equals(wordOrSymbol);
    }

    public boolean isAny(Set<String> wordsOrSymbols) {
        return (kind == TokenKind.WORD || kind == TokenKind.SYMBOL) && wordsOrSymbols.contains(value);
    }

    /** Whether it can be a name wherever one may stand. */
    public boolean isName() {
        return kind == TokenKind.QUOTED_NAME || (kind == TokenKind.WORD && !Keywords.RESERVED.contains(value));
    }

    /** Whether it can be a name after AS or a dot, where a reserved word can too. */
    public boolean isLabel() {
        return kind == TokenKind.QUOTED_NAME || kind == TokenKind.WORD;
    }

    public String written() {
        return at.sql().substring(at.offset(), end);
    }
}
