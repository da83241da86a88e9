package dev.sluice.tests.contract;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.Sql.text;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The tests that every source inherits. A subclass serves {@link Item#ALL}, and says which work its source takes on.
 * After each test, no thread may still be in Sluice's code, and the source must see no connection of Sluice's.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class SourceContract {
    private static final Item MIDDLE = Item.ALL.get(200);
    private static final List<String> QUERIES = List.of(
            "SELECT id, s, n, CAST(CAST(ts AS TIMESTAMP) AS VARCHAR) FROM items",
            "SELECT id FROM items WHERE id = " + MIDDLE.id() + " OR id = " + (MIDDLE.id() + 1),
            "SELECT id FROM items WHERE id > " + MIDDLE.id() + " AND n <> 3",
            "SELECT id FROM items WHERE ts > " + MIDDLE.time(),
            "SELECT id FROM items WHERE ts <= " + MIDDLE.time() + " AND NOT (n < 20)",
            "SELECT id FROM items WHERE s = 'a'",
            "SELECT id FROM items WHERE s IN ('', 'é', 'a\\b', 'it''s', 'x&y=1+2;#?')",
            "SELECT id FROM items WHERE s > 'B' AND s < '😀'",
            "SELECT id FROM items WHERE s LIKE 'a#%%' ESCAPE '#' OR n IS NULL",
            "SELECT id FROM items WHERE n = 99",
            "SELECT id FROM items ORDER BY s DESC, id LIMIT 40",
            "SELECT id FROM items WHERE s = 'b' ORDER BY n NULLS FIRST, id DESC LIMIT 5 OFFSET 2",
            "SELECT s, COUNT(*), COUNT(n), SUM(n), MIN(id) FROM items GROUP BY s",
            "SELECT id, k FROM (VALUES ('A'), ('a '), ('none')) v (k) LEFT JOIN items ON s = k",
            "SELECT x.id, y.id FROM items x JOIN items y ON x.n = y.n AND x.s = y.s WHERE x.id < y.id");

    private final Deque<AutoCloseable> servers = new ArrayDeque<>();
    private Path configuration;
    private Set<Thread> busyBefore;

    /** Starts to serve the items, and gives the source's settings. */
    protected abstract Map<String, String> serve(Path folder) throws Exception;

    protected abstract Set<Ability> abilities();

    /** Makes the source stop answering, until {@link #resume}, and gives a query that waits for it. */
    protected abstract String stall();

    protected void resume() {}

    /** The connections of Sluice's that the source sees. */
    protected abstract int openConnections() throws Exception;

    /** The FROM item that gives the columns id, s, n and ts. */
    protected String table() {
        return "items";
    }

    /** Closes a server after the last test. */
    protected final <T extends AutoCloseable> T closing(T server) {
        servers.push(server);
        return server;
    }

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        String settings = serve(folder).entrySet().stream()
                .map(setting -> setting.getKey() + ": '" + setting.getValue() + "'")
                .collect(joining(", "));
        configuration = Files.writeString(folder.resolve("sluice.yaml"), "sources: {source: {" + settings + "}}");
        busyBefore = threadsInSluice();
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable server : servers) {
            server.close();
        }
    }

    @AfterEach
    void nothingLeaks() throws Exception {
        resume();
        eventually(() -> busyBefore.containsAll(threadsInSluice()) && openConnections() == 0);
        assertThat(threadsInSluice()).as("threads in Sluice's code").isSubsetOf(busyBefore);
        assertThat(openConnections()).as("open connections").isZero();
    }

    @Test
    void givesDuckDbsRowsWithPushdownOnAndOff() throws Exception {
        try (Connection safe = connect("safe");
                Connection off = connect("off");
                Connection judge = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = judge.createStatement()) {
            duckDb.execute("CREATE TABLE items AS SELECT * FROM (" + Item.values() + ") v (id, s, n, ts)");
            for (String query : QUERIES) {
                List<String> expected = comparable(query, rows(duckDb.executeQuery(query)));
                assertThat(comparable(query, rows(safe, onSource(query))))
                        .as(query)
                        .isEqualTo(expected);
                assertThat(comparable(query, rows(off, onSource(query))))
                        .as("with pushdown=off, " + query)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void takesOnJustTheWorkThatItDeclares() throws Exception {
        Set<Ability> seen = EnumSet.noneOf(Ability.class);
        try (Connection sluice = connect("safe")) {
            assertThat(rowsMoved(sluice, "SELECT id, s FROM items")).isGreaterThanOrEqualTo(Item.ALL.size());
            for (Ability ability : Ability.values()) {
                if (rowsMoved(sluice, ability.query) < Item.ALL.size() / 2) {
                    seen.add(ability);
                }
            }
        }
        assertThat(seen).containsExactlyInAnyOrderElementsOf(abilities());
    }

    @Test
    void limitGivesThatManyOfTheRows() throws Exception {
        List<String> ids = Item.ALL.stream()
                .filter(item -> item.s().equals("a"))
                .map(item -> String.valueOf(item.id()))
                .toList();
        String query = onSource("SELECT id FROM items WHERE s = 'a'");
        try (Connection sluice = connect("safe");
                Statement statement = sluice.createStatement()) {
            for (int limit : List.of(0, 1, ids.size() - 1, ids.size() + 1)) {
                assertThat(rows(statement.executeQuery(query + " LIMIT " + limit)))
                        .hasSize(Math.min(limit, ids.size()))
                        .doesNotHaveDuplicates()
                        .isSubsetOf(ids);
            }
            statement.setMaxRows(7);
            assertThat(rows(statement.executeQuery(query))).hasSize(7).isSubsetOf(ids);
        }
    }

    @Test
    void cancelEndsAWaitAndTheStatementRunsAgain() throws Exception {
        try (Connection sluice = connect("safe");
                Statement statement = sluice.createStatement()) {
            assertWorks(statement);
            String stalled = stall();
            FutureTask<List<String>> query = new FutureTask<>(() -> rows(statement.executeQuery(stalled)));
            Thread caller = new Thread(query);
            caller.start();
            eventually(() -> Arrays.toString(caller.getStackTrace()).contains("StatementRun."));
            Thread.sleep(200);
            statement.cancel();

            assertThatThrownBy(query::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
            resume();
            assertWorks(statement);
        }
    }

    @Test
    void aCancelledResultNeverSeemsToEnd() throws Exception {
        try (Connection sluice = connect("safe");
                Statement statement = sluice.createStatement()) {
            ResultSet result = statement.executeQuery(onSource("SELECT id FROM items"));
            assertThat(result.next()).isTrue();
            statement.cancel();

            assertThatThrownBy(result::next).hasFieldOrPropertyWithValue("SQLState", "57014");
            assertThatThrownBy(result::next).isInstanceOf(SQLException.class);
        }
    }

    @Test
    void theTimeoutEndsAWait() throws Exception {
        try (Connection sluice = connect("safe");
                Statement statement = sluice.createStatement()) {
            assertWorks(statement);
            statement.setQueryTimeout(1);
            String stalled = stall();

            assertThatThrownBy(() -> rows(statement.executeQuery(stalled))).isInstanceOf(SQLTimeoutException.class);
        }
    }

    @Test
    void aResultCanBeLeftEarlyByClosingItOrItsOwners() throws Exception {
        ResultSet last;
        try (Connection sluice = connect("safe")) {
            firstRow(sluice).close();
            firstRow(sluice).getStatement().close();
            last = firstRow(sluice);
            assertWorks(sluice.createStatement());
            assertThat(last.next()).isTrue();
        }
        assertThat(last.isClosed()).isTrue();
    }

    private Connection connect(String pushdown) throws SQLException {
        return DriverManager.getConnection("jdbc:sluice:config=" + configuration + ";pushdown=" + pushdown);
    }

    protected final String onSource(String query) {
        return query.replace("items", table());
    }

    private ResultSet firstRow(Connection sluice) throws SQLException {
        ResultSet result = sluice.createStatement().executeQuery(onSource("SELECT id, s FROM items"));
        assertThat(result.next()).isTrue();
        return result;
    }

    private void assertWorks(Statement statement) throws SQLException {
        assertThat(rows(statement.executeQuery(onSource("SELECT s FROM items WHERE ts = " + MIDDLE.time()))))
                .containsExactly(MIDDLE.s());
    }

    private long rowsMoved(Connection sluice, String query) throws SQLException {
        String total = "SELECT COALESCE(SUM(\"rows\"), 0) FROM sys.requests";
        long before = Long.parseLong(text(sluice, total));
        assertThat(rows(sluice, onSource(query))).as(query).isNotEmpty();
        return Long.parseLong(text(sluice, total)) - before;
    }

    private static List<String> comparable(String query, List<String> rows) {
        return query.contains("ORDER BY") ? rows : rows.stream().sorted().toList();
    }

    /** Pooled threads that are idle have no frame of Sluice's. */
    private static Set<Thread> threadsInSluice() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> Arrays.stream(thread.getValue())
                        .anyMatch(frame -> frame.getClassName().matches("dev\\.sluice\\.(?!tests|demo).*")))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** Waits some seconds for a condition. The caller asserts what should follow from it. */
    private static void eventually(Callable<Boolean> condition) throws Exception {
        for (int tries = 0; tries < 1_000 && !condition.call(); tries++) {
            Thread.sleep(10);
        }
    }
}
