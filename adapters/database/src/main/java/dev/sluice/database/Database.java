package dev.sluice.database;

import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.Execution;

/** Something that runs SQL. Making one does not contact it. Safe for many threads. */
public interface Database extends AutoCloseable {
    SqlDialect dialect();

    /** False for a file that is yet to be created, which has no tables. */
    default boolean exists() {
        return true;
    }

    /** Throws if this jar cannot use the database at all. Such a database lists no tables. */
    default void checkUsable() {}

    /** A session for reading, whose calls end when the execution is stopped. */
    DatabaseSession open(Execution execution);

    /** A session that can write, and that leaves nothing behind for a later one. */
    default DatabaseSession openForWriting(Execution execution) {
        return open(execution);
    }

    @Override
    default void close() {}
}
