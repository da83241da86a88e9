package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.server.ServerContext;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.server.postgres.message.Notices;
import dev.sluice.server.postgres.message.PgState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;

/** All that one client has on the server. It belongs to the connection's thread. */
public final class ClientSession implements AutoCloseable {
    private static final int MAX_WAITING_WARNINGS = 1_000;

    private record Warning(PgState state, String message) {}

    private final ClientSettings settings;
    private final QueryEngine engine;
    private final OpenPortals portals = new OpenPortals();
    private final TransactionState transaction;
    private final Map<String, PreparedCommand> statements = new HashMap<>();

    /** A statement's other threads add to it. */
    private final Queue<Warning> warnings = new LinkedBlockingQueue<>(MAX_WAITING_WARNINGS);

    private boolean inScript;

    public ClientSession(
            SluiceConnection connection, ClientSettings settings, ServerContext context, StatementWatch watch) {
        this.settings = settings;
        this.engine = new QueryEngine(connection, settings, context, watch, message -> warn(PgState.WARNING, message));
        this.transaction = new TransactionState(settings, portals, this::warn);
    }

    public ClientSettings settings() {
        return settings;
    }

    public TransactionState transaction() {
        return transaction;
    }

    public OpenPortals portals() {
        return portals;
    }

    QueryEngine engine() {
        return engine;
    }

    /** Whether the Query being run has several statements, which share a transaction. */
    boolean isInScript() {
        return inScript;
    }

    public void setInScript(boolean inScript) {
        this.inScript = inScript;
    }

    /** The statement with no name gives way to the next such. */
    public void prepare(String name, ClientCommand command, List<Integer> declared) {
        transaction.checkAdmits(command);
        if (!name.isEmpty() && statements.containsKey(name)) {
            throw PgState.DUPLICATE_PREPARED_STATEMENT.error("There is already a prepared statement \"" + name + "\".");
        }
        if (!name.isEmpty() && statements.size() >= ServerContext.MAX_STATEMENTS) {
            throw PgState.PROGRAM_LIMIT_EXCEEDED.error("This connection has " + ServerContext.MAX_STATEMENTS
                    + " prepared statements, which is the limit. Close some.");
        }
        statements.put(name, new PreparedCommand(command, command.describe(this, declared)));
    }

    public PreparedCommand statement(String name) {
        PreparedCommand statement = statements.get(name);
        if (statement == null) {
            throw PgState.INVALID_SQL_STATEMENT_NAME.error("There is no prepared statement \"" + name + "\".");
        }
        return statement;
    }

    public void forgetStatement(String name) {
        statements.remove(name);
    }

    void forgetStatements() {
        statements.keySet().removeIf(name -> !name.isEmpty());
    }

    void discardAll() {
        if (transaction.isInBlock() || inScript) {
            throw PgState.ACTIVE_SQL_TRANSACTION.error("DISCARD ALL cannot run inside a transaction block.");
        }
        portals.closeAll();
        forgetStatements();
        settings.resetAll();
    }

    void warn(PgState state, String message) {
        if (settings.wantsWarnings()) {
            warnings.offer(new Warning(state, message));
        }
    }

    /** Sends the warnings that have come since the last call. */
    public void sendWarnings(MessageBuffer out) {
        for (Warning next = warnings.poll(); next != null; next = warnings.poll()) {
            Notices.warning(out, next.state(), next.message());
        }
    }

    @Override
    public void close() {
        portals.closeAll();
    }
}
