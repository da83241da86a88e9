package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.PlanRun;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A list of numbers that only grows, and that spills as a {@link RowBuffer} does. Each row of that holds many of them. */
public final class IntColumn implements PlanRun.Resource {
    private static final int CHUNK = 2048;

    private final SpillSpace space;
    private @Nullable RowBuffer chunks;
    private int[] tail = new int[4];
    private int size;

    public IntColumn(SpillSpace space) {
        this.space = space;
    }

    public void add(int number) {
        int place = size++ % CHUNK;
        if (place == tail.length) {
            tail = Arrays.copyOf(tail, 2 * place);
        }
        tail[place] = number;
        if (place == CHUNK - 1) {
            chunks = chunks == null ? new RowBuffer(space) : chunks;
            chunks.add(new Object[] {tail.clone()});
        }
    }

    public int get(int index) {
        return chunks == null || index / CHUNK == chunks.size()
                ? tail[index % CHUNK]
                : ((int[]) Objects.requireNonNull(chunks.get(index / CHUNK)[0]))[index % CHUNK];
    }

    public int size() {
        return size;
    }

    @Override
    public void close() {
        if (chunks != null) {
            chunks.close();
        }
    }
}
