package dev.sluice.tests.benchmark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.SmallTables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Merges many small tables from a slow service into a new DuckDB file. The work is mostly waiting, so it runs in this JVM. */
final class WholeSourceRace {
    static final int TABLES = 200;

    private static final int WARM_UP_TABLES = 40;
    private static final int ROWS = 20;
    private static final Duration LATENCY = Duration.ofMillis(100);

    private WholeSourceRace() {}

    /** @param settings more settings of the source, each after a semicolon */
    static Race.Result time(String settings) throws Exception {
        seconds(WARM_UP_TABLES, Duration.ZERO, settings);
        return new Race.Result(seconds(TABLES, LATENCY, settings), 0, 0);
    }

    private static double seconds(int tables, Duration latency, String settings) throws Exception {
        List<String> names = IntStream.range(0, tables).mapToObj(i -> "t" + i).toList();
        Path folder = Files.createTempDirectory("sluice-tables");
        try (SmallTables service = new SmallTables(names, ROWS);
                Connection sluice = DriverManager.getConnection("jdbc:sluice:odata:url=" + service.url() + ";warehouse="
                        + folder.resolve("w.duckdb") + settings)) {
            service.gate = request -> {
                Uninterruptibles.sleepUninterruptibly(latency);
                return null;
            };
            long start = System.nanoTime();
            Sql.update(sluice, "LOAD INTO warehouse.* MERGE FROM odata");
            double seconds = (System.nanoTime() - start) / 1e9;
            for (String name : names) {
                String count =
                        "SELECT COUNT(DISTINCT id) FROM warehouse." + name + " WHERE name = '" + name + "' || id";
                if (!Sql.text(sluice, count).equals(String.valueOf(ROWS))) {
                    throw new IllegalStateException(name + " has other rows than the service.");
                }
            }
            return seconds;
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
