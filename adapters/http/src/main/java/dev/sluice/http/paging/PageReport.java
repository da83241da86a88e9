package dev.sluice.http.paging;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * What one page held, and what it promised about the pages after it.
 *
 * @param rows how many rows it held that no earlier page did
 * @param next where the next page is, as text that is equal for equal requests: a URL or a token
 * @param more whether the page says outright that more rows follow. A link or a token alone does not say so.
 * @param total how many rows it says that all the pages hold
 */
public record PageReport(long rows, Optional<String> next, Optional<Boolean> more, OptionalLong total) {
    /** A page that makes no claim about the rest, apart from where the next page is. */
    public PageReport(long rows, Optional<String> next) {
        this(rows, next, Optional.empty(), OptionalLong.empty());
    }

    public boolean saysMore() {
        return more.orElse(false);
    }

    public boolean saysLast() {
        return !more.orElse(true);
    }
}
