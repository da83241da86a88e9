package dev.sluice.spi;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A table of a source. */
public interface Table {
    List<Column> columns();

    /** The primary key, or nothing. */
    default List<Column> key() {
        return List.of();
    }

    /** Whether it has a key, even if a source that infers its columns has yet to see the key's. */
    default boolean hasKey() {
        return !key().isEmpty();
    }

    /** What the source says of one of the columns, or empty text. */
    default String remarks(Column column) {
        return "";
    }

    default List<ForeignKey> foreignKeys() {
        return List.of();
    }

    default Inputs inputs() {
        return Inputs.NONE;
    }

    /** The feed of this table's changes, if it has or may have one. A table with a feed has a key. */
    default Optional<ChangeFeed> feed() {
        return Optional.empty();
    }

    /**
     * The arrays that have views. Finding them may take a sample, which a scan that is planned afterwards reuses.
     *
     * @param expected the names of arrays that it once had. Any that it no longer shows comes last, and has no elements.
     */
    default List<NestedArray> arrays(Set<String> expected) {
        return List.of();
    }

    /** Whether it is known to have a handful of rows at most, so that a join had best read it first. */
    default boolean hasFewRows() {
        return false;
    }

    /** The most keys that a join should send to this table. With more, reading it whole is cheaper. */
    default int maxLookupKeys() {
        return 300;
    }

    /**
     * Decides how to serve a request, without fetching rows. This happens when the statement runs, so the request holds
     * the values of {@code ?} and of join keys just as it holds literals.
     */
    Scan plan(ScanRequest request);
}
