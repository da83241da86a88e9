package dev.sluice.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.tests.Cli;
import dev.sluice.tests.odata.ODataTestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The commands, as a user runs them. */
class CommandLineTest extends Project {
    private static final String AWKWARD =
            "SELECT 'a,\"b\"' || CHR(10) || CHR(27) AS t, '' AS e, CAST(NULL AS VARCHAR) AS n, 1.50 AS d, '2026-01-02 03:04:05.000006'::timestamptz AS i";

    private String url() {
        return "jdbc:sluice:odata:url=" + service.url() + ";warehouse=" + folder.resolve("w.duckdb");
    }

    private static void assertOneError(Cli result, String... parts) {
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .startsWith("Error: ")
                .hasLineCount(1)
                .contains(parts)
                .doesNotContain("Exception");
    }

    @Test
    void theDemoPrintsEachStatementOfItsScript() throws IOException {
        Cli demo = Cli.run("demo");
        assertThat(demo.err()).isEmpty();
        assertThat(demo.status()).isZero();
        assertThat(demo.out())
                .contains(Files.readAllLines(Cli.ROOT.resolve("examples/demo.sql")))
                .contains("Loaded 413 rows", "into warehouse.erp.Orders: 1 inserted, 3 updated, 1 deleted.");
    }

    @Test
    void csvAndJsonAreExactAndTheTableIsSafe() {
        assertThat(Cli.run("sql", "-u", url(), "--format", "csv", AWKWARD).out())
                .isEqualTo("t,e,n,d,i\n\"a,\"\"b\"\"\n\u001b\",\"\",,1.50,2026-01-02 03:04:05.000006\n");
        assertThat(Cli.run("sql", "-u", url(), "--format", "json", AWKWARD).out())
                .isEqualTo(
                        "{\"t\":\"a,\\\"b\\\"\\n\\u001B\",\"e\":\"\",\"n\":null,\"d\":1.50,\"i\":\"2026-01-02T03:04:05.000006Z\"}\n");
        assertThat(Cli.run("sql", "-u", url(), AWKWARD).out())
                .contains("a,\"b\"\\n\\u001b     NULL  1.50")
                .endsWith("(1 row)\n");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndSaysWhere() throws IOException {
        Path script = Files.writeString(folder.resolve("job.sql"), """
                \uFEFF-- a comment; with 'a quote
                SELECT ';' AS "a;b" /* ; */; LOAD INTO t SELECT * FROM Categories;

                SELECT 1,
                  Nope FROM Categories;
                SELECT 'not reached';
                """.replace("\n", "\r\n"));
        Cli result = Cli.run("run", script.toString(), "-u", url(), "--format", "csv");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEqualTo("a;b\n;\n");
        assertThat(result.err()).contains("Loaded 6 rows", "Error: " + script + ":5:3: There is no column Nope.");
    }

    @Test
    void eachCommonMistakeGivesOneClearLine() {
        assertOneError(Cli.run("sql", "-u", url(), "SELECT * FROM Ordrs"), "Did you mean Orders?");
        assertOneError(Cli.run("sql", "-u", url(), "SELECT Frieght FROM Orders"), "Did you mean Freight?");
        assertOneError(Cli.run("sql", "-u", url(), "\nSELECT * FROM Orders WHERE"), "Line 2, column");
        assertOneError(
                Cli.run("sql", "-u", "jdbc:sluice:odata:url=" + service.url() + "x", "SELECT * FROM Orders"),
                "404",
                "trading.svcx");
        assertOneError(Cli.run("run", "missing.sql", "-u", url()), "There is no file missing.sql");
    }

    @Test
    void aWrongPasswordIsNamedButNotShownOrLogged() throws IOException {
        try (ODataTestService guarded = ODataTestService.v4().requireBasic("ann", "right")) {
            Path log = folder.resolve("sluice.log");
            Cli result = Cli.run(
                    "sql",
                    "-u",
                    guarded.jdbcUrl("user=ann", "password=hunter2"),
                    "--log",
                    log.toString(),
                    "SELECT * FROM t");
            assertOneError(result, "401", "password");
            assertThat(result.err() + Files.readString(log))
                    .contains("statement SELECT * FROM t", "request odata GET", "failed 28000")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aWarehouseThatAnotherProgramHoldsIsOneClearError() throws Exception {
        try (Connection holder = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("w.duckdb"))) {
            assertOneError(
                    Cli.fork("128m", "sql", "-u", url() + ";timeout=2", "LOAD INTO t SELECT 1 AS n"),
                    "w.duckdb",
                    "locked");
            assertThat(holder.isClosed()).isFalse();
        }
    }

    @Test
    void wrongUsageIsStatusTwo() {
        assertThat(Cli.run().status()).isEqualTo(2);
        assertThat(Cli.run("sql", "SELECT 1").err()).contains("There is no sluice.yaml");
        Cli stray = Cli.run("sql", "SELECT 1", "jdbc:sluice:odata:password=hunter2");
        assertThat(stray.status()).isEqualTo(2);
        assertThat(stray.err()).doesNotContain("hunter2");
    }

    @Test
    void checkGivesALineForEachAndFailsIfAnyDoes() throws IOException {
        Path file = Files.writeString(folder.resolve("sluice.yaml"), """
                sources:
                  good: {type: odata, url: "%s"}
                  bad: {type: odata, url: "%sx"}
                """.formatted(service.url(), service.url()));
        Cli result = Cli.run("check", "-c", file.toString());
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out().lines().map(line -> line.replaceAll(":.*", "")))
                .containsExactly("ok      good", "FAILED  bad", "ok      warehouse");
    }

    @Test
    void aTerminalSeesALiveLineThatShowsWaits() {
        try (ODataTestService busy = ODataTestService.v4()) {
            AtomicBoolean first = new AtomicBoolean(true);
            busy.intercept((request, reply) -> first.getAndSet(false)
                    ? LoopbackReply.of(429, "text/plain", "").with("Retry-After", "2")
                    : reply);
            String err = Cli.withInput("", true, "sql", "-u", busy.jdbcUrl(), "REFRESH METADATA")
                    .err();
            assertThat(err).contains("0 rows, 0 rows/s", "waiting").containsPattern("\r\u001b\\[KDone");
        }
    }
}
