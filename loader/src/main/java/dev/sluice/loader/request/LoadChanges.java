package dev.sluice.loader.request;

import dev.sluice.spi.Column;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.config.Secret;
import java.util.List;
import java.util.Optional;

/** One reading of a source's feed of changes. The loader reads {@link #rows} to their end before it asks anything else. */
public interface LoadChanges extends AutoCloseable {
    /** The query's rows that are new or may have changed, each whole and with each key once. */
    RowStream rows();

    /** Whether those were all of the query's rows, as on the first reading, so that any other is gone. */
    boolean isWhole();

    /** The keys that have left the query's result. One may repeat or be unknown, and one that is among the rows stays. */
    RowStream goneKeys(List<Column> key);

    /** Where the next reading starts. It is committed with the rows, and never shown. */
    Optional<Secret> link();

    @Override
    void close();
}
