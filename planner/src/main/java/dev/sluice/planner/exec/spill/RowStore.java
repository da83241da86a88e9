package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.PlanRun;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The rows behind some {@link HeldRows}, and the indexes that have been made of them. All go when its last user closes it. */
public final class RowStore implements PlanRun.Resource {
    private final SpillSpace space;
    private final RowBuffer rows;
    private final Map<Object, PlanRun.Resource> derived = new HashMap<>();
    private int users = 1;

    public RowStore(SpillSpace space) {
        this.space = space;
        this.rows = new RowBuffer(space);
    }

    public RowBuffer rows() {
        return rows;
    }

    /** The rows from this one to the last so far. */
    public HeldRows since(int from) {
        return new HeldRows(this, from, rows.size());
    }

    /** Adds a user, who must close the result. */
    PlanRun.Resource use() {
        users++;
        boolean[] closed = {false};
        return () -> {
            if (!closed[0]) {
                closed[0] = true;
                close();
            }
        };
    }

    <T extends PlanRun.Resource> T derive(Object key, Class<T> type, Function<SpillSpace, T> maker) {
        PlanRun.Resource found = derived.get(key);
        if (found == null) {
            found = maker.apply(space);
            derived.put(key, found);
        }
        return type.cast(found);
    }

    @Override
    public void close() {
        if (--users == 0) {
            derived.values().forEach(PlanRun.Resource::close);
            derived.clear();
            rows.close();
        }
    }
}
