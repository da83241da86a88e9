package dev.sluice.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.cli.output.OutputFormat;
import dev.sluice.cli.output.ResultOutput;
import dev.sluice.cli.script.BoundStatement;
import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.jdbc.SluiceStatement;
import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.session.Rehearsal;
import dev.sluice.jdbc.session.Session;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs statements on a connection, prints their results, and shows and logs their progress. */
public final class StatementRunner implements AutoCloseable {
    private static final Duration TIME_TO_REPORT = Duration.ofMillis(500);

    /** What is done with each statement of a script. */
    interface StepAction {
        void run(BoundStatement step) throws SQLException;
    }

    private final SluiceConnection connection;
    private final Console console;
    private final ProgressLine progress;
    private final LoadSummary summary;
    private final ActivityLog log;
    private final Thread onExit;

    private volatile @Nullable SluiceStatement running;

    StatementRunner(SluiceConnection connection, Console console, @Nullable Path logFile) throws IOException {
        this.connection = connection;
        this.console = console;
        this.log = new ActivityLog(logFile, connection.session()::mask);
        this.progress = new ProgressLine(console);
        this.summary = new LoadSummary(progress::say);
        Thread user = Thread.currentThread();
        this.onExit = new Thread(() -> abandon(user));
        connection.session().addListener(log);
        connection.session().addListener(progress);
        connection.session().addListener(summary);
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    public Session session() {
        return connection.session();
    }

    /** Standard output, kept clear of the progress line. */
    public ResultOutput standardOutput(OutputFormat format) {
        return ResultOutput.text(format, progress.aside(console.out()));
    }

    /** Runs steps until one fails. The error then says what had completed, and what was not run. */
    public void run(List<BoundStatement> steps, ResultOutput output) throws SQLException {
        StringBuilder completed = new StringBuilder();
        for (int i = 0; i < steps.size(); i++) {
            BoundStatement step = steps.get(i);
            try {
                String outcome = run(step, output);
                completed.append("\n  line " + step.written().start().line() + ": "
                        + session().mask(step.summary()) + " (" + outcome + ")");
            } catch (SQLException e) {
                if (steps.size() == 1) {
                    throw e;
                }
                String message = e.getMessage() + "\nStopped at statement " + (i + 1) + " of " + steps.size()
                        + (i == 0 ? ". None had completed." : ". These had completed:" + completed);
                throw new SQLException(message, e.getSQLState(), e);
            }
        }
    }

    /** Runs every step, and prints each failure as it comes. Only a cancel stops it. It throws at the end if a step failed. */
    void keepGoing(List<BoundStatement> steps, StepAction action) throws SQLException {
        List<String> lines = new ArrayList<>();
        for (BoundStatement step : steps) {
            try {
                action.run(step);
            } catch (SQLException e) {
                if (ErrorCode.CANCELLED.sqlState().equals(e.getSQLState()) || connection.isClosed()) {
                    throw e;
                }
                console.say("Error: " + e.getMessage());
                lines.add(String.valueOf(step.written().start().line()));
            }
        }
        if (!lines.isEmpty()) {
            throw new SQLException(lines.size() + " of " + steps.size() + " statements failed, at "
                    + (lines.size() == 1 ? "line " : "lines ") + String.join(", ", lines) + ".");
        }
    }

    /** Runs one step, and gives its outcome in a few words. */
    String run(BoundStatement step, ResultOutput output) throws SQLException {
        log.write("statement", step.written().sql());
        long start = System.nanoTime();
        boolean wholeSource = step.command() instanceof Command.Replicate;
        summary.start(wholeSource);
        progress.start();
        try (SluiceStatement statement = connection.createStatement().unwrap(SluiceStatement.class)) {
            running = statement;
            String outcome;
            if (statement.executeWith(step.sql(), step.values())) {
                outcome = OutputFormat.count(output.write(Objects.requireNonNull(statement.getResultSet())));
            } else {
                boolean loads = wholeSource || step.command() instanceof Command.LoadCommand;
                outcome = loads ? "Loaded " + OutputFormat.count(statement.getLargeUpdateCount()) : "Done";
                progress.stop();
                double seconds = (System.nanoTime() - start) / 1e9;
                String changes = loads ? ": " + summary.changes() : "";
                console.say(step.written()
                        .start()
                        .atLine(String.format(Locale.ROOT, "%s in %.1f s%s.", outcome, seconds, changes)));
            }
            log.write("done", outcome);
            return outcome;
        } catch (SQLException e) {
            throw failure(step, e.getSQLState(), e);
        } catch (SluiceException e) {
            throw failure(step, e.code().sqlState(), e);
        } catch (IOException e) {
            throw failure(step, ErrorCode.IO.sqlState(), e);
        } finally {
            running = null;
            progress.stop();
        }
    }

    Rehearsal.Outcome rehearse(BoundStatement step, Rehearsal rehearsal) throws SQLException {
        log.write("dry-run", step.written().sql());
        progress.start();
        try (SluiceStatement statement = connection.createStatement().unwrap(SluiceStatement.class)) {
            return statement.ask(runner -> rehearsal.next(runner, step.command(), step.values()));
        } catch (SQLException e) {
            throw failure(step, e.getSQLState(), e);
        } finally {
            progress.stop();
        }
    }

    private SQLException failure(BoundStatement step, @Nullable String state, Exception cause) {
        String message = step.locate(String.valueOf(cause.getMessage()));
        log.write("failed", state + " " + message);
        return new SQLException(message, state, cause);
    }

    /** Stops the running statement, if there is one. Any thread may call this. */
    public void cancel() {
        SluiceStatement statement = running;
        if (statement != null) {
            statement.cancel();
        }
    }

    /** Runs at Ctrl-C or SIGTERM. It cancels the statement, waits for a load to clean up, and lets the error be printed. */
    private void abandon(Thread user) {
        boolean busy = running != null;
        cancel();
        connection.close();
        if (busy) {
            Uninterruptibles.joinUninterruptibly(user, TIME_TO_REPORT);
        }
    }

    @Override
    public void close() throws IOException {
        connection.close();
        log.close();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, and has nothing left to do.
        }
    }
}
