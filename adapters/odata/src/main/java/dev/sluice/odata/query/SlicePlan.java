package dev.sluice.odata.query;

import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a large read is cut into ranges of its key. Only integers are ordered alike by every service. */
public final class SlicePlan {
    /** The keys from {@code first} to {@code last}, both included. */
    public record KeyRange(long first, long last) {
        /** The number of keys, which may be more than a long holds. */
        public double span() {
            return last - first < 0 ? (double) last - first : last - first + 1.0;
        }

        /** The keys that a page like this one can be counted on to span. Too many would cost a request for a few rows. */
        public double pageSpan(long rows) {
            return last - first + 1 == rows ? rows : span() * 0.98;
        }

        /**
         * Cuts this range into at most this many, where pages are likely to end.
         *
         * @param inUse where the rows are thought to be. It guides the cuts, and bounds nothing.
         */
        public List<KeyRange> split(int ways, KeyRange inUse, double pageSpan) {
            KeyRange filled = new KeyRange(Math.max(first, inUse.first), Math.min(last, inUse.last));
            double pages = filled.first > filled.last ? 0 : Math.ceil(filled.span() / pageSpan);
            List<KeyRange> ranges = new ArrayList<>();
            long start = first;
            for (int i = 1; i < ways; i++) {
                long cut = filled.first + (long) (Math.ceil(pages * i / ways) * pageSpan);
                if (cut > Math.max(start, filled.first) && cut <= filled.last) {
                    ranges.add(new KeyRange(start, cut - 1));
                    start = cut;
                }
            }
            ranges.add(new KeyRange(start, last));
            return ranges;
        }
    }

    private final CollectionPlan plan;
    private final EntityField key;
    private final int keyIndex;
    private final KeyRange all;

    private SlicePlan(CollectionPlan plan, EntityField key, long highest) {
        this.plan = plan;
        this.key = key;
        this.keyIndex = plan.columns().indexOf(key.column());
        this.all = new KeyRange(-highest - 1, highest);
    }

    /** Empty if the plan may not be sliced. */
    public static Optional<SlicePlan> of(CollectionPlan plan) {
        ODataResource resource = plan.resource();
        if (!plan.request().bulk()
                || plan.request().pushdown() == Pushdown.OFF
                || plan.parts().size() > 1
                || !plan.paging().isEmpty()
                || resource.key().size() != 1
                || resource.isAggregate()
                || !resource.canTop()) {
            return Optional.empty();
        }
        EntityField key = resource.shape().key().get(0);
        long highest = switch (key.type()) {
            case INT16 -> Short.MAX_VALUE;
            case INT32 -> Integer.MAX_VALUE;
            case INT64 -> Long.MAX_VALUE;
            default -> 0;
        };
        return highest == 0 || !resource.canSort(key)
                ? Optional.empty()
                : Optional.of(new SlicePlan(plan, key, highest)).filter(SlicePlan::hasRoomForARange);
    }

    /** Whether even the longest range is sent, and crowds out none of the query's own filters. */
    private boolean hasRoomForARange() {
        Filter range = new Filter.And(List.of(bound(Operator.GE, all.first), bound(Operator.LE, all.first)));
        CollectionPlan ranged = plan.where(List.of(range));
        return ranged.parts().size() == 1
                && ranged.verdict(range).kind() != Verdict.Kind.DECLINED
                && plan.request().filters().stream()
                        .allMatch(own -> ranged.verdict(own).equals(plan.verdict(own)));
    }

    public long keyOf(@Nullable Object[] row) {
        return ((Number) Objects.requireNonNull(row[keyIndex])).longValue();
    }

    /**
     * The ranges that hold every row but those read so far. Other rows may lie in the gaps between those, since they came
     * in no stated order.
     */
    public List<KeyRange> rest(KeyRange read, long rows, long highestKey, double pageSpan, int ways) {
        boolean gapless = read.span() == rows;
        List<KeyRange> ranges = new KeyRange(gapless ? read.last + 1 : all.first, all.last)
                .split(ways, new KeyRange(read.first, highestKey), pageSpan);
        return gapless && read.first > all.first
                ? Stream.concat(ranges.stream(), Stream.of(new KeyRange(all.first, read.first - 1)))
                        .toList()
                : ranges;
    }

    /** The rows of a range, in order. An end of the key's type is left open. */
    public ODataAddress address(ODataAddress base, KeyRange range) {
        List<Filter> bounds = new ArrayList<>();
        if (range.first != all.first) {
            bounds.add(bound(Operator.GE, range.first));
        }
        if (range.last != all.last) {
            bounds.add(bound(Operator.LE, range.last));
        }
        return plan.where(bounds).addresses(base).get(0).with("$orderby", key.property());
    }

    /** The two highest rows from a key up. It has both bounds, to show that the service finds rows by such a filter. */
    public ODataAddress highestFrom(ODataAddress base, long floor) {
        return plan.where(List.of(bound(Operator.GE, floor), bound(Operator.LE, all.last)))
                .addresses(base)
                .get(0)
                .with("$orderby", key.property() + " desc")
                .with("$top", "2");
    }

    private Filter bound(Operator operator, long value) {
        Object typed = switch (key.type()) {
            case INT16 -> (short) value;
            case INT32 -> (int) value;
            default -> value;
        };
        return new Filter.Comparison(key.column(), operator, typed);
    }
}
