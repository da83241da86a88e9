package dev.sluice.planner.parser;

/** The rules by which a statement's text becomes tokens. */
public enum Lexicon {
    /** A parameter is {@code ?}, {@code //} starts a comment, and a name keeps the case that it was written in. */
    SLUICE,
    /**
     * A parameter is {@code $1}, comments nest, and a name without quotes is in lower case. {@code 1e3} is exact, and
     * {@code X'ff'} is a string of bits.
     */
    POSTGRES
}
