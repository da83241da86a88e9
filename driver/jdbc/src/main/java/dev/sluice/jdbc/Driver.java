package dev.sluice.jdbc;

import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.jdbc.session.Session;
import dev.sluice.jdbc.support.JdbcErrors;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:sluice:} URLs. It registers itself. */
public final class Driver implements java.sql.Driver {
    static {
        try {
            DriverManager.registerDriver(new Driver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(url) ? open(url, properties) : null;
    }

    /** Opens a connection, which contacts nothing until a statement needs it to. */
    public static SluiceConnection open(String url, @Nullable Properties properties) throws SQLException {
        return JdbcErrors.guard(() -> {
            ConnectionUrl parsed = parse(url, properties);
            return new SluiceConnection(new Session(parsed.load()), parsed.redacted());
        });
    }

    private static ConnectionUrl parse(String url, @Nullable Properties properties) {
        return new ConnectionUrl(url, Objects.requireNonNullElseGet(properties, Properties::new));
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && ConnectionUrl.accepts(url);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
            throws SQLException {
        String known = url != null && acceptsURL(url) ? url : ConnectionUrl.PREFIX;
        return JdbcErrors.guard(() -> ConnectionProperties.of(parse(known, properties)));
    }

    @Override
    public int getMajorVersion() {
        return SluiceVersion.CURRENT.major();
    }

    @Override
    public int getMinorVersion() {
        return SluiceVersion.CURRENT.minor();
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw JdbcErrors.unsupported("java.util.logging");
    }
}
