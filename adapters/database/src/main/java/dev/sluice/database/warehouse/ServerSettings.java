package dev.sluice.database.warehouse;

import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The settings that reach a warehouse through a JDBC URL. */
public record ServerSettings(Setting<String> url, Setting<String> user, Setting<Secret> password) {
    /** For URLs that start with {@code jdbc:SUBPROTOCOL://}. */
    public static ServerSettings of(String subprotocol) {
        Setting<String> url = Setting.of(
                "url",
                "the server, as jdbc:" + subprotocol + "://host:port/database",
                text -> JdbcLogin.checkUrl(subprotocol, text));
        return new ServerSettings(
                url.asRequired(),
                Setting.text("user", "the database user"),
                Setting.secret("password", "the user's password"));
    }

    /** A setting for the address of a cloud service. */
    public static Setting<URI> endpoint(String name, String description) {
        return Setting.of(name, description, text -> {
            if (!text.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
                throw new IllegalArgumentException("must have the form https://host");
            }
            return URI.create(text);
        });
    }

    public JdbcLogin login(Settings settings, Duration lockTimeout) {
        return new JdbcLogin(
                new Secret(settings.get(url)),
                settings.find(user),
                settings.find(password),
                Optional.empty(),
                Path.of(""),
                lockTimeout);
    }
}
