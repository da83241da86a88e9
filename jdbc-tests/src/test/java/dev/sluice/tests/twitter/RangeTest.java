package dev.sluice.tests.twitter;

import static dev.sluice.tests.twitter.FakeX.APP;
import static dev.sluice.tests.twitter.FakeX.OAUTH1;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.spi.Values;
import dev.sluice.tests.http.Session;
import dev.sluice.tests.http.Site;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeTest extends XTest {
    private static final String SEARCH = "SELECT id FROM Tweets WHERE query = '#sql'";

    @Test
    void sendsBoundsThatHoldTheRangeAndNoMore() throws SQLException {
        List<Long> ids = world.posts(2, 30, "#sql");
        Session session = connect(APP);

        assertThat(session.run(SEARCH + " AND id > " + ids.get(9) + " AND id <= " + ids.get(5)))
                .isEqualTo(texts(ids.subList(5, 9)));
        assertThat(session.run(
                        SEARCH + " AND created_at >= " + ago(ofMinutes(9)) + " AND created_at < " + ago(ofMinutes(5))))
                .isEqualTo(texts(ids.subList(5, 9)));
        assertThat(x.endpoints.billed).hasValue(8);
    }

    @Test
    void randomRangesGiveExactlyTheirRows() throws SQLException {
        List<Long> ids = world.posts(2, 40, "#sql");
        List<String> operators = List.of("<", "<=", ">", ">=");
        Map<String, IntPredicate> holds =
                Map.of("<", c -> c < 0, "<=", c -> c <= 0, ">", c -> c > 0, ">=", c -> c >= 0);
        List<Session> sessions = List.of(connect(APP), connect(APP + "search=archive"), connect(APP + "pushdown=off"));
        Random random = new Random(3);
        for (int i = 0; i < 60; i++) {
            StringBuilder sql = new StringBuilder(i % 2 == 0 ? SEARCH : "SELECT id FROM Tweets WHERE author_id = 2");
            Predicate<Long> wanted = id -> true;
            for (int terms = random.nextInt(1, 4); terms > 0; terms--) {
                String operator = operators.get(random.nextInt(4));
                IntPredicate test = holds.get(operator);
                long pivot = ids.get(random.nextInt(ids.size())) + random.nextInt(-1, 2);
                Instant time = random.nextInt(6) == 0
                        ? world.now.truncatedTo(ChronoUnit.SECONDS)
                        : created(pivot).plusMillis(500L * random.nextInt(-2, 3));
                boolean byId = random.nextBoolean();
                sql.append(
                        byId
                                ? " AND id " + operator + " " + pivot
                                : " AND created_at " + operator + " " + Values.toSql(time));
                wanted = wanted.and(id ->
                        test.test(byId ? Long.compare(id, pivot) : created(id).compareTo(time)));
            }
            assertThat(sessions.get(i % 3).run(sql.toString()))
                    .as(sql.toString())
                    .isEqualTo(texts(ids.stream().filter(wanted).toList()));
        }
    }

    @Test
    void aRangePastTheWindowIsAnErrorUntilTheArchiveIsChosen() throws SQLException {
        long old = World.id(world.post(2, ofDays(400), "#sql"));
        for (Session session : List.of(connect(APP), connect(APP + "pushdown=off"))) {
            for (String range :
                    List.of("created_at >= " + ago(ofDays(8)), "created_at < " + ago(ofDays(8)), "id >= " + old)) {
                assertThat(session.error(SEARCH + " AND " + range))
                        .startsWith("54000")
                        .contains("7 days", "search=archive");
            }
        }
        assertThat(connect(OAUTH1).error("SELECT id FROM DirectMessages WHERE created_at > " + ago(ofDays(31))))
                .contains("30 days");
        assertThat(x.calls("")).isEmpty();

        assertThat(connect(APP + "search=archive").run(SEARCH)).containsExactly(Long.toString(old));
    }

    @Test
    void theLastSevenDaysAreWithinReach() throws SQLException {
        world.post(2, ofDays(6), "#sql");

        assertThat(connect(APP).run(SEARCH + " AND created_at >= CURRENT_TIMESTAMP - INTERVAL '7' DAY"))
                .hasSize(1);
    }

    @Test
    void aRangePastATimelinesCapIsAnError() throws SQLException {
        world.posts(2, 3300, "@User3");
        Session session = connect(APP + "maxReads=5000");
        for (Map.Entry<String, Integer> timeline : Map.of(
                        "Tweets WHERE author_id = 2", 3200, "Mentions WHERE user_id = 3", 800)
                .entrySet()) {
            int cap = timeline.getValue();
            String since = "SELECT id FROM " + timeline.getKey() + " AND created_at >= ";

            assertThat(session.run(since + ago(ofMinutes(cap - 1)))).hasSize(cap - 1);
            assertThat(session.error(since + ago(ofMinutes(cap + 50))))
                    .startsWith("54000")
                    .contains("newest " + cap);
            assertThat(session.error(
                            since + ago(ofMinutes(cap + 50)) + " AND created_at < " + ago(ofMinutes(cap + 10))))
                    .contains("newest " + cap);
        }
        assertThat(session.error("SELECT id FROM Mentions WHERE user_id = 3")).contains("newest 800");
        assertThat(session.error("SELECT id FROM Mentions WHERE user_id = 3 LIMIT 801"))
                .contains("newest 800");
        assertThat(session.run("SELECT id FROM Mentions WHERE user_id = 3 LIMIT 800"))
                .hasSize(800);
    }

    @ParameterizedTest
    @CsvSource({
        "LikingUsers WHERE tweet_id = 5, 98, 4000, newest 100",
        "Retweeters WHERE tweet_id = 5, 100, 4000, newest 100",
        "LikingUsers WHERE tweet_id = 5, 98, 98,",
        "LikingUsers WHERE tweet_id = 5, 60, 61,",
        "Retweeters WHERE tweet_id = 5, 250, 251,",
        "HomeTimeline, 790, 0, newest 800",
        "HomeTimeline, 3200, 0, newest 3200",
        "HomeTimeline, 1500, 0,"
    })
    void aListThatEndsNearACapIsAnErrorUnlessXCountsThatMany(String from, int served, int counted, String error)
            throws SQLException {
        x.override = url -> {
            if (url.queryParameter("ids") != null) {
                return Site.json(
                        200,
                        "{\"data\": [{\"id\": \"5\", \"public_metrics\": {\"like_count\": %d, \"retweet_count\": %<d}}]}"
                                .formatted(counted));
            }
            String token = url.queryParameter("pagination_token");
            int start = token == null ? 0 : Integer.parseInt(token.substring(1));
            int end = Math.min(served, start + 100);
            ObjectNode reply = World.object();
            IntStream.range(start, end)
                    .forEach(id -> reply.withArrayProperty("data").addObject().put("id", "" + (9000 - id)));
            reply.putObject("meta")
                    .put("result_count", end - start)
                    .put("next_token", end < served ? "a%016d".formatted(end) : null);
            return Site.json(200, reply.toString());
        };
        Session session = connect(OAUTH1 + "maxReads=5000");
        if (error == null) {
            assertThat(session.run("SELECT id FROM " + from)).hasSize(served);
        } else {
            assertThat(session.error("SELECT id FROM " + from)).contains(error);
        }
    }

    @Test
    void theHomeTimelineReachesPastSevenDaysOnlyIfXServesOlderPosts() throws SQLException {
        world.posts(2, 3, "a");
        String sql = "SELECT id FROM HomeTimeline WHERE created_at >= " + ago(ofDays(10));
        assertThat(connect(OAUTH1).error(sql)).contains("7 days");
        world.post(2, ofDays(11), "old");
        assertThat(connect(OAUTH1).run(sql)).hasSize(3);
    }

    @Test
    void aRangeBeforeAShortTimelineIsJustEmpty() throws SQLException {
        world.posts(2, 20, "@User3");
        Session session = connect(APP);

        assertThat(session.run("SELECT id FROM Tweets WHERE author_id = 2 AND created_at < " + ago(ofDays(900))))
                .isEmpty();
        assertThat(session.run("SELECT id FROM Mentions WHERE user_id = 3 AND created_at < " + ago(ofDays(900))))
                .isEmpty();
    }

    @Test
    void aRangeCutsNoBucketInTwo() throws SQLException {
        world.posts(2, 400, "#sql");
        String sql = "SELECT * FROM TweetCounts WHERE query = '#sql' AND \"start\" > " + ago(ofHours(5))
                + " AND \"start\" <= " + ago(ofHours(2));

        assertThat(connect(APP).run(sql))
                .hasSize(3)
                .allMatch(row -> row.contains("|60|#sql|hour"))
                .isEqualTo(connect(APP + "pushdown=off").run(sql))
                .isEqualTo(connect(APP + "search=archive").run(sql));
    }

    private static Instant created(long id) {
        return World.timeOf(id).truncatedTo(ChronoUnit.SECONDS);
    }
}
