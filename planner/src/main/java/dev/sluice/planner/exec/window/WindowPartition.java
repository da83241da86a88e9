package dev.sluice.planner.exec.window;

import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.spill.IntColumn;
import dev.sluice.planner.exec.spill.SpillSpace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one partition in the window's order. Peers are rows that the order does not tell apart, and make a group. */
final class WindowPartition implements PlanRun.Resource {
    private final List<@Nullable Object[]> rows;
    private final SpillSpace space;
    private final IntColumn groups;
    private final IntColumn groupStarts;
    private final List<PlanRun.Resource> owned = new ArrayList<>(0);

    /** @param rows an empty list to keep the rows in */
    WindowPartition(List<@Nullable Object[]> rows, SpillSpace space) {
        this.rows = rows;
        this.space = space;
        this.groups = new IntColumn(space);
        this.groupStarts = new IntColumn(space);
    }

    void add(@Nullable Object[] row, boolean startsGroup) {
        if (startsGroup) {
            groupStarts.add(rows.size());
        }
        groups.add(groupStarts.size() - 1);
        rows.add(row);
    }

    SpillSpace space() {
        return space;
    }

    /** Closes something together with the partition. */
    <T extends PlanRun.Resource> T own(T resource) {
        owned.add(resource);
        return resource;
    }

    int size() {
        return rows.size();
    }

    @Nullable
    Object[] row(int index) {
        return rows.get(index);
    }

    /** The number of a row's group, from 0. */
    int group(int index) {
        return groups.get(index);
    }

    /** A group past the last starts at the partition's end. */
    int startOfGroup(int group) {
        return group < groupStarts.size() ? groupStarts.get(group) : size();
    }

    int firstPeer(int index) {
        return startOfGroup(group(index));
    }

    int afterPeers(int index) {
        return startOfGroup(group(index) + 1);
    }

    @Override
    public void close() {
        groups.close();
        groupStarts.close();
        owned.forEach(PlanRun.Resource::close);
    }
}
