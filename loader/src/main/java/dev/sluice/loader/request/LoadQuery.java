package dev.sluice.loader.request;

import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Relation;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The query of a load: validated, and not yet run. */
public interface LoadQuery {
    /** The result's columns. Their names are unique in any letter case. */
    List<Column> columns();

    /** The columns that hold the key of the query's table, or none if the query drops it or can repeat a row. */
    List<Column> key();

    /**
     * A digest that changes with the query, its parameters' values or the address of a source that it reads. It is part of
     * a job's identity in users' logs, so a query's digest must stay the same from release to release.
     */
    String fingerprint();

    /** The digest that release 0.1.0 gave the same query, if that release could run it. */
    Optional<String> formerFingerprint();

    /** Whether the query has a LIMIT or an OFFSET anywhere. */
    boolean isLimited();

    /** A few words for what lets a new source row change an old row without raising its value in this column, if anything. */
    Optional<String> rowDependence(int cursor);

    /** The text without any secret of the connection. An error passes through this on its way into the log. */
    String mask(String text);

    /** Runs the query. A filter on {@link #columns} is applied exactly, and pushed to the sources like any other. */
    RowStream open(Optional<Filter> filter);

    /** Runs the query for just some of its columns, so that the sources send no others. */
    RowStream openOnly(List<Column> columns);

    /**
     * Reads the changes to the query's rows from its source's feed.
     *
     * @param link what the last reading left; without one, or if it has expired, every row is read
     */
    default LoadChanges changes(Optional<Secret> link) {
        throw new SluiceException(
                ErrorCode.INVALID_QUERY, "The query's table has no feed of changes. Use INCREMENTAL BY a column.");
    }

    /**
     * The arrays of the query's table, for a load with {@code children = true}. Called before any row is read.
     *
     * @param expected see {@link dev.sluice.spi.Table#arrays}
     */
    default List<ChildQuery> children(Set<String> expected) {
        throw new SluiceException(
                ErrorCode.INVALID_QUERY, "children needs a query of one table that has views of its arrays.");
    }

    /**
     * The query, narrowed as for {@link #open}, for the target warehouse to run itself.
     *
     * @throws Declined if it reads anything else, or that warehouse has {@code pushdown=off}
     */
    Relation relation(Optional<Filter> filter) throws Declined;

    /** The target warehouse's setting. */
    Pushdown pushdown();
}
