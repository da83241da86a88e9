package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.tests.Sql;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An endpoint whose request starts an export. */
class ExportJobTest extends RestFixture {
    private static final String JOB = "job: {poll: '/exports/{/id}', state: /status, result: '{/url}'}";

    /** The states that the polls give in turn. The last one stays. */
    private void serve(String... states) {
        AtomicInteger polls = new AtomicInteger();
        api.on("/exports", call -> call.with("Location", "/files/1").reply(202, "{\"id\": \"a/1\"}".getBytes(UTF_8)));
        api.on(
                "/exports/a/1",
                call -> call.reply("{'status': '" + states[Math.min(polls.getAndIncrement(), states.length - 1)]
                        + "', 'url': '/files/1', 'why': 'disk full'}"));
        api.on(
                "/files/1",
                call -> call.reply(
                        call.query("at") == null
                                ? "{'items': [{'id': 0}], 'next': 'b'}"
                                : "{'items': [{'id': 1, 'late': 'x'}]}"));
    }

    private void connectTo(String yaml) throws Exception {
        connect("t: {path: /exports, " + yaml + ", paging: {scheme: cursor, param: at, next: /next}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", columns: {id: INT}", ", columns: {id: INT}, rows: /items"})
    void startsOncePollsUntilDoneAndReadsEveryPage(String columns) throws Exception {
        serve("Queued", "Running", "Completed");
        connectTo("method: POST, " + JOB + columns);
        assertThat(update("LOAD INTO t SELECT * FROM t")).isEqualTo(2);
        assertThat(api.calls)
                .map(call -> call.exchange().getRequestMethod() + " " + call.target())
                .containsExactly(
                        "POST /exports",
                        "GET /exports/a%2F1",
                        "GET /exports/a%2F1",
                        "GET /exports/a%2F1",
                        "GET /files/1",
                        "GET /files/1?at=b");
    }

    @Test
    void withNoStateTheLocationIsAskedUntilItIsNot202() throws Exception {
        serve("unused");
        api.on(
                "/files/1",
                call -> call.reply(
                        api.calls.size() < 4 ? 202 : 200,
                        (api.calls.size() < 4 ? "[]" : "[{\"id\": 0}]").getBytes(UTF_8)));
        connect("t: {path: /exports, method: POST, job: {timeout: 1m}}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            FAILED  | state: /status, result: '{/url}'                 | disk full
            Stalled | state: /status, result: '{/url}', timeout: 50ms  | Its state is Stalled
            done    | state: /typo, result: '{/url}'                   | no state at /typo
            done    | state: /status, result: '{/typo}'                | no single value at /typo
            done    | state: /status, done: ok, failed: [done]         | The export failed
            """)
    void anExportThatGivesNoResultFails(String state, String job, String words) throws Exception {
        serve(state);
        connectTo("method: POST, job: {poll: '/exports/{/id}', " + job + "}");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining(words);
        assertThat(api.targets()).containsOnlyOnce("/exports").doesNotContain("/files/1");
    }

    @Test
    void anExportInSeveralFilesIsNotTakenForItsFirst() throws Exception {
        serve("unused");
        api.on("/exports/a/1", "{'status': 'done', 'urls': ['/files/1', '/files/2']}");
        connectTo(JOB.replace("/url", "/urls/0"));
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining("several parts");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "POST"})
    void aStartIsNeverSentTwiceNorForBrowsing(String method) throws Exception {
        api.on("/exports", call -> call.reply(503, new byte[0]));
        connectTo("method: " + method + ", " + JOB);
        Sql.rows(connection.getMetaData().getColumns(null, "rest", "t", "%"), "COLUMN_NAME");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining("503");
        assertThat(api.calls).hasSize(1);
    }

    @Test
    void cancelEndsTheWait() throws Exception {
        serve("Running");
        connectTo(JOB);
        try (Statement statement = connection.createStatement()) {
            api.on("/exports/a/1", call -> {
                call.with("Retry-After", "600").reply("{'status': 'Running'}");
                call.exchange().close();
                assertThatCode(statement::cancel).doesNotThrowAnyException();
            });
            assertThat(catchThrowableOfType(
                                    SQLException.class,
                                    () -> statement
                                            .executeQuery("SELECT id FROM t")
                                            .next())
                            .getSQLState())
                    .isEqualTo("57014");
        }
    }
}
