package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.ReplySummary;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges from its hints whether a reply is only a part of the rows. */
record SignsOfMore(PagingHints hints, ReplySummary reply) {
    private static final int PARTIAL_CONTENT = 206;
    private static final Pattern TRUNCATED = Pattern.compile(
            "(is|results?)?(truncated|partial|incomplete)(results?)?|exceeded(transfer)?limit|limit(exceeded|reached)|timedout");
    private static final Pattern LAST =
            Pattern.compile("(is)?last(page)?|done|(is)?complete|endof(stream|list|results)");
    private static final Pattern PAGES =
            Pattern.compile("(total|nb|num|numberof|max)?pages|(total)?pages?(count|total)|(last|max)page");
    private static final Pattern PAGE = Pattern.compile("(current)?page(number|num|no|index)?|number");
    private static final Pattern REMAINING =
            Pattern.compile("remaining(count|items?(count)?|results|records|rows|pages)?");
    private static final Pattern PAGE_SIZE =
            Pattern.compile("limit|(items|results|hits)?perpage|page(size|len|limit)|max(results|records|items)");

    /** What shows that more follows this first page, in words that follow "The reply has". */
    Optional<String> reason() {
        Optional<PagingHints.Hint> owed = hints.totals()
                .filter(hint -> hint.count() > reply.records())
                .findFirst()
                .or(() -> counts(PAGES)
                        .filter(hint -> hint.count() > Math.max(1, currentPage()) && reply.records() > 0)
                        .findFirst())
                .or(() -> counts(REMAINING).filter(hint -> hint.count() > 0).findFirst())
                .or(() -> hints.all().filter(hint -> more(hint).orElse(false)).findFirst());
        return owed.or(this::wayOn)
                .map(PagingHints.Hint::toString)
                .or(() -> hints.link()
                        .filter(link -> !isLast() && !link.target().equals(reply.url()))
                        .map(link -> "a link to a next page on " + link.target().host()))
                .or(() -> Optional.of("the status 206, Partial Content")
                        .filter(status -> reply.status() == PARTIAL_CONTENT && !isCounted()));
    }

    /** A token, or a page that is exactly full, is reason enough unless the reply also says that this is all. */
    private Optional<PagingHints.Hint> wayOn() {
        if (isLast()) {
            return Optional.empty();
        }
        Optional<PagingHints.Hint> next = hints.tokens(true).findFirst();
        if (next.isPresent() || isCounted() || reply.records() == 0 || hints.hasEmptyNext()) {
            return next;
        }
        return hints.tokens(false)
                .findFirst()
                .or(() -> counts(PAGE_SIZE)
                        .filter(hint -> hint.count() == reply.records())
                        .findFirst());
    }

    private boolean isLast() {
        return !flag().orElse(true)
                || pages().filter(pages -> pages <= Math.max(1, currentPage())).isPresent();
    }

    /** Whether the reply has as many rows as it says that there are. A plain count may be that of the page. */
    private boolean isCounted() {
        return hints.totals()
                .anyMatch(hint ->
                        hint.count() == reply.records() && !hint.word().matches("(results?|row|record|item)?count"));
    }

    /** Whether the reply says outright that more follows, or that nothing does. */
    Optional<Boolean> flag() {
        return hints.all().flatMap(hint -> more(hint).stream()).reduce(Boolean::logicalOr);
    }

    private static Optional<Boolean> more(PagingHints.Hint hint) {
        if (hint.isNamed(PagingHints.HAS_MORE)) {
            return PagingHints.flag(hint.value());
        }
        if (hint.isNamed(LAST) && hint.value().isBoolean()) {
            return Optional.of(!hint.value().booleanValue());
        }
        return Optional.of(true)
                .filter(cut -> hint.isNamed(TRUNCATED) && hint.value().asText().equals("true"));
    }

    Optional<Long> total() {
        return hints.totals().map(PagingHints.Hint::count).max(Long::compare);
    }

    Optional<Long> pages() {
        return counts(PAGES).map(PagingHints.Hint::count).findFirst();
    }

    private long currentPage() {
        return counts(PAGE).mapToLong(PagingHints.Hint::count).findFirst().orElse(1);
    }

    private Stream<PagingHints.Hint> counts(Pattern words) {
        return hints.all().filter(hint -> hint.isNamed(words) && hint.count() >= 0);
    }
}
