package dev.sluice.database.jdbc;

import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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
    public static final Setting<String> USER = Setting.text("user", "the database user");
    public static final Setting<Secret> PASSWORD = Setting.secret("password", "the user's password");

    /** A warehouse's {@code url}, which the check must pass. */
    public static Setting<String> urlSetting(String subprotocol, UnaryOperator<String> check) {
        return Setting.of("url", "the server, as jdbc:" + subprotocol + "://host:port/database", check)
                .asRequired();
    }

    /** A warehouse's login, through the bundled driver. */
    public static JdbcLogin of(String url, Settings settings, Duration lockTimeout) {
        return new JdbcLogin(
                new Secret(url),
                settings.find(USER),
                settings.find(PASSWORD),
                Optional.empty(),
                Path.of(""),
                lockTimeout);
    }

    /** Throws as a setting's parser does. A driver may print a URL that it cannot parse, password and all. */
    public static String checkUrl(String subprotocol, String url) {
        String start = "jdbc:" + subprotocol + "://";
        if (!url.matches(start + "[^/?@\\s]+/[^/?\\s]*([?;].*)?")) {
            throw new IllegalArgumentException("must have the form " + start + "host:port/database");
        }
        return url;
    }
}
