package dev.sluice.jdbc;

import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.jdbc.support.Unwrapping;
import dev.sluice.spi.ErrorCode;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A bean that makes connections, for pools and containers. */
public final class DataSource implements javax.sql.DataSource, Unwrapping {
    private final Properties properties = new Properties();
    private volatile String url = "";
    private volatile @Nullable PrintWriter logWriter;
    private volatile int loginTimeout;

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    public void setUser(String user) {
        setProperty("user", user);
    }

    public void setPassword(String password) {
        setProperty("password", password);
    }

    /** Gives any setting that the URL could. */
    public void setProperty(String name, String value) {
        properties.setProperty(name, value);
    }

    @Override
    public Connection getConnection() throws SQLException {
        return getConnection(null, null);
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        if (!ConnectionUrl.accepts(url)) {
            throw JdbcErrors.of(
                    ErrorCode.CONFIGURATION, "Call setUrl with a URL that starts with " + ConnectionUrl.PREFIX);
        }
        Properties given = (Properties) properties.clone();
        if (user != null) {
            given.setProperty("user", user);
        }
        if (password != null) {
            given.setProperty("password", password);
        }
        return Driver.open(url, given);
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    /** Has no effect, since connecting contacts nothing. */
    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw JdbcErrors.unsupported("java.util.logging");
    }
}
