package dev.sluice.jdbc.session;

import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.loader.LoadResult;
import dev.sluice.loader.Loader;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.LoadReport;
import dev.sluice.spi.SluiceException;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The loads of one statement, which share a {@code run_id}. Safe for many threads. */
final class LoadBatch {
    private final String runId = Loader.newId();
    private final Session session;

    /** The tables whose loads have reached the loader, which logs their failures itself. */
    private final Set<Destination> begun = ConcurrentHashMap.newKeySet();

    LoadBatch(Session session) {
        this.session = session;
    }

    /** Runs a load that has been planned, and gives the number of its query's rows. */
    long load(LoadStatement load, Execution execution) {
        Destination table = load.destination();
        Loader loader = session.loader(table.warehouse());
        loader.check(load.request(), load);
        begun.add(table);
        try {
            LoadResult result = loader.load(load.request(), load, runId, execution);
            execution
                    .listener()
                    .loaded(new LoadReport(
                            table.toString(), result.rows(), result.inserted(), result.updated(), result.deleted()));
            return result.rows();
        } catch (SluiceException e) {
            if (e.code() == ErrorCode.COLUMNS_CHANGED) {
                begun.remove(table);
            }
            throw e;
        }
    }

    /** Runs work towards a table's load, and logs a failure that comes before the load has begun. */
    <T> T logging(Destination table, LoadRequest.Mode mode, Supplier<T> work) {
        Instant start = Instant.now();
        try {
            return work.get();
        } catch (RuntimeException | StackOverflowError e) {
            SluiceException failure = JdbcErrors.classify(e);
            if (!begun.contains(table) && failure.code() != ErrorCode.CANCELLED) {
                try {
                    session.loader(table.warehouse())
                            .logFailure(
                                    new LoadRequest(table.schema(), table.name(), mode, Map.of()),
                                    runId,
                                    start,
                                    session.mask(failure.getMessage()));
                } catch (SluiceException unlogged) {
                    // The user is about to hear of the load's own failure, which matters more.
                }
            }
            throw e;
        }
    }
}
