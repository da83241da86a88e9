package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.PlanRun;
import dev.sluice.spi.Execution;
import dev.sluice.spi.disk.OtherValues;
import dev.sluice.spi.disk.RowPacker;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one holder of rows keeps them: its share of the memory pool, and its blocks in the query's file. Closing it frees
 * all that was made in it.
 */
public final class SpillSpace implements PlanRun.Resource {
    private static final int MIN_CACHED_BYTES = 8 * DiskRows.BLOCK_BYTES;
    private static final int MAX_CACHED_BYTES = 256 * DiskRows.BLOCK_BYTES;

    private final Execution scope;
    private final Execution execution;
    private final SpillFile file;
    private final String purpose;
    private final @Nullable SpillSpace parent;
    private final Set<PlanRun.Resource> parts = new HashSet<>();

    /** The blocks whose rows are in the heap too, oldest first. */
    private final Deque<DiskRows.Block> cached = new ArrayDeque<>(0);

    private long cachedBytes;
    private @Nullable MemoryReservation memory;

    /**
     * Opens an empty space.
     *
     * @param scope the execution whose end gives back the memory
     * @param execution the one that is told of spills
     * @param purpose a name for errors, such as "sort"
     */
    public SpillSpace(Execution scope, Execution execution, SpillFile file, String purpose) {
        this(scope, execution, file, purpose, null);
    }

    private SpillSpace(
            Execution scope, Execution execution, SpillFile file, String purpose, @Nullable SpillSpace parent) {
        this.scope = scope;
        this.execution = execution;
        this.file = file;
        this.purpose = purpose;
        this.parent = parent;
    }

    /** A space with a share of its own, which is closed with this one at the latest. */
    public SpillSpace child() {
        SpillSpace child = new SpillSpace(scope, execution, file, purpose, this);
        adopt(child);
        return child;
    }

    public MemoryReservation memory() {
        if (memory == null) {
            memory = scope.reserve(purpose);
        }
        return memory;
    }

    public Execution execution() {
        return execution;
    }

    OtherValues values() {
        return file.values();
    }

    long write(RowPacker block) {
        execution.checkRunning();
        long position = file.write(block.bytes(), block.size(), purpose);
        execution.listener().spilled(block.size());
        return position;
    }

    byte[] read(DiskRows.Block block) {
        execution.checkRunning();
        return file.read(block.position, block.length, purpose);
    }

    void free(DiskRows.Block block) {
        file.free(block.position, block.length);
    }

    /** Makes room for a block, at the cost of those that have not been read since room was last made. */
    void cache(DiskRows.Block block) {
        long most = Math.max(
                MIN_CACHED_BYTES, Math.min(MAX_CACHED_BYTES, execution.memory().workingLimit() / 256));
        while (cachedBytes > most) {
            DiskRows.Block oldest = cached.remove();
            if (oldest.age()) {
                cachedBytes -= oldest.length;
            } else {
                cached.add(oldest);
            }
        }
        cached.add(block);
        cachedBytes += block.length;
    }

    void adopt(PlanRun.Resource part) {
        parts.add(part);
    }

    void disown(PlanRun.Resource part) {
        parts.remove(part);
    }

    @Override
    public void close() {
        if (!parts.isEmpty()) {
            List.copyOf(parts).forEach(PlanRun.Resource::close);
        }
        cached.clear();
        cachedBytes = 0;
        if (memory != null) {
            memory.close();
        }
        if (parent != null) {
            parent.disown(this);
        }
    }
}
