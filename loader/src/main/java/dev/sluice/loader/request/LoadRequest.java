package dev.sluice.loader.request;

import dev.sluice.spi.engine.Expression;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A LOAD INTO statement, less its query. Names are as the user wrote them.
 *
 * @param options each value as text
 */
public record LoadRequest(Optional<String> schema, String table, Mode mode, Map<String, String> options) {
    public sealed interface Mode {}

    /** No mode was given: create the table and mark it, or replace a table so marked. */
    public record Staging() implements Mode {}

    public record Replace() implements Mode {}

    public record Append() implements Mode {}

    /**
     * Replaces just the rows that meet a condition on the query's columns.
     *
     * @param test whether a row of the query meets it
     * @param condition the same for the warehouse, with a field for each of the query's columns
     */
    public record ReplaceWhere(Predicate<@Nullable Object[]> test, Expression condition, String text) implements Mode {}

    /** A mode that matches rows by a key. */
    public sealed interface Keyed extends Mode {
        /** The columns after ON. With none, the key is {@link LoadQuery#key}. */
        List<String> keys();

        Optional<Incremental> incremental();
    }

    public record Merge(List<String> keys, Optional<Incremental> incremental) implements Keyed {}

    public record History(List<String> keys, Optional<Incremental> incremental) implements Keyed {}

    /** How a load finds the rows that have changed since the last one. */
    public sealed interface Incremental {}

    public record ByColumn(String column, Optional<Duration> lookback) implements Incremental {}

    /** By the source's own feed of changes. */
    public record ByFeed() implements Incremental {}
}
