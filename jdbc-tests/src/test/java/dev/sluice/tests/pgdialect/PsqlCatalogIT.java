package dev.sluice.tests.pgdialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import dev.sluice.tests.load.PostgresServer;
import dev.sluice.tests.server.ServedSluice;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** psql's commands print the same from the endpoint as from a real PostgreSQL that holds the same tables. */
@Tag("outside")
class PsqlCatalogIT {
    private static ServedShop shop;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException, SQLException {
        assumeTrue(
                Splitter.on(File.pathSeparator)
                        .splitToStream(System.getenv("PATH"))
                        .anyMatch(place -> Files.isExecutable(Path.of(place, "psql"))),
                "psql is not installed");
        shop = new ServedShop(folder);
    }

    @AfterAll
    static void close() throws SQLException {
        if (shop != null) {
            shop.close();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "d",
                "dt",
                "dv",
                "di",
                "df",
                "dn shop",
                "dt shop.o*",
                "d orders",
                "d \"Customers\"",
                "d lines",
                "d returns",
                "d unpaid",
                "d lines_pkey",
                "d+ lines_pkey",
                "dp",
                "ds",
                "dm",
                "dT",
                "dD",
                "dE",
                "db"
            })
    void printsTheSame(String command) throws Exception {
        String expected = psql(PostgresServer.get().port(), shop.database, command);
        assertThat(psql(shop.served.port(), "sluice", command))
                .isEqualTo(expected)
                .isNotEmpty();
    }

    @Test
    void showsCommentsAndTheDatabase() throws Exception {
        assertThat(psql(shop.served.port(), "sluice", "d+ orders"))
                .contains("freight|numeric(19,4)||||main|||In the customer's currency");
        assertThat(psql(shop.served.port(), "sluice", "dv+")).contains("Still open");
        assertThat(psql(shop.served.port(), "sluice", "l")).contains("sluice|" + PostgresServer.USER + "|UTF8|");
    }

    private static String psql(int port, String database, String command) throws Exception {
        ProcessBuilder psql = new ProcessBuilder(
                        "psql",
                        "-XA",
                        "-h",
                        "127.0.0.1",
                        "-p",
                        String.valueOf(port),
                        "-U",
                        PostgresServer.USER,
                        "-c",
                        "\\" + command,
                        database)
                .redirectErrorStream(true);
        psql.environment().keySet().removeIf(name -> name.startsWith("PG"));
        psql.environment().put("PGPASSWORD", ServedSluice.PASSWORD);
        Process process = psql.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
