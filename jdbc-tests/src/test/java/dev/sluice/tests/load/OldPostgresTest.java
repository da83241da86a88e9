package dev.sluice.tests.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** PostgreSQL behind a relay that calls it version 12, and refuses what that version lacks. */
class OldPostgresTest {
    private static String asVersion12(String sql, boolean inTransaction) {
        boolean overflows = Pattern.compile("INTERVAL '-?(\\d+) ")
                .matcher(sql)
                .results()
                .anyMatch(interval -> Long.parseLong(interval.group(1)) > Integer.MAX_VALUE);
        return overflows || sql.contains("TRIM_SCALE")
                ? "SELECT not_in_version_12()"
                : sql.replace("current_setting('server_version_num')", "'120000'");
    }

    @Test
    void intervalsAndQuotientsWork() throws Exception {
        PostgresServer server = PostgresServer.get();
        String database = server.createDatabase();
        server.execute(database, "CREATE TABLE t AS SELECT TIMESTAMP '2020-01-01' AS ts, 1.00::numeric(5,2) AS n");
        int port = Relay.start(server.port(), () -> new PostgresWire(new Faults(), OldPostgresTest::asVersion12));
        try (Client client = new Client(Map.of(
                "type",
                "postgres",
                "url",
                "jdbc:postgresql://127.0.0.1:" + port + "/" + database,
                "user",
                PostgresServer.USER))) {
            assertThat(client.query("SELECT MAX(ts + INTERVAL '36' MINUTE), MAX(ts - INTERVAL '25' HOUR) FROM wh.t"))
                    .containsExactly("2020-01-01 00:36:00|2019-12-30 23:00:00");
            assertThat(client.query("SELECT url FROM sys.requests")).anyMatch(sql -> sql.contains("INTERVAL"));
            assertThat(client.query("SELECT MAX(n / 4) = 0.25 FROM wh.t")).containsExactly("true");
        }
    }
}
