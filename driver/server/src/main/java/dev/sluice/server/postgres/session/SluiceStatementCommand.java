package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.postgres.PgDescription;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.jdbc.postgres.PgResult;
import dev.sluice.server.postgres.message.PgState;
import java.util.List;
import java.util.function.LongFunction;

/** A query, a load, or any other statement that the JDBC driver would take. */
record SluiceStatementCommand(String sql, Commands.Parsed parsed) implements ClientCommand {
    static SluiceStatementCommand parse(String sql) {
        return new SluiceStatementCommand(sql, Commands.parse(sql, PgDialect.LEXICON));
    }

    /** For the statements that hold a query. */
    static SluiceStatementCommand query(String sql, String holder) {
        SluiceStatementCommand query = parse(sql);
        if (!query.givesRows()) {
            throw PgState.SYNTAX_ERROR.error(holder + " takes a query.");
        }
        return query;
    }

    @Override
    public boolean givesRows() {
        return parsed.command().givesRows();
    }

    @Override
    public PgDescription describe(ClientSession session, List<Integer> declared) {
        return session.engine().describe(parsed, declared);
    }

    @Override
    public CommandOutcome run(ClientSession session, List<PgParameter> values) {
        Command command = parsed.command();
        TransactionState transaction = session.transaction();
        boolean changes = !(givesRows() || command instanceof Command.Refresh || command instanceof Command.Assert);
        boolean writable = session.engine().allowsLoads() && !session.settings().isReadOnly();
        if (changes && writable && transaction.isInBlock()) {
            throw PgState.ACTIVE_SQL_TRANSACTION.error("A change to a warehouse commits by itself, and ROLLBACK could"
                    + " not undo it, so it cannot run inside a transaction block. Turn the client's autocommit on.");
        }
        PgResult result = session.engine().run(sql, command, values, writable && !transaction.isInBlock());
        if (result instanceof PgResult.PgRows rows) {
            LongFunction<String> tag = count -> command instanceof Command.Explain ? "EXPLAIN" : "SELECT " + count;
            return new CommandOutcome.OutcomeRows(rows.columns(), rows.rows(), tag, false);
        }
        if (changes) {
            transaction.noteChange();
        }
        return new CommandOutcome.Done(tag(command, ((PgResult.PgCount) result).count()));
    }

    /** The rows of a result that is known to have some. */
    CommandOutcome.OutcomeRows rows(ClientSession session, List<PgParameter> values) {
        return (CommandOutcome.OutcomeRows) run(session, values);
    }

    /** Clients find a count only in the tags that PostgreSQL has. */
    private static String tag(Command command, long count) {
        if (command instanceof Command.LoadCommand || command instanceof Command.Replicate) {
            return "INSERT 0 " + count;
        }
        if (command instanceof Command.Execute) {
            return "UPDATE " + count;
        }
        if (command instanceof Command.CreateView) {
            return "CREATE VIEW";
        }
        return command instanceof Command.Assert ? "ASSERT" : "REFRESH METADATA";
    }
}
