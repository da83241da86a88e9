package dev.sluice.server.avatica;

import dev.sluice.server.ServerContext;
import dev.sluice.server.ServerPolicy;
import dev.sluice.spi.ErrorCode;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.remote.Service.ErrorResponse;

/** The open connections, by the ids that their clients chose. */
final class RemoteConnections {

    private final ServerContext context;
    private final ServerPolicy policy;
    private final Map<String, RemoteConnection> open = new ConcurrentHashMap<>();

    RemoteConnections(ServerContext context) {
        this.context = context;
        this.policy = context.policy();
    }

    synchronized void open(String id) throws SQLException {
        if (open.containsKey(id)) {
            return;
        }
        if (open.size() >= ServerContext.MAX_CONNECTIONS) {
            throw new SQLException(
                    "The server has " + ServerContext.MAX_CONNECTIONS + " connections, which is its limit.",
                    ErrorCode.LIMIT_EXCEEDED.sqlState());
        }
        open.put(id, new RemoteConnection(context.connect(), policy));
    }

    RemoteConnection get(String id) throws SQLException {
        RemoteConnection connection = open.get(id);
        if (connection == null) {
            // By this code, a client with transparent_reconnection knows to open the connection again.
            throw new SQLException(
                    "The connection is closed: it was idle for more than "
                            + policy.idleTimeout().toSeconds() + " s, or the server was restarted. Connect again.",
                    "08003",
                    ErrorResponse.MISSING_CONNECTION_ERROR_CODE);
        }
        return connection;
    }

    void close(String id) {
        RemoteConnection connection = open.remove(id);
        if (connection != null) {
            connection.close();
        }
    }

    void closeIdle() {
        open.forEach((id, connection) -> {
            if (connection.isIdle()) {
                close(id);
            }
        });
    }

    synchronized void close() {
        open.keySet().forEach(this::close);
    }
}
