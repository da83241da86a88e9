package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.PlanRun;
import dev.sluice.spi.run.RowSize;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list of rows that only grows. It is in memory until its space is refused more, and from then on wholly on disk. */
public final class RowBuffer extends AbstractList<@Nullable Object[]> implements RandomAccess, PlanRun.Resource {
    private static final int SLOT_BYTES = 16;

    private final SpillSpace space;
    private List<@Nullable Object[]> held = new ArrayList<>();
    private @Nullable DiskRows disk;
    private long bytes;
    private int size;

    public RowBuffer(SpillSpace space) {
        this.space = space;
    }

    @Override
    public boolean add(@Nullable Object[] row) {
        if (disk == null) {
            long cost = SLOT_BYTES + RowSize.of(row);
            if (space.memory().tryShare(cost)) {
                bytes += cost;
                size++;
                return held.add(row);
            }
        }
        toDisk().add(row);
        size++;
        return true;
    }

    /** Moves the rows to disk now, for a holder that knows that they will not fit. */
    public void spill() {
        toDisk();
    }

    private DiskRows toDisk() {
        if (disk == null) {
            disk = new DiskRows(space);
            held.forEach(disk::add);
            forgetHeld();
        }
        return disk;
    }

    private void forgetHeld() {
        held = List.of();
        if (bytes > 0) {
            space.memory().recycle(bytes);
            bytes = 0;
        }
    }

    /** Says that no more rows are coming soon, so that none waits in the heap for its block to fill. */
    public void flush() {
        if (disk != null) {
            disk.flush();
        }
    }

    public boolean isSpilled() {
        return disk != null;
    }

    @Override
    public @Nullable Object[] get(int index) {
        return disk == null ? held.get(index) : disk.get(index);
    }

    @Override
    public int size() {
        return size;
    }

    /** The size stays, so that reading a closed buffer fails and cannot pass for reading an empty one. */
    @Override
    public void close() {
        forgetHeld();
        if (disk != null) {
            disk.close();
        }
    }
}
