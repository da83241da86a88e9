package dev.sluice.tests.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.sluice.tests.Sql;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Many connections, at once and one after another, leave nothing behind. */
@Timeout(1_800)
class LeakTest {
    private static final int CONNECTIONS = 64;
    private static final int ROWS = 600;
    private static final long MB = 1 << 20;

    /** Each # becomes the cycle's number, so that no two statements are alike. */
    private static final List<String> QUERIES = List.of(
            "SELECT id AS c#, name FROM od.Items",
            "SELECT * FROM od.Items WHERE name <> '#' ORDER BY price DESC",
            "SELECT id + # AS c# FROM api.by_cursor",
            "SELECT * FROM api.by_link WHERE id <> #",
            "SELECT a.name, b.price + # FROM api.by_offset a JOIN od.Items b ON a.id = b.id WHERE a.id < 5",
            "SELECT id, text FROM x.Tweets WHERE query = 'q#'",
            "SELECT MOD(id, 7), SUM(price) AS c# FROM od.Items GROUP BY 1",
            "SELECT id FROM od.Items UNION ALL SELECT id + # FROM api.by_cursor",
            "SELECT name, 1 / (id - 1) AS c# FROM od.Items",
            "SELECT * FROM od.Missing#",
            "SELECT id, name AS c# FROM wh.kept");

    /** Descriptors are files and sockets. */
    private record Usage(long threads, long descriptors, long heap, long metaspace) {
        static Usage now() {
            System.gc();
            return new Usage(
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount(),
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getName().equals("Metaspace"))
                            .mapToLong(pool -> pool.getUsage().getUsed())
                            .sum());
        }

        boolean isWithin(Usage start) {
            return threads <= start.threads + 2
                    && descriptors <= start.descriptors + 2
                    && heap <= start.heap + 4 * MB
                    && metaspace <= start.metaspace + 2 * MB;
        }
    }

    private final Store store = new Store(ROWS, 100, "a");
    private final RawServer server = new RawServer(request -> Answer.whole(store.apply(request)));
    private String url;

    @BeforeEach
    void warmUp(@TempDir Path folder) throws Exception {
        assumeTrue(ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean);
        url = Store.configure(folder, server, "token: " + Trials.SECRET, "type: duckdb, path: wh.duckdb");
        try (Connection connection = DriverManager.getConnection(url)) {
            Sql.update(connection, "LOAD INTO kept SELECT * FROM od.Items");
        }
        for (int cycle = 0; cycle < Scale.count(2, 20) * QUERIES.size(); cycle++) {
            cycle(cycle);
        }
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    @Test
    void cyclesOfConnectingAndLeavingEarly() throws Exception {
        Usage start = Usage.now();
        for (int cycle = 0; cycle < Scale.count(66, 10_000); cycle++) {
            cycle(1_000 + cycle);
        }
        assertReturnsTo(start);
    }

    @Test
    void connectionsAtOnce() throws Exception {
        Usage start = Usage.now();
        CyclicBarrier allOpen = new CyclicBarrier(CONNECTIONS);
        List<Callable<Void>> users = IntStream.range(0, CONNECTIONS)
                .<Callable<Void>>mapToObj(user -> () -> {
                    try (Connection connection = DriverManager.getConnection(url)) {
                        allOpen.await();
                        for (int round = 0; round < Scale.count(1, 8); round++) {
                            work(connection, user, user + round);
                        }
                    }
                    return null;
                })
                .toList();
        runAtOnce(users);

        assertReturnsTo(start);
    }

    /** With few users and pauses, the warehouse's file is often closing just as others open it. */
    @Test
    void connectionsThatComeAndGo() throws Exception {
        Usage start = Usage.now();

        runAtOnce(IntStream.range(0, 4)
                .<Callable<Void>>mapToObj(user -> () -> {
                    Random random = Scale.random("pauses", user);
                    try (Connection connection = DriverManager.getConnection(url)) {
                        for (int round = 0; round < Scale.count(40, 500); round++) {
                            if (random.nextInt(4) == 0) {
                                Sql.update(connection, "LOAD INTO own" + user + " SELECT " + round + " AS n");
                            }
                            assertThat(Sql.text(connection, "SELECT COUNT(*) FROM wh.kept"))
                                    .isEqualTo(String.valueOf(ROWS));
                            Thread.sleep(random.nextInt(200));
                        }
                    }
                    return null;
                })
                .toList());

        assertReturnsTo(start);
    }

    private static void runAtOnce(List<Callable<Void>> users) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(users.size());
        try {
            for (Future<Void> user : threads.invokeAll(users)) {
                user.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    /** Reads a source, or the warehouse, or loads a table that others load too or one of its own. */
    private void work(Connection connection, int user, int turn) throws SQLException {
        String table = Store.TABLES.get(turn % Store.TABLES.size());
        if (turn % 8 == 0) {
            String target = user % 16 == 0 ? "kept" : "own" + user;
            assertThat(Sql.update(connection, "LOAD INTO " + target + " SELECT * FROM " + table))
                    .isEqualTo(ROWS);
            table = "wh." + target;
        } else if (turn % 8 == 1) {
            table = "wh.kept";
        }
        assertThat(Sql.rows(connection, "SELECT id, name FROM " + table + " ORDER BY id"))
                .isEqualTo(store.contents());
    }

    /** Reads a row or two, then closes the result, or the statement, or cancels, or only closes the connection. */
    private void cycle(int cycle) throws SQLException {
        String sql = QUERIES.get(cycle % QUERIES.size()).replace("#", String.valueOf(cycle));
        try (Connection connection = DriverManager.getConnection(url)) {
            if (cycle % 50 == 0) {
                Sql.update(connection, "LOAD INTO scratch SELECT id, " + cycle + " AS n FROM od.Items LIMIT 150");
            }
            Statement statement = connection.createStatement();
            statement.setQueryTimeout(cycle % 3 * 600);
            ResultSet rows = statement.executeQuery(sql);
            for (int row = 0; row < 2; row++) {
                assertThat(rows.next()).as(sql).isTrue();
            }
            switch (cycle % 4) {
                case 0 -> rows.close();
                case 1 -> statement.close();
                case 2 -> statement.cancel();
                default -> {}
            }
        } catch (SQLException e) {
            if (!e.getSQLState().equals(sql.contains("Missing") ? "42S02" : sql.contains("1 / ") ? "22012" : "")) {
                throw e;
            }
        }
    }

    /** Idle threads take a moment to end. */
    private static void assertReturnsTo(Usage start) throws InterruptedException {
        Usage end = Usage.now();
        for (int tries = 0; tries < 60 && !end.isWithin(start); tries++) {
            Thread.sleep(500);
            end = Usage.now();
        }
        System.out.println("From " + start + " to " + end);
        assertThat(end.isWithin(start)).as("from %s to %s", start, end).isTrue();
    }
}
