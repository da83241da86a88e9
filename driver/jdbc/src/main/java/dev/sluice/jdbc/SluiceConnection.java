package dev.sluice.jdbc;

import dev.sluice.jdbc.metadata.MetadataRows;
import dev.sluice.jdbc.metadata.SluiceMetaData;
import dev.sluice.jdbc.session.Session;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.jdbc.support.WarningChain;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A connection. There are no transactions: each load commits as a whole by itself. The calls that tools make to start
 * and end one are accepted, and a rollback that comes after a load says that it undid nothing.
 */
public final class SluiceConnection extends AbstractConnection {
    private final Session session;
    private final String url;
    private final Set<SluiceStatement> statements = ConcurrentHashMap.newKeySet();
    private final WarningChain warnings = new WarningChain();
    private final Properties clientInfo = new Properties();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final AtomicBoolean changed = new AtomicBoolean();
    private volatile boolean autoCommit = true;
    private volatile int networkTimeout;

    SluiceConnection(Session session, String url) {
        this.session = session;
        this.url = url;
    }

    /** For Sluice's own command line. It is not a stable interface. */
    public Session session() {
        return session;
    }

    WarningChain warnings() {
        return warnings;
    }

    void noteChange() {
        changed.set(!autoCommit);
    }

    void forget(SluiceStatement statement) {
        statements.remove(statement);
    }

    private <T extends SluiceStatement> T track(T statement) throws SQLException {
        statements.add(statement);
        checkOpen();
        return statement;
    }

    void checkOpen() throws SQLException {
        if (closed.get()) {
            throw new SQLNonTransientConnectionException("The connection is closed.", "08003");
        }
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        downgrade(type, concurrency);
        return track(new SluiceStatement(this));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        downgrade(type, concurrency);
        return track(new SluicePreparedStatement(this, sql));
    }

    /** JDBC asks for the nearest kind of result and a warning, rather than an error. */
    private void downgrade(int type, int concurrency) throws SQLException {
        checkOpen();
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            warnings.add("Sluice's results are forward-only and read-only.");
        }
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return new SluiceMetaData(this, url, this::runListing);
    }

    private ResultSet runListing(BiFunction<Session, Execution, MetadataRows> listing) throws SQLException {
        checkOpen();
        StatementRun run = new StatementRun(session, new WarningChain(warnings::add), 0);
        MetadataRows rows = run.call(runner -> listing.apply(runner.session(), runner.execution()));
        run.own(rows.rows());
        return new SluiceResultSet(null, rows.columns(), run);
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        commit();
        this.autoCommit = autoCommit;
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return autoCommit;
    }

    @Override
    public void commit() throws SQLException {
        checkOpen();
        changed.set(false);
    }

    @Override
    public void rollback() throws SQLException {
        checkOpen();
        if (changed.getAndSet(false)) {
            throw JdbcErrors.of(
                    ErrorCode.NOT_SUPPORTED,
                    "Nothing was rolled back: a change to a warehouse commits as soon as it ends.");
        }
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        checkOpen();
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return Connection.TRANSACTION_NONE;
    }

    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        checkOpen();
        session.setReadOnly(readOnly);
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return session.isReadOnly();
    }

    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        checkOpen();
    }

    @Override
    public @Nullable String getCatalog() throws SQLException {
        checkOpen();
        return null;
    }

    /** With null, goes back to the first source, as a pool asks when it resets a connection. */
    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        checkOpen();
        JdbcErrors.guard(() -> {
            session.setDefaultSchema(schema == null ? session.mounts().get(0).name() : schema);
            return this;
        });
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return session.defaultSchema();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return warnings.get();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warnings.clear();
    }

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return new HashMap<>();
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        checkOpen();
    }

    @Override
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) {
        clientInfo.compute(name, (key, old) -> value);
    }

    @Override
    public void setClientInfo(Properties properties) {
        clientInfo.clear();
        clientInfo.putAll(properties);
    }

    @Override
    public @Nullable String getClientInfo(String name) {
        return clientInfo.getProperty(name);
    }

    @Override
    public Properties getClientInfo() {
        return (Properties) clientInfo.clone();
    }

    /** Has no effect: each source has its own {@code timeout}. */
    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) {
        networkTimeout = milliseconds;
    }

    @Override
    public int getNetworkTimeout() {
        return networkTimeout;
    }

    /** A connection holds no socket of its own that could go stale, so this contacts nothing. */
    @Override
    public boolean isValid(int timeout) throws SQLException {
        if (timeout < 0) {
            throw JdbcErrors.misuse("The timeout is negative.");
        }
        return !closed.get();
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    @Override
    public void abort(Executor executor) {
        if (closed.compareAndSet(false, true)) {
            executor.execute(this::release);
        }
    }

    @Override
    public void close() {
        abort(Runnable::run);
    }

    private void release() {
        statements.forEach(SluiceStatement::close);
        session.close();
    }
}
