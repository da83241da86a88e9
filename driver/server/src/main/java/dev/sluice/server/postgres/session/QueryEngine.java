package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.jdbc.StatementRun;
import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.jdbc.postgres.PgDescription;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.jdbc.postgres.PgQueries;
import dev.sluice.jdbc.postgres.PgResult;
import dev.sluice.jdbc.session.Runner;
import dev.sluice.jdbc.support.WarningChain;
import dev.sluice.server.ServerContext;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.spi.RowStream;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a client's statements in the driver, where they can be stopped, and with their failures as PostgreSQL's. */
final class QueryEngine {
    private final SluiceConnection connection;
    private final PgQueries queries;
    private final ServerContext context;
    private final StatementWatch watch;
    private final Consumer<String> warnings;

    QueryEngine(
            SluiceConnection connection,
            PgSettings settings,
            ServerContext context,
            StatementWatch watch,
            Consumer<String> warnings) {
        this.connection = connection;
        this.queries = PgQueries.open(connection.session(), settings);
        this.context = context;
        this.watch = watch;
        this.warnings = warnings;
    }

    boolean allowsLoads() {
        return context.policy().loads();
    }

    PgDescription describe(Commands.Parsed parsed, List<Integer> declared) {
        StatementRun run = start();
        try {
            return call(run, runner -> queries.describe(runner, parsed, declared));
        } finally {
            run.close();
        }
    }

    /** The rows of the result are the caller's to close. */
    PgResult run(String sql, Command command, List<PgParameter> values, boolean writable) {
        context.log().accept("statement", sql.strip());
        connection.session().setReadOnly(!writable);
        StatementRun run = start();
        boolean open = false;
        try {
            PgResult result = call(run, runner -> queries.run(runner, command, values));
            if (result instanceof PgResult.PgRows rows) {
                run.own(rows.rows());
                open = true;
                return new PgResult.PgRows(rows.columns(), rowsOf(run));
            }
            return result;
        } finally {
            if (!open) {
                run.close();
            }
        }
    }

    private StatementRun start() {
        StatementRun run = new StatementRun(connection.session(), new WarningChain(warnings), 0);
        watch.watch(run);
        return run;
    }

    private static <T> T call(StatementRun run, Function<Runner, T> step) {
        try {
            return run.call(step);
        } catch (SQLException e) {
            throw PgError.of(e);
        }
    }

    private RowStream rowsOf(StatementRun run) {
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                watch.watch(run);
                try {
                    return run.next();
                } catch (SQLException e) {
                    throw PgError.of(e);
                }
            }

            @Override
            public void close() {
                run.close();
            }
        };
    }
}
