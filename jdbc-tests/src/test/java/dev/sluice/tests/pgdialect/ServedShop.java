package dev.sluice.tests.pgdialect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.tests.load.PostgresServer;
import dev.sluice.tests.server.ServedSluice;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The tables of {@code shop.sql} in a real PostgreSQL, and the endpoint with that schema as its source {@code shop}. */
final class ServedShop implements AutoCloseable {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    final String database = "shop" + DATABASES.incrementAndGet();
    final ServedSluice served;
    final Connection postgres;
    final Connection sluice;

    ServedShop(Path folder) throws IOException, SQLException {
        PostgresServer server = PostgresServer.get();
        server.execute(
                "postgres",
                "CREATE DATABASE " + database + " TEMPLATE template0 LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8'");
        server.execute(
                database,
                text("shop.sql") + "DROP SCHEMA public; ALTER DATABASE " + database + " SET search_path = shop");
        postgres = server.connect(database);
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"),
                "sources: {shop: {type: jdbc, url: '" + server.url(database) + "', user: " + PostgresServer.USER
                        + "}}");
        served = new ServedSluice(ConnectionUrl.of(config), ServedSluice.READ_ONLY);
        sluice = served.connect("");
    }

    private static String text(String file) throws IOException {
        return Resources.toString(ServedShop.class.getResource(file), StandardCharsets.UTF_8);
    }

    /** A file's statements, which have an empty line between them. */
    static List<String> statements(String file) throws IOException {
        return Splitter.onPattern("\\R\\R").splitToList(text(file));
    }

    void onBoth(String sql) throws SQLException {
        for (Connection connection : List.of(postgres, sluice)) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** PostgreSQL must answer the query, and the endpoint give the same names, types and text. */
    void assertSame(String sql) {
        Transcript expected = Transcript.of(postgres, sql);
        assertThat(expected.error()).as(sql).isEmpty();
        assertThat(Transcript.of(sluice, sql).toString()).as(sql).isEqualTo(expected.toString());
    }

    @Override
    public void close() throws SQLException {
        sluice.close();
        served.close();
        postgres.close();
    }
}
