package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Commands;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a load, and plans it again whenever a source has learnt from the rows that its inferred columns were too few or
 * too narrow. Each attempt is all or nothing, and columns only grow, so the attempts end.
 */
public final class LoadAttempts {
    private static final int MAX_ATTEMPTS = 1000;

    private LoadAttempts() {}

    public static Result run(Runner statement, String sql, List<@Nullable Object> values) {
        Session session = statement.session();
        Execution load = statement.execution().child();
        try {
            for (int attempt = 1; ; attempt++) {
                try {
                    return new Runner(session, load).run(Commands.parse(sql).command(), values, 0);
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
            load.close();
        }
    }
}
