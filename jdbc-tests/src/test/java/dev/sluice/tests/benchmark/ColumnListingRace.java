package dev.sluice.tests.benchmark;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Lists the columns of many PostgreSQL tables, through Sluice and through PostgreSQL's own driver, in this JVM. */
final class ColumnListingRace {
    private static final int COLUMNS = 10;
    private static final int WARM_UPS = 5;

    private final int tables;
    private final int runs;
    private final String url;

    ColumnListingRace(int tables, int runs) {
        this.tables = tables;
        this.runs = runs;
        PostgresServer server = PostgresServer.get();
        String database = server.createDatabase();
        this.url = server.url(database);
        String columns = IntStream.range(1, COLUMNS)
                .mapToObj(i -> ", c" + i + (i % 3 == 0 ? " numeric(19,4)" : i % 3 == 1 ? " text" : " timestamptz"))
                .collect(joining());
        for (List<Integer> some :
                Lists.partition(IntStream.range(0, tables).boxed().toList(), 200)) {
            server.execute(
                    database,
                    some.stream()
                            .map(i -> "CREATE TABLE t" + i + " (id integer PRIMARY KEY" + columns + ");")
                            .collect(joining()));
        }
        server.execute(database, "ANALYZE");
    }

    Race.Result sluice() throws SQLException {
        return time("jdbc:sluice:jdbc:url=" + url + ";user=" + PostgresServer.USER, "jdbc");
    }

    Race.Result ownDriver() throws SQLException {
        return time(url + "?user=" + PostgresServer.USER, "public");
    }

    private Race.Result time(String driverUrl, String schema) throws SQLException {
        List<Long> nanos = new ArrayList<>();
        for (int run = 0; run < WARM_UPS + runs; run++) {
            long start = System.nanoTime();
            try (Connection connection = DriverManager.getConnection(driverUrl)) {
                List<String> listed = Sql.rows(
                        connection.getMetaData().getColumns(null, schema, "%", "%"), "TABLE_NAME", "COLUMN_NAME");
                nanos.add(System.nanoTime() - start);
                if (Set.copyOf(listed).size() != tables * COLUMNS) {
                    throw new IllegalStateException("A contender listed " + listed.size() + " columns.");
                }
            }
        }
        return new Race.Result(Race.medianSeconds(nanos.subList(WARM_UPS, nanos.size())), 0, 0);
    }
}
