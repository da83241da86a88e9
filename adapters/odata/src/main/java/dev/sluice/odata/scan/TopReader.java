package dev.sluice.odata.scan;

import dev.sluice.odata.fetch.KeyLedger;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.Setback;
import dev.sluice.odata.fetch.SizeProbes;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.TopPlan;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads as few rows as a plan's limit allows. Whenever that cannot be shown to be right, it reports a setback. */
record TopReader(ScanContext scan, TopPlan top, ODataAddress base) {

    @Nullable
    Setback read(Predicate<@Nullable Object[]> passes, RowSink sink) {
        long limit = top.limit().rows();
        List<@Nullable Object[]> sample = new ArrayList<>();
        ODataAddress address = top.addresses(base).get(0);
        RowSink collecting = rows -> {
            sample.addAll(rows);
            return sample.size() < limit;
        };
        PageChain pages = PageChain.watching(scan, top.plan(), address).readAll(collecting.keeping(passes));
        if (pages.setback() != null) {
            return pages.setback();
        }
        if (hasRepeats(sample)) {
            return new Setback.BeyondTop(List.of());
        }
        if (top.kind() == TopPlan.TopKind.BOUNDED) {
            return bound(sample, sink);
        }
        if (sample.size() < limit && !(pages.rows() < limit && isAll(pages, address))) {
            return new Setback.BeyondTop(List.of());
        }
        sink.accept(sample);
        return null;
    }

    /** A short reply may be one page, from a service that sends no link beside {@code $top}. */
    private boolean isAll(PageChain pages, ODataAddress address) {
        return pages.rows() >= pages.count()
                && (pages.rows() == 0
                        || new SizeProbes(scan, top.plan(), address).sendsRowAfter(pages.rows())
                                == SizeProbes.ProbeAnswer.NO);
    }

    /** A key that comes twice shows that rows moved between pages. */
    private boolean hasRepeats(List<@Nullable Object[]> sample) {
        try (KeyLedger seen = new KeyLedger(scan.execution(), top.plan())) {
            return seen.keepNew(sample).size() < sample.size();
        }
    }

    /** Finds how far the answer reaches in its first sort key. */
    private Setback bound(List<@Nullable Object[]> sample, RowSink sink) {
        List<Column> columns = top.plan().columns();
        int column = columns.indexOf(top.key().column());
        Comparator<Object> ascending = Values::compare;
        Optional<Object> found = sample.stream()
                .flatMap(row -> Stream.ofNullable(row[column]))
                .sorted(top.key().descending() ? ascending.reversed() : ascending)
                .skip(top.limit().rows() - 1)
                .findFirst();
        // With one sort key, any rows at the bound are as good as any others, so the sample's will do.
        boolean tiesMatter = top.limit().order().size() > 1;
        if (found.isPresent() && !tiesMatter) {
            Filter atBound = new Filter.Comparison(top.key().column(), Filter.Operator.EQ, found.get());
            sink.keeping(atBound.matcher(columns)).accept(sample);
        }
        return new Setback.BeyondTop(
                found.map(bound -> top.before(bound, tiesMatter)).stream().toList());
    }
}
