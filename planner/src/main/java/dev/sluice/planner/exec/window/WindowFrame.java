package dev.sluice.planner.exec.window;

import dev.sluice.planner.eval.Compiler;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindowExclusion;

/** Which of a partition's rows a function sees from each row. */
record WindowFrame(WindowBound start, WindowBound end, RexWindowExclusion exclusion) {
    /** The rows from one index up to another. */
    record Span(int from, int to) {
        Span within(int first, int after) {
            int low = Math.min(Math.max(from, first), after);
            return new Span(low, Math.max(low, Math.min(to, after)));
        }
    }

    static WindowFrame of(RexOver over, Compiler compiler) {
        return new WindowFrame(
                WindowBound.of(over, false, compiler),
                WindowBound.of(over, true, compiler),
                over.getWindow().getExclude());
    }

    /** The frame in order: one span, or up to three where EXCLUDE cuts a gap in it. */
    List<Span> spans(WindowPartition partition, int index) {
        int first = start.at(partition, index);
        int after = Math.max(first, end.at(partition, index));
        if (exclusion == RexWindowExclusion.EXCLUDE_NO_OTHER) {
            return List.of(new Span(first, after));
        }
        boolean peers = exclusion != RexWindowExclusion.EXCLUDE_CURRENT_ROW;
        return Stream.of(
                        new Span(0, peers ? partition.firstPeer(index) : index),
                        new Span(index, exclusion == RexWindowExclusion.EXCLUDE_TIES ? index + 1 : index),
                        new Span(peers ? partition.afterPeers(index) : index + 1, after))
                .map(span -> span.within(first, after))
                .toList();
    }
}
