package dev.sluice.loader;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.request.ChildQuery;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.Column;
import dev.sluice.spi.text.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The tables that one load fills from one reading of its query: its own, and with {@code children} one for each array. */
final class LoadFamily {
    private LoadFamily() {}

    /** Throws if the job's children do not suit it. */
    static void check(LoadJob parent, Warehouse warehouse) {
        if (parent.hasChildren()) {
            parent.query().children(Set.of()).forEach(child -> job(parent, child, warehouse));
        }
    }

    /** Each table with its job, the parent first. */
    static Map<LoadTarget, LoadJob> resolve(LoadJob parent, Warehouse warehouse, DatabaseSession session) {
        Function<String, LoadTarget> targets =
                table -> LoadTarget.resolve(parent.request().schema(), table, session, warehouse);
        LoadTarget above = targets.apply(parent.request().table());
        Map<LoadTarget, LoadJob> jobs = new LinkedHashMap<>(Map.of(above, parent));
        if (!parent.hasChildren()) {
            return jobs;
        }
        // The old children of today's rows must go, even if none of those rows shows the array.
        Set<String> earlier = new TreeSet<>();
        String prefix = above.label() + "_";
        for (String table : new LoadLog(warehouse, session).children(above)) {
            if (table.regionMatches(true, 0, prefix, 0, prefix.length())) {
                earlier.add(table.substring(prefix.length()));
            }
        }
        earlier.removeIf(array ->
                session.describe(targets.apply(name(parent, array)).table()).isEmpty());
        for (ChildQuery child : parent.query().children(earlier)) {
            LoadTarget target = targets.apply(name(parent, child.array()));
            if (jobs.keySet().stream().noneMatch(other -> other.label().equalsIgnoreCase(target.label()))) {
                jobs.put(target, job(parent, child, warehouse));
            } else if (!earlier.contains(child.array())) {
                // An earlier one would be one of today's, under the name that the warehouse gave it.
                throw LoadJob.invalid("Two arrays would both be loaded into " + target.label() + ".");
            }
        }
        return jobs;
    }

    private static LoadJob job(LoadJob parent, ChildQuery child, Warehouse warehouse) {
        Map<String, String> options = new HashMap<>(parent.request().options());
        options.keySet().removeIf(option -> !LoadOptions.INHERITED.contains(Names.fold(option)));
        LoadRequest.Mode mode = parent.keys().isEmpty() ? parent.request().mode() : new LoadRequest.Append();
        List<Column> key = parent.keys().stream()
                .map(
                        field -> Optional.ofNullable(child.parentKey().get(field.source()))
                                .orElseThrow(
                                        () -> LoadJob.invalid(
                                                "The elements of " + child.array() + " do not repeat "
                                                        + field.source().name()
                                                        + ", so they cannot be matched with their parents. Make it the endpoint's key in the profile.")))
                .toList();
        LoadRequest request = new LoadRequest(parent.request().schema(), name(parent, child.array()), mode, options);
        return LoadJob.of(request, child.query(), warehouse).asChild(key);
    }

    private static String name(LoadJob parent, String array) {
        return parent.request().table() + "_" + array;
    }
}
