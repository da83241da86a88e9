package dev.sluice.server.postgres.session;

import static java.util.Objects.requireNonNull;

import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.server.postgres.value.FormatCodes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters' values. It runs when it is first needed, and its rows may be read a few at a time. */
public final class Portal {
    private final ClientSession session;
    private final ClientCommand command;
    private final List<PgParameter> values;
    private final FormatCodes formats;

    /** The columns that the client takes the rows to have, if it has not asked the portal itself. */
    private Optional<List<PgColumn>> expected = Optional.empty();

    private @Nullable CommandOutcome outcome;
    private @Nullable CursorRows cursor;
    private boolean spent;

    public Portal(ClientSession session, ClientCommand command, List<PgParameter> values, FormatCodes formats) {
        this.session = session;
        this.command = command;
        this.values = values;
        this.formats = formats;
    }

    public Portal(ClientSession session, PreparedCommand statement, List<PgParameter> values, FormatCodes formats) {
        this(session, statement.command(), values, formats);
        this.expected = statement.description().columns();
    }

    ClientCommand command() {
        return command;
    }

    public FormatCodes formats() {
        return formats;
    }

    /** The columns of its rows, if it gives any. They are those of the run, which this may begin. */
    public Optional<List<PgColumn>> columns() {
        session.transaction().checkAdmits(command);
        if ((command.givesRows() || expected.isPresent()) && start(false) instanceof CommandOutcome.OutcomeRows rows) {
            expected = Optional.of(rows.columns());
        }
        return expected;
    }

    /** Runs the statement, or for one that gives rows, gives those that are left. */
    public CommandOutcome run() {
        session.transaction().checkAdmits(command);
        if (spent) {
            throw PgState.OBJECT_NOT_IN_PREREQUISITE_STATE.error("This portal has been run already.");
        }
        CommandOutcome result = start(false);
        spent = result instanceof CommandOutcome.Done || result instanceof CommandOutcome.Copy;
        if (result instanceof CommandOutcome.OutcomeRows rows
                && !types(expected.orElse(rows.columns())).equals(types(rows.columns()))) {
            throw PgError.staleStatement();
        }
        return result;
    }

    private static List<Integer> types(List<PgColumn> columns) {
        return columns.stream().map(column -> column.type().oid()).toList();
    }

    CommandOutcome start(boolean scrolls) {
        if (outcome == null) {
            outcome = command.run(session, values);
            if (outcome instanceof CommandOutcome.OutcomeRows rows) {
                cursor = new CursorRows(rows.rows(), scrolls);
                outcome = new CommandOutcome.OutcomeRows(rows.columns(), cursor, rows.tag(), rows.binary());
            }
        }
        return outcome;
    }

    /** For a portal that has {@link #columns}. */
    CursorRows cursor() {
        return requireNonNull(cursor);
    }

    public void close() {
        if (outcome != null) {
            outcome.close();
        }
    }
}
