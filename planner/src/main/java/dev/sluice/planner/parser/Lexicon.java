package dev.sluice.planner.parser;

import java.util.Set;

/** The rules by which a dialect's text becomes tokens: those of Sluice's own SQL, but for some. */
public record Lexicon(Set<Rule> rules) {
    public static final Lexicon SLUICE = new Lexicon(Set.of());

    public enum Rule {
        /** A parameter is {@code $1}, and {@code ?} is only an operator. */
        NUMBERED_PARAMETERS,
        /** Comments nest, and {@code //} starts none. */
        NESTED_COMMENTS,
        /** A name without quotes is in lower case. */
        FOLDED_NAMES,
        /** {@code 1e3} is a decimal. */
        EXACT_EXPONENTS,
        /** {@code B'10'} and {@code X'ff'} are strings of bits. */
        BIT_STRINGS
    }

    boolean has(Rule rule) {
        return rules.contains(rule);
    }
}
