package dev.sluice.spi.disk;

/** The byte that starts each written value, and says what follows it. */
enum ValueTag {
    NULL,
    FALSE,
    TRUE,
    SHORT,
    INTEGER,
    LONG,
    FLOAT,
    DOUBLE,
    SMALL_DECIMAL,
    LARGE_DECIMAL,
    LATIN_TEXT,
    WIDE_TEXT,
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    INTS,
    ROW,
    LIST,
    OTHER
}
