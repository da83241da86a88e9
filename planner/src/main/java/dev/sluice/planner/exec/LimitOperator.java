package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import org.jspecify.annotations.Nullable;

/** Skips some rows and keeps some, and closes its input as soon as it has them. */
public final class LimitOperator extends SingleInputOperator {
    private final long offset;
    private final long fetch;

    public LimitOperator(Operator input, long offset, long fetch) {
        super(input, describe(offset, fetch));
        this.offset = offset;
        this.fetch = fetch;
    }

    private static String describe(long offset, long fetch) {
        String kept = fetch == Long.MAX_VALUE ? "the rest" : fetch + (fetch == 1 ? " row" : " rows");
        return offset == 0 ? "Stop after " + kept : "Skip " + offset + ", then keep " + kept;
    }

    @Override
    public RowStream open(PlanRun run) {
        if (fetch == 0) {
            return RowStreams.NONE;
        }
        RowStream rows = input.open(run);
        return new RowStream() {
            private long position = -offset;

            @Override
            public @Nullable Object @Nullable [] next() {
                while (position < fetch) {
                    @Nullable Object[] row = rows.next();
                    if (row != null && ++position == fetch) {
                        rows.close();
                    }
                    if (row == null || position > 0) {
                        return row;
                    }
                }
                return null;
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    @Override
    public Explanation explain(PlanRun run) {
        return fetch == 0 ? Explanation.of("Give no rows: the limit is 0, so nothing is sent") : super.explain(run);
    }

    @Override
    public Extent extent(PlanRun run) {
        return fetch == Long.MAX_VALUE ? input.extent(run) : Extent.FEW_ROWS;
    }
}
