package dev.sluice.planner.exec;

import dev.sluice.planner.exec.spill.SpillFile;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.Execution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What an operator is opened with: the execution, the keys that joins above it have sent, and what must be released. */
public final class PlanRun {
    /** Something that the query holds. Closing it twice is harmless. */
    public interface Resource extends AutoCloseable {
        @Override
        void close();
    }

    private final Execution execution;

    /** The operators reserve memory under this child, so closing it gives back all that they hold. */
    private final Execution memoryScope;

    private final SpillFile file;
    private final Map<TableRead, List<JoinKeys>> keys;
    private final Set<Resource> resources;
    private final @Nullable SpillSpace lasting;

    public PlanRun(Execution execution) {
        this.execution = execution;
        this.memoryScope = execution.child();
        this.file = new SpillFile(memoryScope);
        this.keys = Map.of();
        this.resources = ConcurrentHashMap.newKeySet();
        this.lasting = null;
    }

    private PlanRun(
            PlanRun same, Execution execution, Map<TableRead, List<JoinKeys>> keys, @Nullable SpillSpace lasting) {
        this.execution = execution;
        this.memoryScope = same.memoryScope;
        this.file = same.file;
        this.keys = keys;
        this.resources = same.resources;
        this.lasting = lasting;
    }

    public Execution execution() {
        return execution;
    }

    public List<JoinKeys> keysFor(TableRead read) {
        return keys.getOrDefault(read, List.of());
    }

    public PlanRun withKeys(TableRead read, JoinKeys sent) {
        List<JoinKeys> all = new ArrayList<>(keysFor(read));
        all.add(sent);
        Map<TableRead, List<JoinKeys>> extended = new HashMap<>(keys);
        extended.put(read, all);
        return new PlanRun(this, execution, extended, lasting);
    }

    boolean hasKeys() {
        return !keys.isEmpty();
    }

    /** The same run, with a child of its execution in that one's place. */
    PlanRun under(Execution child) {
        return new PlanRun(this, child, keys, lasting);
    }

    public PlanRun withoutKeys() {
        return new PlanRun(this, execution, Map.of(), lasting);
    }

    /** Makes sure that a resource is closed when the query ends, so that no operator has to clean up after a failure. */
    public Resource hold(Resource resource) {
        resources.add(resource);
        return () -> {
            if (resources.remove(resource)) {
                resource.close();
            }
        };
    }

    /**
     * Opens a space for rows, which ends with the query if its operator has not closed it by then.
     *
     * @param purpose a name for errors, such as "sort"
     */
    public SpillSpace space(String purpose) {
        return new SpillSpace(memoryScope, execution, file, purpose);
    }

    /** A space for rows that others go on reading after their operator is closed. It ends as {@link #within} has said. */
    public SpillSpace lastingSpace() {
        return lasting == null ? space("subquery") : lasting.child();
    }

    /** The same run, for a part of the plan whose rows are all done with once this space is closed. */
    public PlanRun within(SpillSpace space) {
        return new PlanRun(this, execution, keys, space);
    }

    public void release() {
        memoryScope.close();
        for (Resource resource : List.copyOf(resources)) {
            if (resources.remove(resource)) {
                resource.close();
            }
        }
    }
}
