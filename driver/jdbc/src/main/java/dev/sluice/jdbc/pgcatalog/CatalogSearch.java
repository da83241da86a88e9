package dev.sluice.jdbc.pgcatalog;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.Iterables;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.ScanRequest;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that a scan of the catalog may want, without asking about those that its filters rule out. A column
 * means the same in every table that has it, so its name says what a filter on it narrows.
 */
final class CatalogSearch {
    private static final List<String> OBJECT_OIDS =
            List.of("oid", "attrelid", "indrelid", "indexrelid", "conrelid", "objoid", "relid");

    /** The OIDs of the schema, or of something else in it. */
    private static final List<String> SCHEMA_OIDS =
            List.of("oid", "relnamespace", "connamespace", "pronamespace", "confrelid");

    private static final List<String> SCHEMA_NAMES = List.of(
            "nspname",
            "schemaname",
            "schema_name",
            "table_schema",
            "constraint_schema",
            "unique_constraint_schema",
            "routine_schema");
    private static final List<String> TABLE_NAMES = List.of("relname", "tablename", "viewname", "table_name");

    private final CatalogSnapshot snapshot;
    private final Map<String, Set<Object>> pins = new HashMap<>();
    private final Map<String, Predicate<@Nullable Object[]>> tests = new HashMap<>();

    CatalogSearch(CatalogSnapshot snapshot, ScanRequest request) {
        this.snapshot = snapshot;

        for (Column column :
                request.filters().stream().flatMap(Filter::columns).distinct().toList()) {
            request.bindings(List.of(column))
                    .ifPresent(values -> pins.put(
                            column.name(),
                            values.stream()
                                    .map(value -> value.get(0))
                                    .collect(Collectors.toCollection(LinkedHashSet::new))));
            List<Filter> own = request.filters().stream()
                    .filter(filter -> filter.columns().allMatch(column::equals))
                    .toList();
            tests.put(column.name(), new Filter.And(own).matcher(List.of(column)));
        }
    }

    CatalogSnapshot snapshot() {
        return snapshot;
    }

    /** Whether a row with this value in a column might be wanted. */
    boolean allows(String column, Object value) {
        Predicate<@Nullable Object[]> test = tests.get(column);
        Set<Object> pinned = pins.get(column);
        return (pinned == null || pinned.contains(value))
                && (test == null || test.test(new @Nullable Object[] {value}));
    }

    /** Whether only rows with this value in a column are wanted. */
    boolean pins(String column, Object value) {
        return Set.of(value).equals(pins.get(column));
    }

    private boolean allowsAll(List<String> columns, Object value) {
        return columns.stream().allMatch(column -> allows(column, value));
    }

    /** The only values that one of these columns may have, if the filters list them. */
    private Optional<Set<Object>> pinned(List<String> columns) {
        return columns.stream()
                .flatMap(column -> Stream.ofNullable(pins.get(column)))
                .min(Comparator.comparing(Set::size));
    }

    private Optional<List<CatalogNamespace>> pinnedNamespaces() {
        return pinned(SCHEMA_NAMES)
                .map(names -> names.stream().flatMap(name -> snapshot.namespace((String) name).stream()))
                .or(() -> pinned(SCHEMA_OIDS)
                        .map(oids -> oids.stream().flatMap(oid -> snapshot.namespaceOf((Long) oid).stream())))
                .map(found -> found.distinct().toList());
    }

    FluentIterable<CatalogNamespace> namespaces() {
        return pinnedNamespaces()
                .map(FluentIterable::from)
                .orElseGet(snapshot::namespaces)
                .filter(namespace -> allowsAll(SCHEMA_NAMES, namespace.name()));
    }

    /** Tables and views. */
    FluentIterable<CatalogRelation> relations() {
        return relations(this::allowsName);
    }

    private boolean allowsName(CatalogRelation relation) {
        return allowsAll(TABLE_NAMES, relation.name()) && allows("relkind", relation.kind());
    }

    /** The tables and views that pass a test, whatever the filters say of their names. */
    FluentIterable<CatalogRelation> relations(Predicate<CatalogRelation> test) {
        Optional<Set<Object>> oids = pinned(OBJECT_OIDS);
        Iterable<List<CatalogRelation>> bySchema;
        if (oids.isPresent()) {
            bySchema = oids.get().stream()
                    .flatMap(oid -> snapshot.owner((Long) oid).stream())
                    .distinct()
                    .filter(test)
                    .collect(Collectors.groupingBy(CatalogRelation::schema, LinkedHashMap::new, Collectors.toList()))
                    .values();
        } else {
            pinnedNamespaces().filter(only -> only.size() == 1).ifPresent(only -> snapshot.requireListing(only.get(0)));
            bySchema = namespaces()
                    .transform(namespace -> snapshot.relations(namespace).values().stream()
                            .filter(test)
                            .toList());
        }
        boolean alone = oids.or(() -> pinned(TABLE_NAMES))
                .filter(values -> values.size() == 1)
                .isPresent();
        return FluentIterable.from(bySchema).transformAndConcat(tables -> {
            if (alone) {
                tables.forEach(table -> table.definition().askAlone());
            }
            return snapshot.together(tables);
        });
    }

    /** The tables that may have keys. */
    FluentIterable<CatalogRelation> tables() {
        return relations(table -> table.takesKeys() && allowsName(table));
    }

    /** The indexes, for a table in which {@code relname} and a column of OIDs are an index's own. */
    FluentIterable<CatalogRelation> indexes(String oidColumn) {
        return relations(table -> table.takesKeys()
                        && allowsName(table.index())
                        && allows(oidColumn, table.index().oid()))
                .filter(CatalogRelation::hasKey)
                .transform(CatalogRelation::index);
    }

    /** The keys of some tables. A source is asked only for the kinds that are wanted. */
    FluentIterable<CatalogConstraint> constraints(FluentIterable<CatalogRelation> tables) {
        boolean primary = allows("contype", "p") && allows("constraint_type", "PRIMARY KEY") && allows("confrelid", 0L);
        boolean foreign = allows("contype", "f") && allows("constraint_type", "FOREIGN KEY");
        return tables.transformAndConcat(table -> Iterables.concat(
                primary ? snapshot.primaryKey(table).stream().toList() : List.of(),
                foreign ? snapshot.foreignKeys(table) : List.of()));
    }

    FluentIterable<CatalogFunction> functions() {
        return namespaces()
                .transformAndConcat(namespace -> snapshot.functions(namespace).values());
    }
}
