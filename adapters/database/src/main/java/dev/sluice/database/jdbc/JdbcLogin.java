package dev.sluice.database.jdbc;

import dev.sluice.spi.config.Secret;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How to reach a database through JDBC.
 *
 * @param url a secret, since it can hold a password
 * @param driver the one that the user supplies, or else one that Sluice bundles
 * @param folder where a relative path in the URL starts
 * @param lockTimeout how long a statement may wait for a lock
 */
public record JdbcLogin(
        Secret url,
        Optional<String> user,
        Optional<Secret> password,
        Optional<Supplier<Driver>> driver,
        Path folder,
        Duration lockTimeout) {
    /** Throws as a setting's parser does. A driver may print a URL that it cannot parse, password and all. */
    public static String checkUrl(String subprotocol, String url) {
        String start = "jdbc:" + subprotocol + "://";
        if (!url.matches(start + "[^/?@\\s]+/[^/?\\s]*([?;].*)?")) {
            throw new IllegalArgumentException("must have the form " + start + "host:port/database");
        }
        return url;
    }
}
