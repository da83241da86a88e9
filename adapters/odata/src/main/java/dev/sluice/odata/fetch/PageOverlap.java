package dev.sluice.odata.fetch;

import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.spi.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Notices rows that move between pages that are linked by an offset, where one delete would lose an unrelated row
 * unseen. Each such link is followed from one row earlier, and its page must start with the row that the last one ended on.
 */
final class PageOverlap {
    private final int[] keyIndexes;
    private final boolean tokensAreOffsets;
    private @Nullable Object[] lastRow = {};
    private long repeats;

    /** The link as the service wrote it, while the row that should come again has not. */
    private @Nullable HttpUrl awaited;

    PageOverlap(CollectionPlan plan) {
        List<Column> key = plan.resource().key().isEmpty()
                ? plan.columns()
                : plan.resource().key();
        keyIndexes = key.stream().mapToInt(plan.columns()::indexOf).toArray();
        tokensAreOffsets = plan.dialect().vendor().tokensAreOffsets();
    }

    /** The link to follow in place of this one, after this many rows. */
    HttpUrl stepBack(HttpUrl link, long rows) {
        String query = Objects.requireNonNullElse(link.encodedQuery(), "");
        String option = tokensAreOffsets && link.queryParameter("$skiptoken") != null ? "skiptoken" : "skip";
        String earlier =
                query.replaceFirst("((?:^|&)(?:\\$|%24)" + option + "=)" + rows + "(?=&|$)", "$1" + (rows - 1));
        if (earlier.equals(query) || (!tokensAreOffsets && link.queryParameter("$skiptoken") != null)) {
            return link;
        }
        awaited = link;
        return link.newBuilder().encodedQuery(earlier).build();
    }

    /** For a service that takes only its own links. Returns the one that was replaced, if any was. */
    @Nullable
    HttpUrl giveUp() {
        HttpUrl link = awaited;
        awaited = null;
        return link;
    }

    /** Passes rows on, without the repeated one. Returns false if that one is not first, or the sink wants no more. */
    boolean pass(List<@Nullable Object[]> rows, RowSink sink) {
        int from = awaited == null ? 0 : 1;
        if (from == 1 && !Arrays.stream(keyIndexes).allMatch(i -> Objects.deepEquals(rows.get(0)[i], lastRow[i]))) {
            return false;
        }
        awaited = null;
        repeats += from;
        lastRow = rows.get(rows.size() - 1);
        return from == rows.size() || sink.accept(from == 0 ? rows : rows.subList(from, rows.size()));
    }

    /** For a chain that has ended: whether its last page did not start with the row before it. */
    boolean isBroken() {
        return awaited != null;
    }

    long repeats() {
        return repeats;
    }
}
