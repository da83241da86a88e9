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
final class Run {
    /** Something that the query holds. Closing it twice is harmless. */
    interface Resource extends AutoCloseable {
        @Override
        void close();
    }

    private final Execution execution;

    /** The operators reserve memory under this child, so closing it gives back all that they hold. */
    private final Execution memoryScope;

    private final Map<TableRead, List<Keys>> keys;
    private final Set<Resource> resources;

    Run(Execution execution) {
        this(execution, execution.child(), Map.of(), ConcurrentHashMap.newKeySet());
    }

    private Run(Execution execution, Execution memoryScope, Map<TableRead, List<Keys>> keys, Set<Resource> resources) {
        this.execution = execution;
        this.memoryScope = memoryScope;
        this.keys = keys;
        this.resources = resources;
    }

    Execution execution() {
        return execution;
    }

    List<Keys> keysFor(TableRead read) {
        return keys.getOrDefault(read, List.of());
    }

    Run withKeys(TableRead read, Keys sent) {
        List<Keys> all = new ArrayList<>(keysFor(read));
        all.add(sent);
        Map<TableRead, List<Keys>> extended = new HashMap<>(keys);
        extended.put(read, all);
        return new Run(execution, memoryScope, extended, resources);
    }

    /** Makes sure that a resource is closed when the query ends, so that no operator has to clean up after a failure. */
    Resource hold(Resource resource) {
        resources.add(resource);
        return () -> {
            if (resources.remove(resource)) {
                resource.close();
            }
        };
    }

    /** Opens a reservation that ends with the query, if its operator has not closed it by then. */
    MemoryReservation reserve(String purpose) {
        return memoryScope.reserve(purpose);
    }

    void release() {
        memoryScope.close();
        for (Resource resource : List.copyOf(resources)) {
            if (resources.remove(resource)) {
                resource.close();
            }
        }
    }
}
