package dev.sluice.tests.http;

import static dev.sluice.tests.http.Site.json;
import static dev.sluice.tests.http.Site.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;

class RetryTest extends ShopTest {
    @Test
    void ridesOutEachKindOfFaultAndRecordsEachAttempt() throws SQLException {
        String whole = rows(2, "Items?$skiptoken=3");
        Iterator<MockResponse.Builder> faults = List.of(
                        status(500),
                        status(503).addHeader("Retry-After", "0"),
                        status(429),
                        status(429).addHeader("Retry-After", "Thu, 01 Jan 2015 00:00:00 GMT"),
                        json(200, whole).onResponseBody(new SocketEffect.CloseSocket()),
                        json(200, whole.substring(0, 24)),
                        json(200, whole).bodyDelay(400, TimeUnit.MILLISECONDS))
                .iterator();
        Site site = onSecondPage(request -> faults.hasNext() ? faults.next() : shop(request));
        Session session = connect(site, "timeout=300ms;maxRetries=6");

        assertThat(session.run(QUERY)).isEqualTo(ALL);
        assertThat(
                        session.run(
                                "SELECT status, error IS NULL FROM sys.requests WHERE url LIKE '%skiptoken=2%' ORDER BY started_at"))
                .containsExactly(
                        "500|false",
                        "503|false",
                        "429|false",
                        "429|false",
                        "200|false",
                        "200|false",
                        "200|false",
                        "200|true");
    }

    @Test
    void givesUpNamingThePageAndTheCause() throws SQLException {
        Site site = onSecondPage(request -> json(500, "\ufeff{\"error\":{\"message\":\"Disk \\u001b[2Jon fire\"}}"));

        assertThat(connect(site, "maxRetries=2").error(QUERY))
                .startsWith("58000 odata.Items: page 2 failed with HTTP 500 after 3 tries: Disk [2Jon fire (GET "
                        + site.url());
        assertThat(count(site, 2)).isEqualTo(3);
    }

    @Test
    void doesNotRepeatWhatCannotImprove() throws SQLException {
        Site malformed = onSecondPage(request -> json(200, "{\"value\":[{\"Id\":}]}"));
        Site closed = onSecondPage(request -> status(429).addHeader("Retry-After", "86400"));

        assertThat(connect(malformed, "").error(QUERY)).startsWith("08P01").contains("malformed");
        assertThat(connect(closed, "").error(QUERY)).startsWith("54000").contains("1440 minutes");
        assertThat(List.of(count(malformed, 2), count(closed, 2))).containsOnly(1L);
    }

    @Test
    void queryTimeoutEndsAWaitForRetryAfter() throws SQLException {
        Site site = onSecondPage(request -> status(429).addHeader("Retry-After", "3000"));
        Session session = connect(site, "");
        session.run("EXPLAIN " + QUERY);
        Statement statement = closing(session.connection().createStatement());
        statement.setQueryTimeout(1);

        assertThatExceptionOfType(SQLTimeoutException.class).isThrownBy(() -> drain(statement));
        assertThat(count(site, 2)).isEqualTo(1);
    }

    @Test
    void holdsBackRequestsOverTheRateLimit() throws SQLException {
        Site site = site(ShopTest::shop);
        Session session = connect(site, "rateLimit=3/h");
        session.run("EXPLAIN " + QUERY);
        Statement statement = closing(session.connection().createStatement());
        statement.setQueryTimeout(1);

        assertThatExceptionOfType(SQLTimeoutException.class).isThrownBy(() -> drain(statement));
        assertThat(site.requests()).hasSize(3);
    }

    @Test
    void openResultsDoNotBlockOneAnother() throws SQLException {
        Session session = connect(site(ShopTest::shop), "parallelism=1");
        ResultSet open = closing(session.connection().createStatement()).executeQuery(QUERY);

        assertThat(open.next()).isTrue();
        assertThat(session.run(QUERY)).isEqualTo(ALL);
    }

    @Test
    void saysThatNothingAnswersWithoutRetrying() throws SQLException {
        Site gone = site(ShopTest::shop);
        gone.close();

        assertThat(connect(gone, "").error(QUERY))
                .startsWith("08001")
                .contains("no reply from 127.0.0.1:" + gone.port(), "Check url")
                .doesNotContain("tries");
    }

    private static void drain(Statement statement) throws SQLException {
        try (ResultSet rows = statement.executeQuery(QUERY)) {
            while (rows.next()) {
                assertThat(rows.getString(1)).isIn(ALL);
            }
        }
    }
}
