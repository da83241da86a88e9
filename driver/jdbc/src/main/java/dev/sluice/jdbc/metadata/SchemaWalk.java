package dev.sluice.jdbc.metadata;

import static java.util.Objects.requireNonNull;

import dev.sluice.jdbc.session.Session;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Schema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableFunction;
import dev.sluice.spi.TableInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Visits what is in a session's schemas. JDBC has one level of them, so a database's inner schema is {@code
 * source.schema}. A schema or table that fails is left out with a warning. If all that was asked for fails, that is an error.
 */
public record SchemaWalk(Session session, Execution execution) {
    /** A table whose columns have not been built. */
    public record PlacedTable(String schema, Schema owner, TableInfo info) {}

    record PlacedFunction(String schema, String name, TableFunction function) {}

    /** A source that is down is still listed, so that the user can open it and see why. */
    public List<String> schemas(NamePattern wanted) {
        List<String> names = new ArrayList<>();
        for (Mount mount : session.mounts()) {
            try {
                visit(mount, wanted, (name, schema) -> names.add(name));
            } catch (SluiceException e) {
                warn(e.in(mount.name()));
            }
        }
        return names;
    }

    public List<PlacedTable> tables(NamePattern schemas, Predicate<TableInfo> wanted) {
        List<PlacedTable> places = new ArrayList<>();
        eachSchema(
                schemas,
                (name, schema) -> schema.tables(execution).stream()
                        .filter(wanted)
                        .forEach(info -> places.add(new PlacedTable(name, schema, info))));
        return places;
    }

    List<PlacedFunction> functions(NamePattern schemas, NamePattern wanted) {
        List<PlacedFunction> functions = new ArrayList<>();
        eachSchema(
                schemas,
                (name, schema) -> schema.functions(execution).entrySet().stream()
                        .filter(function -> wanted.test(function.getKey()))
                        .forEach(function ->
                                functions.add(new PlacedFunction(name, function.getKey(), function.getValue()))));
        return functions;
    }

    /** Builds each table. */
    public void open(List<PlacedTable> places, BiConsumer<PlacedTable, Table> action) {
        Map<String, Function<String, Table>> browsers = new HashMap<>();
        places.stream()
                .collect(Collectors.groupingBy(PlacedTable::schema))
                .forEach((schema, inside) -> browsers.put(
                        schema,
                        inside.get(0)
                                .owner()
                                .browseAll(
                                        inside.stream()
                                                .map(place -> place.info().name())
                                                .collect(Collectors.toSet()),
                                        execution)));
        for (PlacedTable place : places) {
            try {
                action.accept(
                        place,
                        requireNonNull(browsers.get(place.schema()))
                                .apply(place.info().name()));
            } catch (SluiceException e) {
                SluiceException located =
                        e.in(place.schema() + "." + place.info().name());
                if (places.size() == 1) {
                    throw located;
                }
                warn(located);
            }
        }
    }

    private void eachSchema(NamePattern wanted, BiConsumer<String, Schema> action) {
        List<Mount> asked = session.mounts().stream()
                .filter(mount -> wanted.test(mount.name()) || wanted.mayStartWith(mount.name() + "."))
                .toList();
        Map<String, SluiceException> failures = new LinkedHashMap<>();
        for (Mount mount : asked) {
            try {
                visit(mount, wanted, action);
            } catch (SluiceException e) {
                failures.put(mount.name(), e.in(mount.name()));
            }
        }
        // With every source down, a listing of the warehouse and sys alone would hide that.
        Set<String> sources = session.configuration().sources().stream()
                .map(source -> source.name())
                .collect(Collectors.toSet());
        if (!failures.isEmpty()
                && (failures.size() == asked.size()
                        || (!sources.isEmpty() && failures.keySet().containsAll(sources)))) {
            throw failures.values().iterator().next();
        }
        failures.values().forEach(this::warn);
    }

    private void visit(Mount mount, NamePattern wanted, BiConsumer<String, Schema> action) {
        if (wanted.test(mount.name())) {
            action.accept(mount.name(), mount.schema());
        }
        String prefix = mount.name() + ".";
        if (wanted.mayStartWith(prefix)) {
            mount.schema().schemas(execution).forEach((name, inner) -> {
                if (!inner.isDefault() && wanted.test(prefix + name)) {
                    action.accept(prefix + name, inner);
                }
            });
        }
    }

    private void warn(SluiceException failure) {
        execution.checkRunning();
        execution.listener().warning(failure.getMessage());
    }
}
