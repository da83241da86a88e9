package dev.sluice.tests.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;

/** Sluice's jar, following a feed. Each run is one night, after a first load that is not timed. */
final class NightContender {
    private NightContender() {}

    public static void main(String[] args) throws Exception {
        load(args[1], "orders");
        Contender.run(args, (url, target) -> load(url, url.equals(args[1]) ? "orders" : "warm_up"));
    }

    private static long load(String url, String table) throws Exception {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("LOAD INTO " + table + " MERGE INCREMENTAL SELECT * FROM Orders");
        }
        return 0;
    }
}
