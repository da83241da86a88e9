package dev.sluice.database.warehouse;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.TableName;
import dev.sluice.spi.Column;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.ChildTask;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** One load's use of a warehouse, on one thread. */
public interface Workspace extends AutoCloseable {
    DatabaseSession session();

    /** Shows that the load is running, until this is closed or the process dies. */
    void hold(String load);

    /**
     * Copies rows in bulk to a new table, in bounded memory. The columns have plain names and no JSON, each decimal has
     * a scale, and each value is within the warehouse's {@link WarehouseLimits}.
     *
     * @param load a load's id, with more hex digits after it for each table but its first
     * @return the table's name in SQL
     */
    String stage(String load, List<Column> columns, RowStream rows);

    /** As {@link #stage(String, List, RowStream)}, for a load's only staged rows, if they may become all of a table's. */
    default String stageWhole(String load, List<Column> columns, RowStream rows, WholeTable table) {
        return stage(load, columns, rows);
    }

    /** How many rows the warehouse has received in the table that was last staged from a stream. */
    default long countStaged(String table) {
        return session().count(table);
    }

    /** As the first, with the rows of a query in the warehouse's own SQL. */
    String stage(String load, List<Column> columns, String select);

    /** Readies a staged table for being joined on this column. */
    default void prepareJoins(String staged, Column key) {}

    /** How a table that exists can be written. */
    default TableRules rules(TableName table) {
        return TableRules.NONE;
    }

    /** Runs a statement that commits by itself. */
    void execute(String sql);

    /**
     * Changes the rows of tables and of the log in one transaction, which overlaps no other for any of those tables. If this
     * throws, the commit may still have happened, but can no longer happen once the claim has ceased to match.
     *
     * @param plan reads the tables' present layouts, and gives a publication for each. It may be called more than once.
     */
    void publish(List<TableName> tables, Supplier<List<Publication>> plan);

    @Override
    void close();

    /** Gives a sign of life every few minutes until the task is closed, for while a load waits for its source. */
    static ChildTask<?> heartbeat(Runnable beat) {
        return Execution.detached().<Boolean>fork(task -> {
            while (true) {
                task.sleep(Duration.ofMinutes(5), "heartbeat");
                try {
                    beat.run();
                } catch (SluiceException ignored) {
                    // The next beat may succeed, and a lasting failure fails the load's own next call.
                }
            }
        });
    }
}
