package dev.sluice.tests.twitter;

import static dev.sluice.tests.http.Site.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.http.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Scans of a list that changes, behind replies that may lie, end exact or with an error that names the cause. */
class PagingPropertyTest extends XTest {
    private enum Lie {
        NONE,
        STALE_REPLY,
        IGNORED_TOKEN,
        NO_RESULT,
        PROBLEM_BESIDE_HALF_THE_ITEMS,
        MISCOUNT,
        CAP
    }

    /** Mentions, newest first. A token is the id to go on below, then the number of the request that gave it. */
    private static final class Mentions {
        final Random random;
        final Lie lie;
        final int lieAt;
        final TreeSet<Long> ids = new TreeSet<>();
        final Set<Long> lasting;
        int requests;
        int served;
        String previous;

        Mentions(long seed) {
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            lie = random.nextBoolean() ? Lie.NONE : List.of(Lie.values()).get(random.nextInt(Lie.values().length));
            lieAt = random.nextInt(2, 5);
            random.longs(lie == Lie.CAP ? 900 : random.nextInt(60), 1, 1L << 34).forEach(ids::add);
            lasting = new TreeSet<>(ids);
        }

        synchronized String answer(HttpUrl url) {
            Lie now = ++requests == lieAt ? lie : Lie.NONE;
            long random34 = random.nextLong(1, 1L << 34);
            Long victim = ids.ceiling(random34);
            if (random.nextBoolean() && victim != null) {
                ids.remove(victim);
                lasting.remove(victim);
            } else {
                ids.add(random34);
            }
            if (now == Lie.STALE_REPLY || now == Lie.NO_RESULT) {
                return now == Lie.NO_RESULT ? "{}" : previous;
            }
            String token = now == Lie.IGNORED_TOKEN ? null : url.queryParameter("pagination_token");
            long below = token == null ? Long.MAX_VALUE : Long.parseLong(token.split("x", -1)[0]);
            int size = lie == Lie.CAP ? Math.min(100, 800 - served) : random.nextInt(15);
            List<Long> page = ids.headSet(below, false).descendingSet().stream()
                    .limit(size)
                    .toList();
            served += page.size();
            // A page may end with the item that starts the next.
            long next = page.isEmpty()
                    ? below
                    : page.get(page.size() - 1) + (lie != Lie.CAP && random.nextInt(4) == 0 ? 1 : 0);
            boolean halved = now == Lie.MISCOUNT || now == Lie.PROBLEM_BESIDE_HALF_THE_ITEMS;
            String data = page.stream()
                    .limit(halved ? page.size() / 2 : size)
                    .map(id -> "{'id': '" + id + "'}")
                    .collect(joining(",", "'data': [", "], "));
            previous = ("{" + data
                            + (now == Lie.PROBLEM_BESIDE_HALF_THE_ITEMS
                                    ? "'errors': [{'title': 'Internal Error'}], "
                                    : "")
                            + "'meta': {'result_count': " + page.size()
                            + (ids.lower(next) != null && served < 800
                                    ? ", 'next_token': '" + next + "x" + requests + "'"
                                    : "")
                            + "}}")
                    .replace('\'', '"');
            return previous;
        }
    }

    @Test
    @Timeout(900)
    void everyScanIsExactOrFails() throws SQLException {
        // X's document has its own form for tokens, and other tests hold the requests to it.
        x.document = null;
        Session session = connect(FakeX.APP);
        int scans = Integer.getInteger("sluice.scans", 150);
        long first = Long.getLong("sluice.seed", 1_000_000);
        int failed = 0;
        for (long seed = first; seed < first + scans; seed++) {
            Mentions list = new Mentions(seed);
            x.override = url -> json(200, list.answer(url));
            String story = "seed " + seed + ": " + list.lie;
            try {
                assertThat(session.run("SELECT id FROM Mentions WHERE user_id = 3"))
                        .as(story)
                        .doesNotHaveDuplicates()
                        .containsAll(texts(List.copyOf(list.lasting)));
            } catch (SQLException e) {
                failed++;
                assertThat(list.lie).as(story + ", " + e).isNotEqualTo(Lie.NONE);
                assertThat(e.getMessage())
                        .as(story)
                        .containsAnyOf("loop", "not a reply", "Internal Error", "counts", "newest 800");
            }
        }
        assertThat(failed).as("scans that met a fault").isBetween(scans / 20, scans / 2);
    }
}
