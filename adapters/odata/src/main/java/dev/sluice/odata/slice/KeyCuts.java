package dev.sluice.odata.slice;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses where to cut a slice, so that its parts hold whole pages and equally many. A bad guess costs requests, never rows. */
final class KeyCuts {
    /** Keys that are not consecutive are thought to fill this much of a page. Too much would cost a request for a few rows. */
    private static final double FILL = 0.98;

    /**
     * Keys that came one after another, which show how close together keys lie.
     *
     * @param pageRows the rows of a whole page
     */
    record Run(List<Object> first, List<Object> last, long rows, long pageRows) {}

    /** The part of the key in which a slice's ends first differ, as a stretch of that part's scale. */
    private record Stretch(int part, KeyScale scale, BigInteger start, BigInteger length) {}

    private final SlicePlan plan;
    private final List<Optional<KeyScale>> scales;

    /** @param sample keys in the service's order */
    KeyCuts(SlicePlan plan, List<List<Object>> sample) {
        this.plan = plan;
        this.scales = IntStream.range(0, plan.ranked().size())
                .mapToObj(part -> KeyScale.fit(
                        plan.ranked().get(part).type(),
                        sample.stream().map(key -> key.get(part)).toList(),
                        place -> firstDifference(sample.get(place - 1), sample.get(place)) == part))
                .toList();
    }

    /** The first part in which two keys or bounds clearly differ, or else the shorter one's length. */
    static int firstDifference(List<Object> one, List<Object> other) {
        int part = 0;
        while (part < Math.min(one.size(), other.size()) && mayBeSame(one.get(part), other.get(part))) {
            part++;
        }
        return part;
    }

    /** Finance and Operations, for one, spells the same company in either case. */
    private static boolean mayBeSame(Object one, Object other) {
        return one instanceof String text ? text.strip().equalsIgnoreCase(((String) other).strip()) : one.equals(other);
    }

    /** Whether guesses are likely to give even parts, as they seldom do in text. */
    boolean areEven(List<Object> low, Slice slice) {
        return stretch(low, slice)
                .filter(stretch -> !(stretch.scale instanceof TextScale))
                .isPresent();
    }

    /** How many pages a slice would hold from a key on, if its keys lay as close as a run's. Infinite if nothing shows. */
    double pages(List<Object> low, Slice slice, Run run) {
        return stretch(low, slice)
                .filter(stretch -> firstDifference(run.first, run.last) == stretch.part)
                .map(stretch -> stretch.length.doubleValue() / pageSpan(stretch, run))
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** A slice whose keys start at {@code low}, in at most this many parts. */
    List<Slice> split(List<Object> low, Slice slice, Run run, int ways) {
        List<List<Object>> cuts = new ArrayList<>();
        stretch(low, slice).ifPresent(stretch -> {
            // Less than a page of keys tells too little of where pages end, so the parts are then merely equal.
            boolean even = run.rows < run.pageRows;
            double length = stretch.length.doubleValue();
            double unit = even ? length / ways : pageSpan(stretch, run);
            double units = even ? ways : Math.ceil(length / unit);
            BigInteger previous = BigInteger.ZERO;
            for (int i = 1; i < ways; i++) {
                BigInteger offset = new BigDecimal(Math.ceil(units * i / ways) * unit).toBigInteger();
                if (offset.compareTo(previous) > 0 && offset.compareTo(stretch.length) < 0) {
                    List<Object> cut = new ArrayList<>(low.subList(0, stretch.part));
                    cut.add(stretch.scale.valueAt(stretch.start.add(offset)));
                    cuts.add(cut);
                    previous = offset;
                }
            }
        });
        return slice.cutAt(cuts.stream().filter(plan::canBound).toList());
    }

    private Optional<Stretch> stretch(List<Object> low, Slice slice) {
        boolean included = !slice.highest().isEmpty();
        List<Object> high = included ? slice.highest() : slice.to();
        int part = firstDifference(low, high);
        if (part >= Math.min(scales.size(), Math.min(low.size(), high.size()))) {
            return Optional.empty();
        }
        return scales.get(part)
                .filter(scale -> scale.holds(low.get(part)) && scale.holds(high.get(part)))
                .map(scale -> {
                    BigInteger start = scale.position(low.get(part));
                    BigInteger end = scale.position(high.get(part)).add(included ? BigInteger.ONE : BigInteger.ZERO);
                    if (slice.to().size() > part
                            && firstDifference(low, slice.to()) == part
                            && scale.holds(slice.to().get(part))) {
                        // A service that ignores filters may have named a highest key beyond the slice.
                        end = end.min(scale.position(slice.to().get(part)));
                    }
                    return new Stretch(part, scale, start, end.subtract(start).max(BigInteger.ZERO));
                });
    }

    private static double pageSpan(Stretch stretch, Run run) {
        Object first = run.first.get(stretch.part);
        Object last = run.last.get(stretch.part);
        if (!stretch.scale.holds(first) || !stretch.scale.holds(last)) {
            return 1;
        }
        double span = stretch.scale
                        .position(last)
                        .subtract(stretch.scale.position(first))
                        .doubleValue()
                + 1;
        return span == run.rows ? run.pageRows : Math.max(1, span * FILL * run.pageRows / run.rows);
    }
}
