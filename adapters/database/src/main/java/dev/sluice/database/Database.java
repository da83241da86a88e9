package dev.sluice.database;

import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.engine.Engine;
import java.util.List;

/** Something that runs SQL. Making one does not contact it. Safe for many threads. */
public interface Database extends AutoCloseable {
    SqlDialect dialect();

    /** False for a file that is yet to be created, which has no tables. */
    default boolean exists() {
        return true;
    }

    /** Throws if this jar cannot use the database at all. Such a database lists no tables. */
    default void checkUsable() {}

    /** Whether describing many tables takes about as many calls as describing one. */
    default boolean describesTablesTogether() {
        return true;
    }

    /** A session for reading, whose calls end when the execution is stopped. */
    DatabaseSession open(Execution execution);

    /**
     * Streams a user's rows, from a query whose columns are written by {@link SqlDialect#readable}. It cannot write, and
     * all that one statement reads comes from one snapshot.
     *
     * @param maxRows for a dialect with no LIMIT; 0 for all
     */
    RowStream read(Engine.Statement query, List<DataType> types, int maxRows, Execution execution);

    /** A session that can write, and that leaves nothing behind for a later one. */
    default DatabaseSession openForWriting(Execution execution) {
        return open(execution);
    }

    @Override
    default void close() {}
}
