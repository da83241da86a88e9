package dev.sluice.planner.catalog;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Schema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableFunction;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog during one statement. It fetches each table at most once, and remembers what the statement has named. */
public final class StatementCatalog {
    public static final String NATIVE_QUERY = "native_query";

    private final Catalog catalog;
    private final Execution execution;
    private final Set<String> entered = new HashSet<>();
    private final Map<String, List<TableInfo>> listings = new HashMap<>();
    private final Map<String, Map<String, Schema>> innerSchemas = new HashMap<>();
    private final Map<String, SourceTable> tables = new HashMap<>();
    private final List<SourceTable> used = new ArrayList<>();

    /** A schema, and the name that errors give it. */
    private record PlacedSchema(Mount mount, String path, Schema schema) {}

    public StatementCatalog(Catalog catalog, Execution execution) {
        this.catalog = catalog;
        this.execution = execution;
    }

    public String defaultSchema() {
        return catalog.defaultSchema();
    }

    public List<Mount> mountsUsed() {
        return used.stream().map(SourceTable::mount).distinct().toList();
    }

    /**
     * Finds a table.
     *
     * @param notFound makes the failure from a sentence that says why, and what may have been meant
     */
    public SourceTable table(List<String> written, Function<String, SluiceException> notFound) {
        String table = Iterables.getLast(written);
        List<String> schema = written.subList(0, written.size() - 1);
        for (List<String> searched : schema.isEmpty() ? Lists.partition(catalog.searchPath(), 1) : List.of(schema)) {
            Optional<SourceTable> found = table(schema(searched, notFound), table);
            if (found.isPresent()) {
                return found.get();
            }
        }
        PlacedSchema place = schema(schema, notFound);
        String suggestion =
                Names.suggestion(table, tableNames(place).stream().sorted().toList());
        throw notFound.apply("There is no table " + table + " in " + place.path() + "."
                + (suggestion.isEmpty() && written.size() == 1
                        ? " A table elsewhere needs its schema's name first. " + listSchemas()
                        : suggestion));
    }

    /** The tables of a schema, or with no name those of the default one. */
    public List<TableInfo> tables(List<String> schema) {
        return listing(schema(schema));
    }

    /** The source that holds a schema. */
    public Mount mountOf(List<String> schema) {
        return schema(schema).mount();
    }

    /** One of the {@link #tables}, as far as it can be known without a call that has an effect. */
    public Table browse(List<String> schema, String table) {
        PlacedSchema place = schema(schema);
        return at(place.path() + "." + table, () -> place.schema().browse(table, execution));
    }

    private PlacedSchema schema(List<String> written) {
        return schema(written, reason -> new SluiceException(ErrorCode.UNKNOWN_TABLE, reason));
    }

    /** A source comes before a schema inside the default one, so that naming another source does not contact that. */
    private PlacedSchema schema(List<String> written, Function<String, SluiceException> notFound) {
        List<String> name = written.isEmpty() ? List.of(catalog.defaultSchema()) : withSchemasApart(written);
        Optional<Mount> named = findMount(name.get(0));
        PlacedSchema place = enter(named.orElseGet(() -> mount(catalog.defaultSchema())));
        for (String inner : name.subList(named.isPresent() ? 1 : 0, name.size())) {
            PlacedSchema outer = place;
            place = inside(outer, inner)
                    .orElseThrow(() -> notFound.apply(
                            named.isPresent()
                                    ? "There is no schema " + inner + " in " + outer.path() + "."
                                    : unknownSchema(inner)));
        }
        return place;
    }

    /** JDBC lists an inner schema as one name, so tools write {@code "source.schema".table}. */
    private List<String> withSchemasApart(List<String> name) {
        if (name.size() > 1
                && name.get(0).equals(Catalog.DATABASE)
                && findMount(Catalog.DATABASE).isEmpty()) {
            return withSchemasApart(name.subList(1, name.size()));
        }
        List<String> first = Splitter.on('.').limit(2).splitToList(name.get(0));
        return findMount(name.get(0)).isEmpty() && findMount(first.get(0)).isPresent()
                ? Stream.concat(first.stream(), name.stream().skip(1)).toList()
                : name;
    }

    private PlacedSchema enter(Mount mount) {
        if (entered.add(mount.name())) {
            at(mount.name(), () -> {
                catalog.firstUse().accept(mount);
                return mount;
            });
        }
        return new PlacedSchema(mount, mount.name(), mount.schema());
    }

    private Optional<PlacedSchema> inside(PlacedSchema outer, String name) {
        Map<String, Schema> schemas = innerSchemas.computeIfAbsent(
                outer.path(), path -> at(path, () -> outer.schema().schemas(execution)));
        return Names.match(name, schemas.keySet())
                .map(exact -> new PlacedSchema(
                        outer.mount(), outer.path() + "." + exact, Objects.requireNonNull(schemas.get(exact))));
    }

    private List<TableInfo> listing(PlacedSchema place) {
        return listings.computeIfAbsent(
                place.path(), path -> at(path, () -> place.schema().tables(execution)));
    }

    private List<String> tableNames(PlacedSchema place) {
        return listing(place).stream().map(TableInfo::name).toList();
    }

    private Optional<SourceTable> table(PlacedSchema place, String name) {
        Optional<String> listed = Names.match(name, tableNames(place));
        String path = place.path() + "." + listed.orElse(name);
        if (!tables.containsKey(path)) {
            String schema = place.schema().isDefault() ? place.mount().name() : place.path();
            Optional<SourceTable.Listing> listing = listed.map(exact -> new SourceTable.Listing(schema, exact));
            at(
                            path,
                            () -> listed.map(exact -> place.schema().table(exact, execution))
                                    .or(() -> place.schema().unlisted(name, execution)))
                    .ifPresent(table -> tables.put(path, use(place.mount(), path, table, listing)));
        }
        return Optional.ofNullable(tables.get(path));
    }

    private SourceTable use(Mount mount, String name, Table table) {
        return use(mount, name, table, Optional.empty());
    }

    private SourceTable use(Mount mount, String name, Table table, Optional<SourceTable.Listing> listing) {
        SourceTable source = at(name, () -> new SourceTable(mount, name, table, listing));
        used.add(source);
        return source;
    }

    /**
     * Calls a source's table function.
     *
     * @param arguments given the function's parameters, a value of each one's type
     */
    public SourceTable call(List<String> name, Function<List<Column>, List<@Nullable Object>> arguments) {
        String written = Iterables.getLast(name);
        PlacedSchema place = enter(mount(name.size() > 1 ? name.get(0) : catalog.defaultSchema()));
        Map<String, TableFunction> functions =
                at(place.path(), () -> place.schema().functions(execution));
        String exact = Names.match(written, functions.keySet())
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.UNKNOWN_TABLE,
                        place.path() + " has no table function " + written + "."
                                + Names.suggestion(written, functions.keySet())));
        TableFunction function = Objects.requireNonNull(functions.get(exact));
        String path = place.path() + "." + exact;
        return use(
                place.mount(), path, at(path, () -> function.bind(arguments.apply(function.parameters()), execution)));
    }

    /** Whether the default source has a table function of this name. */
    public boolean hasFunction(String name) {
        PlacedSchema place = enter(mount(catalog.defaultSchema()));
        return Names.match(
                        name,
                        at(place.path(), () -> place.schema().functions(execution))
                                .keySet())
                .isPresent();
    }

    /** As {@link #call}, for a statement in a source's own SQL. */
    public SourceTable nativeQuery(String source, Engine.Statement statement) {
        Mount mount = mount(source);
        Engine engine = mount.schema()
                .engine()
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.NOT_SUPPORTED, mount.name() + " is not a database, so it has no SQL of its own."));
        return use(
                mount,
                mount.name() + "." + NATIVE_QUERY,
                at(mount.name(), () -> catalog.nativeQuery().apply(engine, statement)));
    }

    private Optional<Mount> findMount(String name) {
        return catalog.mounts().stream()
                .filter(mount -> mount.name().equalsIgnoreCase(name))
                .findFirst();
    }

    private Mount mount(String name) {
        return findMount(name).orElseThrow(() -> new SluiceException(ErrorCode.UNKNOWN_TABLE, unknownSchema(name)));
    }

    private String unknownSchema(String name) {
        String suggestion = Names.suggestion(name, mountNames());
        return "There is no schema " + name + "." + (suggestion.isEmpty() ? " " + listSchemas() : suggestion);
    }

    private String listSchemas() {
        return "The schemas are " + String.join(", ", mountNames()) + ".";
    }

    public List<String> mountNames() {
        return catalog.mounts().stream().map(Mount::name).toList();
    }

    /** Puts the place first in any failure. */
    private static <T> T at(String place, Supplier<T> action) {
        try {
            return action.get();
        } catch (SluiceException e) {
            throw e.in(place);
        }
    }
}
