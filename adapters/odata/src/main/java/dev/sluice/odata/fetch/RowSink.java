package dev.sluice.odata.fetch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes rows a chunk at a time, perhaps from several threads. It may block, which holds the reader back. */
public interface RowSink {
    /** Returns whether more rows are wanted. */
    boolean accept(List<@Nullable Object[]> rows);

    default RowSink keeping(Predicate<@Nullable Object[]> wanted) {
        return rows -> {
            List<@Nullable Object[]> kept = new ArrayList<>(rows);
            kept.removeIf(wanted.negate());
            return accept(kept);
        };
    }

    default RowSink mapping(UnaryOperator<@Nullable Object[]> change) {
        return rows -> accept(rows.stream().map(change).toList());
    }
}
