package dev.sluice.http.paging;

import static dev.sluice.http.paging.PagingGuard.NextMove.CONFIRM;
import static dev.sluice.http.paging.PagingGuard.NextMove.CONTINUE;
import static dev.sluice.http.paging.PagingGuard.NextMove.END;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.http.paging.PagingGuard.Habits;
import dev.sluice.http.paging.PagingGuard.NextMove;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A page is written as its rows and its next position or "-", then any of "more", "last" and a total. */
class PagingGuardTest {
    private final PagingGuard strict = new PagingGuard("a", new Habits(3, false, "Try again."));
    private final PagingGuard scrolling = new PagingGuard("a", new Habits(3, true, "Try again."));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5 -                           | 5
            5 b, 1 c, 5 -                 | 11
            0 b, 0 c, 5 d, 0 e, 0 f, 2 -  | 7
            5 b, 0 b                      | 5
            5 b more, 5 c last            | 10
            5 b 9, 3 - 8                  | 8
            5 b 8, 4 - 9                  | 9
            5 b 10, 5 a 10                | 10
            """)
    void endsAtTheLastPageAndNoSooner(String pages, long rows) {
        List<NextMove> moves = read(strict, pages);
        assertThat(moves).endsWith(END).containsOnlyOnce(END).doesNotContain(CONFIRM);
        assertThat(strict.rows()).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5 b, 5 b             | Page 2 leads back to page 2
            5 b, 5 c, 0 b        | Page 3 leads back to page 2
            5 b, 0 a             | Page 2 leads back to page 1
            5 b, 0 b more        | Page 2 leads back to page 2
            5 b more, 0 - last   | Page 1 says that there are more rows, but page 2 has none
            5 - more             | more rows, but not where
            5 b 9, 3 -           | ended after 8 rows, but the API says that there are 9
            5 b 9, 0 - 0         | ended after 5 rows
            5 b 9 last           | ended after 5 rows
            5 b, 0 c, 0 d, 0 e   | 3 pages in a row were empty
            """)
    void failsWhenRowsMayBeOwed(String pages, String cause) {
        assertThatThrownBy(() -> read(strict, pages))
                .hasMessageContaining(cause)
                .hasMessageEndingWith("Try again.");
    }

    @Test
    void followsAReusedPositionWhileMoreIsPromised() {
        assertThat(read(scrolling, "5 b more, 5 b more, 5 b last")).containsExactly(CONTINUE, CONTINUE, END);
    }

    @Test
    void confirmsALastPageThatLeadsToItself() {
        assertThat(read(scrolling, "5 b, 5 b, 0 c")).containsExactly(CONTINUE, CONFIRM, END);
    }

    @Test
    void failsWhenTheConfirmationBringsRows() {
        assertThatThrownBy(() -> read(scrolling, "5 b, 5 b, 5 b")).hasMessageContaining("gives other rows");
    }

    @Test
    void aLastPageThatKeepsComingIsTheEnd() {
        read(strict, "5 b, 5 c");
        assertThat(strict.afterRepeat(2, page("0 d"))).isEqualTo(CONFIRM);
        assertThat(strict.afterRepeat(2, page("0 e"))).isEqualTo(END);
    }

    @ParameterizedTest
    @CsvSource({"5 e", "0 -"})
    void aPageThatComesAgainOnceStoodInForAnother(String following) {
        read(strict, "5 b, 5 c");
        strict.afterRepeat(2, page("0 d"));
        assertThatThrownBy(() -> read(strict, following)).hasMessageContaining("Page 3 repeats page 2");
    }

    @ParameterizedTest
    @CsvSource({"1, 0 d", "2, 0 d more", "2, 0 d 11"})
    void anyOtherRepeatFails(int earlier, String report) {
        read(strict, "5 b, 5 c");
        assertThatThrownBy(() -> strict.afterRepeat(earlier, page(report)))
                .hasMessageContaining("repeats page " + earlier);
    }

    private static List<NextMove> read(PagingGuard guard, String pages) {
        return Stream.of(pages.split(", ")).map(page -> guard.after(page(page))).toList();
    }

    private static PageReport page(String text) {
        List<String> words = List.of(text.split(" "));
        Optional<Boolean> more = words.stream()
                .filter(word -> word.matches("more|last"))
                .map("more"::equals)
                .findFirst();
        OptionalLong total = words.stream()
                .skip(2)
                .filter(word -> word.matches("\\d+"))
                .mapToLong(Long::parseLong)
                .findFirst();
        return new PageReport(
                Long.parseLong(words.get(0)), Optional.of(words.get(1)).filter(next -> !next.equals("-")), more, total);
    }
}
