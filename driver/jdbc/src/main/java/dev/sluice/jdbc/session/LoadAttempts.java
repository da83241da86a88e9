package dev.sluice.jdbc.session;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.function.Function;

/**
 * Runs a load, and plans it again whenever a source has learnt from the rows that its inferred columns were too few or
 * too narrow. Each attempt is all or nothing, and columns only grow, so the attempts end.
 */
final class LoadAttempts {
    private static final int MAX_ATTEMPTS = 1000;

    private LoadAttempts() {}

    /** The attempts share an execution that no other load has. */
    static <T> T run(Runner statement, Function<Runner, T> planAndLoad) {
        Session session = statement.session();
        Execution load = statement.execution().innerStatement();
        try {
            for (int attempt = 1; ; attempt++) {
                try {
                    load.checkRunning();
                    return planAndLoad.apply(new Runner(session, load, statement.mounts()));
                } catch (SluiceException e) {
                    boolean learnt = e.code() == ErrorCode.COLUMNS_CHANGED
                            || (e.code() == ErrorCode.UNKNOWN_COLUMN
                                    && session.sources().values().stream()
                                            .anyMatch(source -> source.findMoreColumns(load)));
                    if (!learnt || attempt == MAX_ATTEMPTS) {
                        throw e;
                    }
                }
            }
        } finally {
            load.releaseShared();
            load.close();
        }
    }
}
