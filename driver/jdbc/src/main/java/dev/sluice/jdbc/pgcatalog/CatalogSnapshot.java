package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.Suppliers;
import com.google.common.collect.FluentIterable;
import com.google.common.collect.Maps;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.Column;
import dev.sluice.spi.Execution;
import dev.sluice.spi.ForeignKey;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one statement has learnt of the sources. Each is asked only when its objects are wanted, and only once. One that
 * fails is left out with a warning.
 */
final class CatalogSnapshot implements Execution.Registration {
    private final List<Mount> mounts;
    private final List<String> searchPath;
    private final PgSettings settings;
    private final Execution execution;
    private final Map<String, List<CatalogNamespace>> innerSchemas = new HashMap<>();
    private final Map<String, Map<String, CatalogRelation>> relations = new HashMap<>();
    private final Map<String, Map<Long, CatalogFunction>> functions = new HashMap<>();
    private final Map<String, SluiceException> failures = new HashMap<>();
    private boolean surveyed;

    CatalogSnapshot(List<Mount> mounts, List<String> searchPath, PgSettings settings, Execution execution) {
        this.mounts = mounts;
        this.searchPath = searchPath;
        this.settings = settings;
        this.execution = execution;
    }

    PgSettings settings() {
        return settings;
    }

    /** The sources come first, since they are known without asking them. */
    FluentIterable<CatalogNamespace> namespaces() {
        return FluentIterable.from(mounts)
                .transform(mount -> new CatalogNamespace(mount.name(), mount.schema()))
                .append(FluentIterable.from(mounts).transformAndConcat(this::inside));
    }

    private List<CatalogNamespace> inside(Mount mount) {
        return innerSchemas.computeIfAbsent(
                mount.name(),
                source -> ask(
                        source,
                        () -> mount.schema().schemas(execution).entrySet().stream()
                                .filter(inner -> !inner.getValue().isDefault())
                                .map(inner -> new CatalogNamespace(source + "." + inner.getKey(), inner.getValue()))
                                .toList()));
    }

    Optional<CatalogNamespace> namespace(String name) {
        return mounts.stream()
                .filter(mount -> mount.name().equals(name))
                .map(mount -> new CatalogNamespace(name, mount.schema()))
                .findFirst()
                .or(() -> mounts.stream()
                        .filter(mount -> name.startsWith(mount.name() + "."))
                        .flatMap(mount -> inside(mount).stream())
                        .filter(inner -> inner.name().equals(name))
                        .findFirst());
    }

    /** As a query would find it, in any letter case. */
    Optional<CatalogNamespace> namespaceInAnyCase(String name) {
        return namespace(name)
                .or(() -> namespaces()
                        .firstMatch(namespace -> namespace.name().equalsIgnoreCase(name))
                        .toJavaUtil());
    }

    /** The schemas in which a name without one is looked for. */
    List<CatalogNamespace> searched() {
        return searchPath.stream().flatMap(name -> namespace(name).stream()).toList();
    }

    /** The tables and views, by name. */
    Map<String, CatalogRelation> relations(CatalogNamespace namespace) {
        return relations.computeIfAbsent(namespace.name(), schema -> {
            Map<String, CatalogRelation> listed = new LinkedHashMap<>();
            for (TableInfo info : ask(schema, () -> namespace.schema().tables(execution))) {
                TableDefinition definition = new TableDefinition(
                        schema + "." + info.name(), () -> namespace.schema().browse(info.name(), execution), execution);
                listed.put(info.name(), new CatalogRelation(namespace, info, definition));
            }
            return listed;
        });
    }

    /** For a statement that asks about this schema alone, to which a warning and no rows would be a wrong answer. */
    void requireListing(CatalogNamespace namespace) {
        if (relations(namespace).isEmpty() && failures.containsKey(namespace.name())) {
            throw failures.get(namespace.name());
        }
    }

    /** The table functions, by OID. */
    Map<Long, CatalogFunction> functions(CatalogNamespace namespace) {
        return functions.computeIfAbsent(
                namespace.name(),
                schema -> Maps.uniqueIndex(
                        ask(
                                schema,
                                () -> namespace.schema().functions(execution).entrySet().stream()
                                        .map(function -> new CatalogFunction(
                                                namespace,
                                                function.getKey(),
                                                function.getValue().parameters()))
                                        .toList()),
                        CatalogFunction::oid));
    }

    private <T> List<T> ask(String schema, Supplier<List<T>> question) {
        if (failures.containsKey(schema)) {
            return List.of();
        }
        try {
            return question.get();
        } catch (SluiceException e) {
            execution.checkRunning();
            failures.put(schema, e.in(schema));
            execution.listener().warning(e.in(schema).getMessage());
            return List.of();
        }
    }

    /** Lets the source describe these tables of one schema with one question, if any of them comes to be described. */
    List<CatalogRelation> together(List<CatalogRelation> tables) {
        if (tables.size() > 1) {
            Supplier<Function<String, Table>> browser = Suppliers.memoize(() -> tables.get(0)
                    .namespace()
                    .schema()
                    .browseAll(tables.stream().map(CatalogRelation::name).collect(Collectors.toSet()), execution));
            tables.forEach(table ->
                    table.definition().askWithOthers(() -> browser.get().apply(table.name())));
        }
        return tables;
    }

    /** A foreign key to a table that is not listed is left out. */
    List<CatalogConstraint> constraints(CatalogRelation table) {
        return Stream.concat(primaryKey(table).stream(), foreignKeys(table).stream())
                .toList();
    }

    Optional<CatalogConstraint> primaryKey(CatalogRelation table) {
        return table.hasKey()
                ? Optional.of(new CatalogConstraint(
                        table,
                        CatalogRelation.keyName(table.name()),
                        names(table.definition().key()),
                        Optional.empty()))
                : Optional.empty();
    }

    List<CatalogConstraint> foreignKeys(CatalogRelation table) {
        List<CatalogConstraint> keys = new ArrayList<>();
        for (ForeignKey key : table.takesKeys() ? table.definition().foreignKeys() : List.<ForeignKey>of()) {
            CatalogRelation target = relations(table.namespace()).get(key.targetTable());
            if (target != null) {
                keys.add(new CatalogConstraint(
                        table,
                        key.name(),
                        names(key.columns()),
                        Optional.of(new CatalogConstraint.ReferencedKey(target, key.targetColumns()))));
            }
        }
        return keys;
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** What an OID stands for. A client may have kept one from before a restart, so an unknown one has the sources listed. */
    Optional<ObjectKey> key(long oid) {
        if (oid >= ObjectKey.FIRST_OID && !surveyed && ObjectKey.find(oid).isEmpty()) {
            surveyed = true;
            for (CatalogNamespace namespace : namespaces()) {
                namespace.oid();
                relations(namespace).values().stream()
                        .filter(CatalogRelation::takesKeys)
                        .forEach(CatalogRelation::index);
            }
        }
        return ObjectKey.find(oid);
    }

    /** The schema that an OID is of, or that its object is in. */
    Optional<CatalogNamespace> namespaceOf(long oid) {
        return key(oid).flatMap(key -> namespace(key.schema()));
    }

    /** The table or view that an OID is of, or that its index or constraint belongs to. */
    Optional<CatalogRelation> owner(long oid) {
        return key(oid).flatMap(key -> namespace(key.schema())
                .filter(unused -> key.kind() != ObjectKey.ObjectKind.SCHEMA)
                .map(namespace -> relations(namespace).get(key.owner())));
    }

    Optional<CatalogRelation> relation(long oid) {
        return owner(oid)
                .map(table -> table.oid() == oid ? table : table.index())
                .filter(relation -> relation.oid() == oid);
    }

    Optional<CatalogConstraint> constraint(long oid) {
        return owner(oid).stream()
                .flatMap(table -> constraints(table).stream())
                .filter(constraint -> constraint.oid() == oid)
                .findFirst();
    }

    Optional<CatalogFunction> function(long oid) {
        return namespaceOf(oid).map(namespace -> functions(namespace).get(oid));
    }

    /** Whether its name alone would find it. */
    boolean isVisible(CatalogRelation relation) {
        return searchPath.contains(relation.schema())
                && searched().stream()
                        .takeWhile(namespace -> !namespace.name().equals(relation.schema()))
                        .noneMatch(earlier -> relations(earlier).containsKey(relation.name()));
    }

    /** With its schema only if it needs one. */
    String shortestName(CatalogRelation relation) {
        return relation.sqlName(!isVisible(relation));
    }

    @Override
    public void close() {}
}
