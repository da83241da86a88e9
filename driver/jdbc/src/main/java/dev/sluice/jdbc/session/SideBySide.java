package dev.sluice.jdbc.session;

import dev.sluice.spi.Execution;
import dev.sluice.spi.run.ChildTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Works through tables a few at a time, and reports how many are done. */
final class SideBySide {
    private SideBySide() {}

    /** Gives the results in the tables' order, once all of the work has ended. */
    static <T> List<T> map(
            List<String> tables, int atOnce, Execution execution, BiFunction<String, Execution, T> work) {
        Queue<Integer> waiting = new ConcurrentLinkedQueue<>(
                IntStream.range(0, tables.size()).boxed().toList());
        Map<Integer, T> results = new TreeMap<>();
        List<ChildTask<Boolean>> workers = new ArrayList<>();
        execution.listener().tablesDone(0, tables.size());
        try {
            while (workers.size() < Math.min(atOnce, tables.size())) {
                workers.add(execution.fork(own -> {
                    for (Integer next = waiting.poll(); next != null; next = waiting.poll()) {
                        T result = work.apply(tables.get(next), own);
                        synchronized (results) {
                            results.put(next, result);
                            own.listener().tablesDone(results.size(), tables.size());
                        }
                    }
                    return true;
                }));
            }
            workers.forEach(ChildTask::join);
        } finally {
            workers.forEach(ChildTask::cancel);
            workers.forEach(ChildTask::close);
        }
        return List.copyOf(results.values());
    }
}
