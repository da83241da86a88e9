package dev.sluice.server.avatica;

import dev.sluice.server.MicrosecondHandling;
import dev.sluice.spi.ErrorCode;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.Meta.Frame;
import org.apache.calcite.avatica.Meta.MetaResultSet;
import org.apache.calcite.avatica.Meta.StatementHandle;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.proto.Requests.UpdateBatch;
import org.apache.calcite.avatica.remote.AvaticaRuntimeException;
import org.apache.calcite.avatica.remote.ProtobufMeta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Avatica's calls, made on the driver. Avatica's own JdbcMeta would pass a client's properties to the driver, let it
 * undo read-only, drop microseconds in silence and lose each SQLState.
 */
final class AvaticaCalls extends MetaImpl implements ProtobufMeta {
    @FunctionalInterface
    private interface MetadataCall {
        ResultSet list(DatabaseMetaData metadata) throws SQLException;
    }

    private final RemoteConnections clients;
    private final MicrosecondHandling fineTime;
    private final BiConsumer<String, String> log;

    AvaticaCalls(RemoteConnections clients, MicrosecondHandling fineTime, BiConsumer<String, String> log) {
        super(null);
        this.clients = clients;
        this.fineTime = fineTime;
        this.log = log;
    }

    private <T> T on(String connectionId, RemoteConnection.ConnectionAction<T> action) {
        try {
            return clients.get(connectionId).use(action);
        } catch (SQLException e) {
            throw forClient(e);
        }
    }

    private AvaticaRuntimeException forClient(SQLException failure) {
        log.accept("failed", failure.getSQLState() + " " + failure.getMessage());
        AvaticaRuntimeException error = new AvaticaRuntimeException(
                failure.getMessage(), failure.getErrorCode(), failure.getSQLState(), AvaticaSeverity.ERROR);
        error.setStackTrace(new StackTraceElement[0]);
        return error;
    }

    // Connections.

    /** The client's properties are ignored, since they would be settings. */
    @Override
    public void openConnection(ConnectionHandle handle, @Nullable Map<String, String> properties) {
        try {
            clients.open(handle.id);
        } catch (SQLException e) {
            throw forClient(e);
        }
    }

    @Override
    public void closeConnection(ConnectionHandle handle) {
        clients.close(handle.id);
    }

    @Override
    public ConnectionProperties connectionSync(ConnectionHandle handle, ConnectionProperties wanted) {
        return on(handle.id, client -> client.sync(wanted));
    }

    @Override
    public void commit(ConnectionHandle handle) {
        on(handle.id, client -> {
            client.jdbc().commit();
            return client;
        });
    }

    @Override
    public void rollback(ConnectionHandle handle) {
        on(handle.id, client -> {
            client.jdbc().rollback();
            return client;
        });
    }

    // Metadata.

    @Override
    public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
        DatabaseMetaData metadata = on(handle.id, client -> client.jdbc().getMetaData());
        Map<DatabaseProperty, Object> properties = new EnumMap<>(DatabaseProperty.class);
        try {
            for (DatabaseProperty property : DatabaseProperty.values()) {
                properties.put(property, property.isJdbc ? property.method.invoke(metadata) : property.defaultValue);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return properties;
    }

    /** A listing goes in one frame, so no statement is kept for it. */
    private MetaResultSet list(ConnectionHandle handle, MetadataCall lister) {
        return on(handle.id, client -> {
            try (ResultSet rows = lister.list(client.jdbc().getMetaData())) {
                ResultFrames frames = new ResultFrames(rows, fineTime);
                return MetaResultSet.create(
                        handle.id, RemoteConnection.newId(), true, frames.signature(), frames.all());
            }
        });
    }

    @Override
    public MetaResultSet getCatalogs(ConnectionHandle handle) {
        return list(handle, DatabaseMetaData::getCatalogs);
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schema) {
        return list(handle, metadata -> metadata.getSchemas(catalog, schema.s));
    }

    @Override
    public MetaResultSet getTables(
            ConnectionHandle handle, String catalog, Pat schema, Pat table, @Nullable List<String> types) {
        String[] wanted = types == null ? null : types.toArray(String[]::new);
        return list(handle, metadata -> metadata.getTables(catalog, schema.s, table.s, wanted));
    }

    @Override
    public MetaResultSet getColumns(ConnectionHandle handle, String catalog, Pat schema, Pat table, Pat column) {
        return PhoenixColumns.withTypeId(
                list(handle, metadata -> metadata.getColumns(catalog, schema.s, table.s, column.s)));
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return list(handle, DatabaseMetaData::getTableTypes);
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return list(handle, DatabaseMetaData::getTypeInfo);
    }

    // Statements.

    @Override
    public StatementHandle createStatement(ConnectionHandle handle) {
        return on(
                handle.id,
                client ->
                        new StatementHandle(handle.id, client.add(client.jdbc().createStatement()), null));
    }

    @Override
    public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
        log.accept("statement", sql);
        return on(handle.id, client -> {
            PreparedStatement statement = client.jdbc().prepareStatement(sql);
            try {
                statement.setLargeMaxRows(Math.max(0, maxRows));
                Signature signature =
                        new AvaticaTypes(fineTime).signature(statement.getMetaData(), statement.getParameterMetaData());
                return new StatementHandle(handle.id, client.add(statement), signature);
            } catch (SQLException e) {
                statement.close();
                throw e;
            }
        });
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, int firstRows, PrepareCallback callback) {
        log.accept("statement", sql);
        return on(handle.connectionId, client -> {
            RemoteStatement statement = client.statement(handle.id);
            statement.jdbc().setLargeMaxRows(Math.max(0, maxRows));
            statement.jdbc().execute(sql);
            return new ExecuteResult(List.of(statement.outcome(handle, firstRows)));
        });
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, int firstRows) {
        return on(handle.connectionId, client -> {
            RemoteStatement statement = client.statement(handle.id);
            statement.bind(values).execute();
            return new ExecuteResult(List.of(statement.outcome(handle, firstRows)));
        });
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> batch) {
        return on(handle.connectionId, client -> {
            Statement statement = client.statement(handle.id).jdbc();
            for (String sql : batch) {
                log.accept("statement", sql);
                statement.addBatch(sql);
            }
            return new ExecuteBatchResult(statement.executeLargeBatch());
        });
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> batch) {
        return on(handle.connectionId, client -> {
            RemoteStatement statement = client.statement(handle.id);
            statement.jdbc().clearBatch();
            for (List<TypedValue> values : batch) {
                statement.bind(values).addBatch();
            }
            return new ExecuteBatchResult(statement.jdbc().executeLargeBatch());
        });
    }

    @Override
    public ExecuteBatchResult executeBatchProtobuf(StatementHandle handle, List<UpdateBatch> batch) {
        return executeBatch(
                handle,
                batch.stream()
                        .map(run -> run.getParameterValuesList().stream()
                                .map(TypedValue::fromProto)
                                .toList())
                        .toList());
    }

    @Override
    public Frame fetch(StatementHandle handle, long offset, int rows) {
        return on(handle.connectionId, client -> client.statement(handle.id).fetch(offset, rows));
    }

    /** Avatica has no call for keys or indexes, so Python's client asks for them as if it were resuming their listing. */
    @Override
    public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
        return on(handle.connectionId, client -> {
            if (state.type != QueryState.StateType.METADATA || offset != 0) {
                throw new SQLException(
                        "A result cannot be resumed. Run the query again.", ErrorCode.NOT_SUPPORTED.sqlState());
            }
            RemoteStatement statement = client.statement(handle.id);
            statement.list(state.invoke(client.jdbc(), statement.jdbc()));
            return true;
        });
    }

    @Override
    public void closeStatement(StatementHandle handle) {
        on(handle.connectionId, client -> client.closeStatement(handle.id));
    }

    @Override
    @Deprecated
    @SuppressWarnings("InlineMeSuggester")
    public ExecuteResult prepareAndExecute(StatementHandle handle, String sql, long maxRows, PrepareCallback callback) {
        return prepareAndExecute(handle, sql, maxRows, AvaticaUtils.toSaturatedInt(maxRows), callback);
    }

    @Override
    @Deprecated
    @SuppressWarnings("InlineMeSuggester")
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, long firstRows) {
        return execute(handle, values, AvaticaUtils.toSaturatedInt(firstRows));
    }
}
