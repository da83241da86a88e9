package dev.sluice.server.avatica;

import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.server.ServerContext;
import dev.sluice.server.ServerPolicy;
import dev.sluice.spi.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta.ConnectionProperties;

/** One client's connection, held to the server's policy, and its statements. */
final class RemoteConnection {

    /** Ids are never reused, so a client that has reconnected cannot take a new statement for an old one. */
    private static final AtomicInteger IDS = new AtomicInteger();

    @FunctionalInterface
    interface ConnectionAction<T> {
        T run(RemoteConnection connection) throws SQLException;
    }

    private final SluiceConnection jdbc;
    private final ServerPolicy policy;
    private final Map<Integer, RemoteStatement> statements = new ConcurrentHashMap<>();
    private final AtomicInteger running = new AtomicInteger();
    private volatile long lastUsed = System.nanoTime();

    RemoteConnection(SluiceConnection jdbc, ServerPolicy policy) {
        this.jdbc = jdbc;
        this.policy = policy;
    }

    /** Serves a request, during which the connection is not idle. */
    <T> T use(ConnectionAction<T> action) throws SQLException {
        running.incrementAndGet();
        try {
            return action.run(this);
        } finally {
            lastUsed = System.nanoTime();
            running.decrementAndGet();
        }
    }

    boolean isIdle() {
        return running.get() == 0
                && System.nanoTime() - lastUsed > policy.idleTimeout().toNanos();
    }

    Connection jdbc() {
        return jdbc;
    }

    /** Takes the properties that the client has set, as far as the policy lets it, and gives those now in force. */
    ConnectionProperties sync(ConnectionProperties wanted) throws SQLException {
        if (wanted.isReadOnly() != null) {
            jdbc.setReadOnly(wanted.isReadOnly() || !policy.loads());
        }
        if (wanted.isAutoCommit() != null && wanted.isAutoCommit() != jdbc.getAutoCommit()) {
            jdbc.setAutoCommit(wanted.isAutoCommit());
        }
        if (wanted.getSchema() != null) {
            jdbc.setSchema(wanted.getSchema());
        }
        return new ConnectionPropertiesImpl(jdbc);
    }

    /** Keeps a statement, and gives its id. */
    int add(Statement statement) throws SQLException {
        if (statements.size() >= ServerContext.MAX_STATEMENTS) {
            statement.close();
            throw new SQLException(
                    "This connection has " + ServerContext.MAX_STATEMENTS
                            + " open statements, which is the limit. Close some.",
                    ErrorCode.LIMIT_EXCEEDED.sqlState());
        }
        int id = newId();
        statements.put(id, new RemoteStatement(statement, policy.fineTime()));
        return id;
    }

    static int newId() {
        return IDS.incrementAndGet();
    }

    /** Avatica's own answer to a lost statement is to run it again and skip the rows read so far, which may have moved. */
    RemoteStatement statement(int id) throws SQLException {
        RemoteStatement statement = statements.get(id);
        if (statement == null) {
            throw new SQLException(
                    "The statement was closed with an earlier connection. Run it again.",
                    ErrorCode.CONNECTION_LOST.sqlState());
        }
        return statement;
    }

    boolean closeStatement(int id) throws SQLException {
        RemoteStatement statement = statements.remove(id);
        if (statement != null) {
            statement.jdbc().close();
        }
        return statement != null;
    }

    void close() {
        jdbc.close();
    }
}
