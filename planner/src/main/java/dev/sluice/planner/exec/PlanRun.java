package dev.sluice.planner.exec;

import dev.sluice.spi.Execution;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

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

    private final Map<TableRead, List<JoinKeys>> keys;
    private final Set<Resource> resources;

    public PlanRun(Execution execution) {
        this(execution, execution.child(), Map.of(), ConcurrentHashMap.newKeySet());
    }

    private PlanRun(
            Execution execution, Execution memoryScope, Map<TableRead, List<JoinKeys>> keys, Set<Resource> resources) {
        this.execution = execution;
        this.memoryScope = memoryScope;
        this.keys = keys;
        this.resources = resources;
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
        return new PlanRun(execution, memoryScope, extended, resources);
    }

    boolean hasKeys() {
        return !keys.isEmpty();
    }

    /** The same run, with a child of its execution in that one's place. */
    PlanRun under(Execution child) {
        return new PlanRun(child, memoryScope, keys, resources);
    }

    PlanRun withoutKeys() {
        return new PlanRun(execution, memoryScope, Map.of(), resources);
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

    /** Opens a reservation that ends with the query, if its operator has not closed it by then. */
    public MemoryReservation reserve(String purpose) {
        return memoryScope.reserve(purpose);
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
