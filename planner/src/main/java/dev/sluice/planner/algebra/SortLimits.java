package dev.sluice.planner.algebra;

import java.math.BigDecimal;
import java.util.Objects;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Reads OFFSET and LIMIT, which are literals once parameters are bound. */
public final class SortLimits {
    private SortLimits() {}

    public static long offset(Sort sort) {
        return count(sort.offset, 0);
    }

    /** {@link Long#MAX_VALUE} if there is no limit. */
    public static long fetch(Sort sort) {
        return count(sort.fetch, Long.MAX_VALUE);
    }

    private static long count(@Nullable RexNode node, long absent) {
        return node == null
                ? absent
                : Objects.requireNonNull(((RexLiteral) node).getValueAs(BigDecimal.class))
                        .min(BigDecimal.valueOf(Long.MAX_VALUE))
                        .longValue();
    }
}
