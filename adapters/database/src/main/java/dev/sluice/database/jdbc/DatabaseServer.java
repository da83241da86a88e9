package dev.sluice.database.jdbc;

import dev.sluice.database.Database;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.engine.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A database behind a JDBC URL. It keeps one idle connection, since a statement reads the catalogue several times. */
public final class DatabaseServer implements Database {
    private static final int VALIDATE_SECONDS = 5;

    private final JdbcLogin login;
    private final JdbcDialect dialect;
    private @Nullable Connection idle;
    private boolean closed;

    public DatabaseServer(JdbcLogin login, JdbcDialect dialect) {
        this.login = login;
        this.dialect = dialect;
    }

    /** It has learnt from a connection by the time that there is a table to write SQL for. */
    @Override
    public JdbcDialect dialect() {
        return dialect;
    }

    @Override
    public RowStream read(Engine.Statement query, List<DataType> types, int maxRows, Execution execution) {
        return JdbcSnapshot.of(this, execution).read(this::open, query, types, maxRows);
    }

    @Override
    public JdbcSession open(Execution execution) {
        Connection connection = takeIdle();
        if (connection != null && !isValid(connection)) {
            JdbcSession.discard(connection);
            connection = null;
        }
        return new JdbcSession(connection == null ? connect() : connection, dialect, execution, this::release);
    }

    /** A session on a connection of its own, so that its temporary tables and locks end with it. */
    @Override
    public JdbcSession openForWriting(Execution execution) {
        JdbcSnapshot.of(this, execution).endIfIdle();
        return new JdbcSession(connect(), dialect, execution, JdbcSession::discard);
    }

    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(takeIdle()).ifPresent(JdbcSession::discard);
    }

    private synchronized @Nullable Connection takeIdle() {
        Connection taken = idle;
        idle = null;
        return taken;
    }

    private synchronized void release(Connection connection) {
        if (closed || idle != null) {
            JdbcSession.discard(connection);
        } else {
            idle = connection;
        }
    }

    private static boolean isValid(Connection connection) {
        try {
            return connection.isValid(VALIDATE_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }

    private Connection connect() {
        Secret url = login.url();
        Properties properties = new Properties();
        properties.putAll(dialect.driverOptions());
        login.user().ifPresent(user -> properties.setProperty("user", user));
        login.password().ifPresent(password -> properties.setProperty("password", password.reveal()));
        try {
            Connection connection = login.driver()
                    .map(Supplier::get)
                    .or(dialect::bundledDriver)
                    .orElseThrow(this::noDriver)
                    .connect(url.reveal(), properties);
            if (connection == null) {
                throw new SluiceException(ErrorCode.CONFIGURATION, "The database's driver does not accept url.");
            }
            try {
                dialect.setUp(connection, login);
            } catch (SQLException e) {
                JdbcSession.discard(connection);
                throw e;
            }
            return connection;
        } catch (SQLException e) {
            // Without the cause, whose message may quote the URL.
            ErrorCode code = SqlErrors.code(e);
            throw new SluiceException(
                    code == ErrorCode.AUTHENTICATION ? code : ErrorCode.UNREACHABLE,
                    "Cannot connect: " + SqlErrors.message(e).replace(url.reveal(), Secret.MASK));
        }
    }

    private SluiceException noDriver() {
        String subprotocol = login.url().reveal().replaceFirst("(?s)^(jdbc:[^:]*).*", "$1");
        return new SluiceException(
                ErrorCode.CONFIGURATION, "No driver for " + subprotocol + " is bundled. Set driverJar to its jar.");
    }
}
