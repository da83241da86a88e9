package dev.sluice.server.postgres.session;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.sluice.server.KeptRows;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.spi.RowStream;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A place in a result: 0 before the first row, and one more than the last after it. The rows stream, and only a SCROLL
 * cursor keeps those that it has passed, in a temporary file.
 */
final class CursorRows implements RowStream {
    private final RowStream source;
    private final @Nullable KeptRows kept;
    private long position;
    private long read;
    private boolean ended;
    private @Nullable Object @Nullable [] lastRead;

    CursorRows(RowStream source, boolean scrolls) {
        this.source = source;
        this.kept = scrolls ? new KeptRows() : null;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        return moveTo(position + 1);
    }

    /** That many rows forward, or backward if it is negative. With 0 it is the current row. */
    RowStream step(long count) {
        int direction = Long.signum(count);
        return rows(Math.max(1, Math.abs(count)), () -> position + direction);
    }

    /** The row of this number, counted from the end if it is negative. */
    RowStream absolute(long row) {
        return rows(1, () -> {
            if (row >= 0) {
                return row;
            }
            moveTo(Long.MAX_VALUE);
            return position + row;
        });
    }

    RowStream relative(long distance) {
        return rows(1, () -> LongMath.saturatedAdd(position, distance));
    }

    /** The cursor moves only as these rows are read. Closing them leaves it open. */
    private RowStream rows(long most, LongSupplier target) {
        return new RowStream() {
            private long left = most;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (left == 0) {
                    return null;
                }
                @Nullable Object[] row = moveTo(target.getAsLong());
                left = row == null ? 0 : left - 1;
                return row;
            }

            @Override
            public void close() {}
        };
    }

    private @Nullable Object @Nullable [] moveTo(long target) {
        while (read < target && !ended) {
            readOne();
        }
        long place = Math.max(0, Math.min(target, read + 1));
        if (place < read && kept == null) {
            throw PgState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
                    "This cursor can only go forward. Declare it with SCROLL to go back.");
        }
        position = place;
        if (place == 0 || place > read) {
            return null;
        }
        return place == read ? lastRead : requireNonNull(kept).get(place - 1);
    }

    private void readOne() {
        if (kept != null && !KeptRows.hasRoom()) {
            throw KeptRows.noRoom().adding("Declare the cursor without SCROLL.");
        }
        @Nullable Object[] row = source.next();
        if (row == null) {
            ended = true;
            return;
        }
        lastRead = row;
        read++;
        if (kept != null) {
            kept.add(row);
        }
    }

    @Override
    public void close() {
        source.close();
        if (kept != null) {
            kept.close();
        }
    }
}
