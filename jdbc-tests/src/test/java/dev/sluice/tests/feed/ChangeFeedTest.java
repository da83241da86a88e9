package dev.sluice.tests.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.TradingService;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.tests.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** INCREMENTAL with no BY, against each kind of delta link. */
class ChangeFeedTest {
    private static final String MERGE = "LOAD INTO t MERGE INCREMENTAL ";
    private static final String DUCKDB = "type: duckdb, path: wh.duckdb";

    @TempDir
    Path folder;

    private ChangingService service;
    private Connection connection;

    private void start(FeedDialect dialect) throws Exception {
        service = new ChangingService(dialect);
        IntStream.range(0, 20).forEach(n -> service.put(n, "row " + n, 100 + n));
        connection = DriverManager.getConnection(service.configure(folder, DUCKDB));
    }

    @AfterEach
    void stop() throws SQLException {
        connection.close();
        service.close();
    }

    /** Loads the rows of at least 100, checks the table, and says whether that took a read of the whole set. */
    private boolean readsInFull() throws SQLException {
        service.wholeReads.set(0);
        Sql.update(connection, MERGE + service.query() + " WHERE amount >= 100");
        assertThat(Sql.rows(connection, "SELECT id, name, amount FROM wh.t ORDER BY id"))
                .isEqualTo(service.contents(100));
        return service.wholeReads.get() > 0;
    }

    @ParameterizedTest
    @EnumSource(FeedDialect.class)
    void changesAreAppliedAndAnExpiredLinkStillFindsDeletes(FeedDialect dialect) throws Exception {
        start(dialect);
        assertThat(readsInFull()).isTrue();

        service.put(1, "renamed", 101);
        service.repeat(new Random(1));
        service.put(2, null, 102);
        service.put(3, "row 3", 5);
        service.put(30, "added", 130);
        service.put(31, "short-lived", 131);
        service.delete(31);
        service.delete(4);
        service.delete(5);
        service.put(5, "back", 105);
        assertThat(readsInFull()).isFalse();
        assertThat(Sql.rows(connection, "SELECT inserted, updated, deleted FROM sys.loads"))
                .containsExactly("20|0|0", "1|3|2");

        // The row comes back into the WHERE by a change that may not carry its name.
        service.put(3, "row 3", 500);
        assertThat(readsInFull()).isFalse();

        service.delete(6);
        service.expireLinks();
        assertThat(readsInFull()).isTrue();
        assertThat(readsInFull()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"STANDARD", "DATAVERSE", "GRAPH"})
    void tableThatIsNotTrackedIsReadInFull(FeedDialect dialect) throws Exception {
        start(dialect);
        service.tracks = false;
        assertThat(readsInFull()).isTrue();
        service.delete(1);
        assertThat(readsInFull()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"STANDARD", "GRAPH"})
    void changeDuringTheFirstReadIsNotLost(FeedDialect dialect) throws Exception {
        start(dialect);
        service.fault = (request, reply) -> {
            if (request.parameter("$skiptoken").isPresent() && !request.path().endsWith("/delta")) {
                service.put(0, "changed behind the read", 100);
            }
            return reply;
        };
        Sql.update(connection, MERGE + service.query() + " WHERE amount >= 100");
        service.fault = (request, reply) -> reply;
        assertThat(readsInFull()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"STANDARD", "ODP"})
    void failedLoadSkipsNothingAndShowsNoToken(FeedDialect dialect) throws Exception {
        start(dialect);
        readsInFull();
        IntStream.range(0, 10).forEach(n -> service.put(n, "changed", 200));
        AtomicInteger pages = new AtomicInteger();
        service.fault = (request, reply) -> pages.incrementAndGet() == 1
                ? reply
                : FeedDialect.error(500, "Failed", "Cannot serve " + request.target());
        assertThatThrownBy(this::readsInFull)
                .hasMessageContaining("page 2 of the changes")
                .hasMessageNotContaining(ChangingService.TOKEN);

        service.fault = (request, reply) -> reply;
        assertThat(readsInFull()).isFalse();
        for (String shown : List.of(
                "SELECT * FROM sys.loads", "SELECT * FROM sys.requests", "EXPLAIN " + MERGE + service.query())) {
            assertThat(Sql.text(connection, shown)).isNotEmpty().doesNotContain(ChangingService.TOKEN);
        }
    }

    @Test
    void changesThatCannotBeTrustedMeanAFullRead() throws Exception {
        start(FeedDialect.STANDARD);
        readsInFull();
        service.send(Map.of(
                "@odata.context",
                "#Things/$link",
                "source",
                "Things('a')",
                "relationship",
                "Next",
                "target",
                "Things('b')"));
        assertThat(readsInFull()).isFalse();

        service.send(Map.of("@odata.context", "#Things/$deletedEntity", "id", "urn:opaque:17"));
        assertThat(readsInFull()).isTrue();

        service.delete(1);
        service.fault = (request, reply) -> request.parameter("$deltatoken").isPresent()
                ? LoopbackReply.of(200, "application/json", "{\"value\":[]}")
                : reply;
        assertThat(readsInFull()).isTrue();
    }

    @Test
    void linkIsForgottenOnceTheTableHasLostItsRows() throws Exception {
        start(FeedDialect.STANDARD);
        readsInFull();
        Sql.update(connection, "EXECUTE ON wh 'DELETE FROM t'");
        assertThat(readsInFull()).isTrue();
        Sql.update(connection, "LOAD INTO t REPLACE " + service.query() + " WHERE amount = 101");
        assertThat(readsInFull()).isTrue();
    }

    @Test
    void deletesCanBeMarked() throws Exception {
        start(FeedDialect.DATAVERSE);
        String load = MERGE + "OPTIONS (delete_missing = 'mark') " + service.query();
        String marked = "SELECT name FROM wh.t WHERE _sluice_deleted_at IS NOT NULL";
        Sql.update(connection, load);
        service.delete(7);
        assertThat(Sql.update(connection, load)).isZero();
        assertThat(Sql.rows(connection, marked)).containsExactly("row 7");
        service.put(7, "row 7", 107);
        assertThat(Sql.update(connection, load)).isOne();
        assertThat(Sql.rows(connection, marked)).isEmpty();
    }

    @Test
    void queryWhoseRowsDoNotEachComeFromOneRowIsRefused() throws Exception {
        start(FeedDialect.STANDARD);
        Map.of(
                        "SELECT a.Code FROM Things a JOIN Things b ON a.name = b.Code", "has a join",
                        "SELECT Code, MAX(amount) AS most FROM Things GROUP BY Code", "groups",
                        "SELECT Code, RANK() OVER (ORDER BY amount) AS place FROM Things", "window function",
                        "SELECT Code FROM Things WHERE amount > (SELECT AVG(amount) FROM Things)", "subquery",
                        "SELECT Code FROM Things LIMIT 3", "LIMIT",
                        "SELECT Code FROM Things WHERE amount > EXTRACT(DAY FROM CURRENT_DATE)", "by the clock",
                        "SELECT UPPER(Code) AS Code FROM Things", "alters the key",
                        "SELECT Code AS other, name AS Code FROM Things", "ON must name")
                .forEach((query, cause) -> assertThatThrownBy(
                                () -> Sql.update(connection, "LOAD INTO t MERGE ON (Code) INCREMENTAL " + query))
                        .as(query)
                        .hasMessageContaining(cause));
        assertThat(service.wholeReads).hasValue(0);
    }

    @Test
    void graphIsReadInFullForAPropertyThatItDoesNotTrack() throws Exception {
        start(FeedDialect.GRAPH);
        service.fault = (request, reply) ->
                request.path().endsWith(")") || request.path().endsWith("%29")
                        ? LoopbackReply.of(
                                200,
                                "application/json",
                                "{\"id\":\"%s\",\"aboutMe\":\"text\"}"
                                        .formatted(request.path().replaceAll(".*?([\\p{XDigit}-]{36})[^/]*$", "$1")))
                        : reply;
        Sql.update(connection, MERGE + "SELECT id, aboutMe FROM users");
        assertThat(Sql.update(connection, MERGE + "SELECT id, aboutMe FROM users"))
                .isEqualTo(20);
    }

    @Test
    void demoTellsOfADaysTrade() throws Exception {
        start(FeedDialect.STANDARD);
        try (TradingService demo = TradingService.start();
                Connection trading = DriverManager.getConnection("jdbc:sluice:config="
                        + Files.writeString(
                                folder.resolve("demo.yaml"),
                                "version: 1\nsources: {src: {type: odata, url: '%s'}}\nwarehouses: {wh: {type: duckdb, path: demo.duckdb}}"
                                        .formatted(demo.url())))) {
            String load = MERGE + "SELECT * FROM Order_Details";
            assertThat(Sql.update(trading, load)).isGreaterThan(2_000);
            demo.tradeForADay();
            assertThat(Sql.update(trading, load)).isOne();
            assertThat(Sql.rows(trading, "SELECT * FROM wh.t ORDER BY 1, 2"))
                    .isEqualTo(Sql.rows(trading, "SELECT * FROM Order_Details ORDER BY 1, 2"));
        }
    }
}
