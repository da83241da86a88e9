package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages under {@code offset} and {@code page} are fetched side by side, and checked as if they came in turn. */
class SideBySideTest extends RestFixture {
    private static final int PAGE = 100;
    private static final int ROWS = 2_050;
    private static final int PAGES = 21;

    private final List<Integer> list =
            new CopyOnWriteArrayList<>(IntStream.range(0, ROWS).boxed().toList());

    /** Is told where each page starts, before it is made and after. */
    private volatile IntConsumer before = from -> {};

    private volatile IntConsumer after = from -> {};

    private void serve(String scheme, boolean total, String... settings) throws Exception {
        api.on("/t", call -> {
            int from = scheme.equals("page") ? (call.number("at", 1) - 1) * PAGE : call.number("at", 0);
            before.accept(from);
            List<Integer> now = List.copyOf(list);
            after.accept(from);
            if (from >= now.size() && scheme.equals("page")) {
                call.reply(404, "{\"detail\": \"Invalid page.\"}".getBytes(UTF_8));
                return;
            }
            call.reply(now.stream()
                    .skip(from)
                    .limit(PAGE)
                    .map(id -> "{'id': " + id + "}")
                    .collect(joining(",", "{'rows': [", total ? "], 'total': " + now.size() + "}" : "]}")));
        });
        connect(
                "t: {path: /t, rows: /rows, columns: {id: INTEGER}, paging: {scheme: %s, param: at%s}}"
                        .formatted(scheme, total ? ", total: /total" : ""),
                settings);
    }

    private static void await(CompletableFuture<Void> event) {
        event.orTimeout(20, TimeUnit.SECONDS).join();
    }

    @ParameterizedTest
    @CsvSource({"offset, true, 0", "page, true, 0", "offset, false, 5", "page, false, 6"})
    void keepsAsManyInFlightAsAllowedAndAsksLittleBeyondTheEnd(String scheme, boolean total, int extra)
            throws Exception {
        AtomicInteger inFlight = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        CompletableFuture<Void> allThere = new CompletableFuture<>();
        before = from -> {
            if (most.accumulateAndGet(inFlight.incrementAndGet(), Math::max) == 3 && from > 900) {
                allThere.complete(null);
            }
            if (from > 900) {
                await(allThere);
            }
            inFlight.decrementAndGet();
        };
        serve(scheme, total, "parallelism=3");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(ROWS));
        assertThat(most).hasValue(3);
        assertThat(api.calls).hasSizeBetween(PAGES, PAGES + extra);
    }

    @ParameterizedTest
    @CsvSource({
        "offset, 991, safe, 10",
        "offset, 992, safe, 11",
        "page, 1000, safe, 10",
        "page, 1000, off, 10",
        "page, 150, safe, 2"
    })
    void asksForNoPageBeyondALimit(String scheme, int limit, String pushdown, int pages) throws Exception {
        serve(scheme, false, "pushdown=" + pushdown);
        assertThat(rows("SELECT id FROM t LIMIT " + limit)).isEqualTo(ids(limit));
        assertThat(api.calls).hasSize(pages);
    }

    @Test
    void abandonedReadLeavesNoRequestOpen() throws Exception {
        serve("page", true);
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT id FROM t")) {
            for (int row = 0; row < 1_000; row++) {
                assertThat(result.next()).isTrue();
            }
        }
        int ended = rows("SELECT status FROM sys.requests").size();
        assertThat(api.calls.size()).isBetween(10, ended).isLessThanOrEqualTo(13);
    }

    /** The last page is answered first, and then a row arrives in the page before it, which pushes another out of sight. */
    private void insertBehindTheLastPage(int lastPage, int pageBefore) {
        CompletableFuture<Void> lastAnswered = new CompletableFuture<>();
        AtomicBoolean inserted = new AtomicBoolean();
        after = from -> {
            if (from == lastPage) {
                lastAnswered.complete(null);
            }
        };
        before = from -> {
            if (from == pageBefore && !inserted.getAndSet(true)) {
                await(lastAnswered);
                list.add(1_950, -1);
            }
        };
    }

    @Test
    void offsetsFindTheirPlaceAfterPagesAnsweredOutOfTurn() throws Exception {
        insertBehindTheLastPage(20 * 99, 19 * 99);
        serve("offset", false);
        assertThat(rows("SELECT id FROM t"))
                .isEqualTo(list.stream().map(String::valueOf).toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void pageNumbersNoticeAnInsertAfterPagesAnsweredOutOfTurn(boolean total) throws Exception {
        insertBehindTheLastPage(2_000, 1_900);
        serve("page", total);
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining("rows moved");
    }

    /** Past the last page, 400 would mean the end. */
    @Test
    void apiThatRefusesRequestsSideBySideIsReadInTurn() throws Exception {
        AtomicBoolean refused = new AtomicBoolean();
        CompletableFuture<Void> nextCame = new CompletableFuture<>();
        api.on("/s", call -> {
            int page = call.number("at", 1);
            if (page == 4) {
                nextCame.complete(null);
            }
            if (page == 3 && !refused.getAndSet(true)) {
                await(nextCame);
                call.reply(400, "{\"message\": \"Another request is running.\"}".getBytes(UTF_8));
            } else {
                call.reply(items(Math.min((page - 1) * PAGE, ROWS), Math.min(page * PAGE, ROWS)));
            }
        });
        connect("s: {path: /s, rows: '', columns: {id: INTEGER}, paging: {scheme: page, param: at}}");
        assertThat(rows("SELECT id FROM s")).isEqualTo(ids(ROWS));
        assertThat(api.calls).hasSize(PAGES + 3);
    }

    @Test
    void postIsNeverSentEarly() throws Exception {
        api.on("/p", call -> {
            int from = call.json().path("at").asInt();
            call.reply(items(Math.min((from - 1) * PAGE, ROWS), Math.min(from * PAGE, ROWS)));
        });
        connect(
                "p: {path: /p, method: POST, rows: '', columns: {id: INTEGER}, paging: {scheme: page, in: body, param: at}}");
        assertThat(rows("SELECT id FROM p")).isEqualTo(ids(ROWS));
        assertThat(api.calls.stream().map(call -> call.json().path("at").asInt()))
                .isEqualTo(IntStream.rangeClosed(1, PAGES + 1).boxed().toList());
    }

    @Test
    void loadThatIsPlannedAgainReadsTheRepliesThatItKept() throws Exception {
        api.on("/w", call -> {
            int from = Math.min(call.number("at", 0), ROWS);
            String page = items(from, Math.min(from + PAGE, ROWS)).replace("1999}", "1999, 'late': true}");
            call.reply("{'rows': " + page + ", 'total': " + ROWS + "}");
        });
        connect("w: {path: /w, rows: /rows, paging: {scheme: offset, param: at, total: /total}}");
        assertThat(update("LOAD INTO copy SELECT * FROM w")).isEqualTo(ROWS);
        assertThat(rows("SELECT id FROM warehouse.copy WHERE late")).containsExactly("1999");
        assertThat(api.targets()).doesNotHaveDuplicates();
    }
}
