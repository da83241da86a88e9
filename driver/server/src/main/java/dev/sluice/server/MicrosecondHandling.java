package dev.sluice.server;

/** What to do about microseconds, which Avatica's TIME and TIMESTAMP cannot carry. */
public enum MicrosecondHandling {
    /** Fail at a value that has them. */
    REFUSE,
    /** Drop them. */
    CUT,
    /** Send every such column as VARCHAR. */
    TEXT
}
