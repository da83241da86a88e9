package dev.sluice.database.jdbc;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.Trimming;
import dev.sluice.database.source.DatabaseSource;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.config.Written;
import java.net.URL;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code type: jdbc}. A {@link DatabaseType} that knows the URL serves it, and any other gets {@link GenericDialect}. */
public final class JdbcSourceType implements SourceType {
    private static final Setting<JdbcUrl> URL =
            new Setting<>("url", "the database's JDBC URL", JdbcUrl::parse, Optional.empty(), true, List.of());
    private static final Setting<Path> DRIVER_JAR =
            Setting.path("driverJar", "the driver's jar, or a folder of jars, if Sluice does not bundle it");
    private static final Setting<String> DRIVER_CLASS =
            Setting.text("driverClass", "the driver's class, if its jar does not announce it");
    private static final Setting<Duration> TIMEOUT = Setting.duration(
                    "timeout", "how long to wait for a lock or a locked file")
            .withDefault("60s");

    /**
     * A JDBC URL.
     *
     * @param folder where a relative path in it starts
     */
    private record JdbcUrl(Secret text, Optional<DatabaseType> type, Path folder) {
        private static final Pattern FORM = Pattern.compile("jdbc:([\\w-]+):.+", Pattern.DOTALL);

        static JdbcUrl parse(Written written) {
            if (!(written instanceof Written.Text text)) {
                throw new IllegalArgumentException("must be a single value");
            }
            Matcher form = FORM.matcher(text.text());
            if (!form.matches()) {
                throw new IllegalArgumentException("must name a database, as jdbc:DRIVER://host/database does");
            }
            Optional<DatabaseType> type = DatabaseType.ALL.stream()
                    .filter(known -> known.subprotocols().contains(form.group(1)))
                    .findFirst();
            type.ifPresent(known -> known.checkUrl(text.text()));
            return new JdbcUrl(new Secret(text.text()), type, text.folder());
        }
    }

    @Override
    public String name() {
        return "jdbc";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(URL, JdbcLogin.USER, JdbcLogin.PASSWORD, DRIVER_JAR, DRIVER_CLASS, Trimming.SETTING, TIMEOUT);
    }

    @Override
    public Source create(String name, Settings settings) {
        JdbcUrl url = settings.get(URL);
        Optional<Supplier<Driver>> supplied = settings.find(DRIVER_JAR)
                .map(path -> () -> new DriverJar(path, settings.find(DRIVER_CLASS))
                        .driverFor(url.text().reveal()));
        JdbcLogin login = new JdbcLogin(
                url.text(),
                settings.find(JdbcLogin.USER),
                settings.find(JdbcLogin.PASSWORD),
                supplied,
                url.folder(),
                settings.get(TIMEOUT));
        Database database = url.type()
                .map(type -> type.connect(login))
                .orElseGet(() -> new DatabaseServer(login, new GenericDialect()));
        return new DatabaseSource(name, database, Trimming.of(settings));
    }
}
