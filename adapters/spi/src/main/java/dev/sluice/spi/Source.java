package dev.sluice.spi;

/** A configured source, shown as a schema. It belongs to one connection, whose statements may use it at once. */
public interface Source extends Schema, AutoCloseable {
    /** Brings cached metadata up to date. A load calls this before it looks up a table. */
    default void refresh(Execution execution) {}

    /** Comes before each table's load, after the one {@link #refresh} of its statement. */
    default void beginLoad(Execution load) {}

    /** How many tables may be read at once. */
    default int parallelism() {
        return 4;
    }

    /** For a load that names an unknown column: looks past the sample that columns were inferred from, and says whether it found more. */
    default boolean findMoreColumns(Execution load) {
        return false;
    }

    /**
     * Proves that the source answers and accepts the credentials, or throws.
     *
     * @return a few words on what was found
     */
    default String check(Execution execution) {
        refresh(execution);
        return tables(execution).size() + " tables";
    }

    /**
     * Does the once-only sign-in of {@code sluice login}, and saves what later connections need.
     *
     * @return a sentence on the outcome
     */
    default String login(Prompt prompt, Execution execution) {
        throw new SluiceException(
                ErrorCode.NOT_SUPPORTED, "This source takes its credentials from its settings alone.");
    }

    @Override
    default void close() {}
}
