package dev.sluice.spi;

/** Why a statement failed, and so whose move it is. Each has a SQLState. */
public enum ErrorCode {
    // The statement is at fault.
    SYNTAX("42601"),
    INVALID_QUERY("42000"),
    /** No function or operator has that name and takes those types. */
    UNKNOWN_FUNCTION("42000"),
    /** A type or a setting is named that there is none of. */
    UNKNOWN_OBJECT("42000"),
    /** A table's name or alias stands where no FROM gives it. */
    UNKNOWN_ALIAS("42000"),
    AMBIGUOUS_COLUMN("42000"),
    /** A column is not grouped, or an aggregate is out of place. */
    GROUPING("42000"),
    TYPE_MISMATCH("42000"),
    NO_SUCH_CAST("42000"),
    UNKNOWN_TABLE("42S02"),
    UNKNOWN_COLUMN("42S22"),
    /** A load would replace a table that is not Sluice's to replace. */
    TABLE_EXISTS("42S01"),
    MISSING_INPUT("42000"),
    MISSING_PARAMETER("07001"),
    NOT_SUPPORTED("0A000"),
    /** A statement cannot be described, because only running it would tell its columns. */
    COLUMNS_UNKNOWN("0A000"),
    /** A load's rows call for other columns than a source had inferred. The source has learnt them, so planning again helps. */
    COLUMNS_CHANGED("42000"),
    READ_ONLY("25006"),

    // A value is.
    INVALID_VALUE("22018"),
    /** Text is not in any form of a date, a time or an interval. */
    MALFORMED_TIME("22018"),
    /** Text names a day or an hour that there is none of. */
    IMPOSSIBLE_TIME("22018"),
    /** A function has no result for its arguments. */
    INVALID_ARGUMENT("22018"),
    OUT_OF_RANGE("22003"),
    DIVISION_BY_ZERO("22012"),
    TOO_MANY_ROWS("21000"),
    /** A key is NULL or repeated. */
    BAD_KEY("23000"),
    /** The condition of an ASSERT is not true. */
    ASSERTION("P0004"),

    // The configuration is.
    CONFIGURATION("08001"),
    /** The credentials are missing, wrong or expired. */
    AUTHENTICATION("28000"),
    /** The credentials are good but do not allow this. */
    PERMISSION("42501"),

    // The source or the warehouse is.
    /** Nothing answers at the address, or what answers is not the kind of service configured. */
    UNREACHABLE("08001"),
    /** A reply stopped short, or retries ran out. */
    CONNECTION_LOST("08006"),
    /** The other side answered with an error. */
    REMOTE_ERROR("58000"),
    /** A reply is malformed, or contradicts an earlier one. */
    BAD_REPLY("08P01"),
    LOCKED("55P03"),

    // The statement was stopped.
    CANCELLED("57014"),
    TIMEOUT("HYT00"),
    /** A documented limit of size, depth, rate or cost. */
    LIMIT_EXCEEDED("54000"),
    OUT_OF_MEMORY("53200"),
    /** A local file could not be read or written. */
    IO("58030"),

    // Sluice is.
    INTERNAL("XX000");

    private final String sqlState;

    ErrorCode(String sqlState) {
        this.sqlState = sqlState;
    }

    public String sqlState() {
        return sqlState;
    }
}
