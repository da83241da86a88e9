package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.sluice.jdbc.pgdialect.PgNames;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.planner.catalog.Catalog;
import dev.sluice.planner.function.text.Quoting;
import dev.sluice.planner.type.Casts;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the names of the catalog's objects into their OIDs, and back. */
record ObjectNames(Function<Execution, CatalogSnapshot> snapshots) implements PgNames {
    private static final Pattern PART =
            Pattern.compile("\\s*+(?:\"((?:[^\"]++|\"\")++)\"|([^\\s.\"]++))\\s*+(?:\\.(?!\\s*+\\z)|\\z)");

    /** Kept apart so that it is read only when it is needed. */
    private static final class NamesHolder {
        static final Map<Long, Map<String, String>> FUNCTIONS = ExportedRows.byOid("pg_proc");
    }

    /** The parts of a name such as {@code a."B"}. Those without quotes are put in lower case. */
    static List<String> parts(String name) {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(name);
        for (int start = 0; parts.isEmpty() || start < name.length(); start = part.end()) {
            if (!part.region(start, name.length()).lookingAt()) {
                throw new SluiceException(ErrorCode.INVALID_VALUE, Casts.quote(name) + " is not a name.");
            }
            parts.add(
                    part.group(1) == null
                            ? Ascii.toLowerCase(part.group(2))
                            : part.group(1).replace("\"\"", "\""));
        }
        return parts;
    }

    static Optional<Map<String, String>> systemFunction(long oid) {
        return Optional.ofNullable(NamesHolder.FUNCTIONS.get(oid));
    }

    @Override
    public long oid(PgType kind, String name, Execution execution) {
        return find(kind, name, execution).orElseThrow(() -> switch (kind) {
            case REGCLASS -> new SluiceException(ErrorCode.UNKNOWN_TABLE, "There is no table " + name + ".");
            case REGNAMESPACE -> new SluiceException(ErrorCode.UNKNOWN_TABLE, "There is no schema " + name + ".");
            default ->
                new SluiceException(ErrorCode.UNKNOWN_OBJECT, Casts.quote(name) + " names no " + kind.sqlName() + ".");
        });
    }

    Optional<Long> find(PgType kind, String name, Execution execution) {
        if (kind == PgType.REGTYPE) {
            return CatalogTypes.named(name);
        }
        CatalogSnapshot snapshot = snapshots.apply(execution);
        List<String> parts = parts(name);
        String last = Iterables.getLast(parts);
        return switch (kind) {
            case REGCLASS ->
                schemas(parts, snapshot)
                        .flatMap(namespace -> relation(namespace, last, snapshot).stream())
                        .findFirst()
                        .map(CatalogRelation::oid);
            case REGNAMESPACE -> snapshot.namespaceInAnyCase(last).map(CatalogNamespace::oid);
            case REGROLE ->
                Optional.of(ServerTables.USER_OID)
                        .filter(user -> last.equals(snapshot.settings().user()));
            default ->
                Maps.filterValues(NamesHolder.FUNCTIONS, row -> last.equals(row.get("proname"))).keySet().stream()
                        .findFirst()
                        .or(() -> schemas(parts, snapshot)
                                .flatMap(namespace -> snapshot.functions(namespace).values().stream())
                                .filter(function -> function.name().equalsIgnoreCase(last))
                                .findFirst()
                                .map(CatalogFunction::oid));
        };
    }

    private static Stream<CatalogNamespace> schemas(List<String> parts, CatalogSnapshot snapshot) {
        List<String> schema =
                parts.subList(parts.size() > 2 && parts.get(0).equals(Catalog.DATABASE) ? 1 : 0, parts.size() - 1);
        return schema.isEmpty()
                ? snapshot.searched().stream()
                : snapshot.namespaceInAnyCase(String.join(".", schema)).stream();
    }

    /** As a query would find it, in any letter case. */
    private static Optional<CatalogRelation> relation(
            CatalogNamespace namespace, String name, CatalogSnapshot snapshot) {
        snapshot.requireListing(namespace);
        Map<String, CatalogRelation> relations = snapshot.relations(namespace);
        return Names.match(name, relations.keySet())
                .map(relations::get)
                .or(() -> relations.values().stream()
                        .filter(table -> CatalogRelation.keyName(table.name()).equalsIgnoreCase(name) && table.hasKey())
                        .findFirst()
                        .map(CatalogRelation::index));
    }

    @Override
    public String name(PgType kind, long oid, Execution execution) {
        CatalogSnapshot snapshot = snapshots.apply(execution);
        Optional<String> name = switch (kind) {
            case REGCLASS -> snapshot.relation(oid).map(snapshot::shortestName);
            case REGTYPE ->
                Optional.of(oid).filter(CatalogTypes::exists).map(type -> CatalogTypes.property(type, "sql_name"));
            case REGNAMESPACE ->
                snapshot.namespaceOf(oid)
                        .filter(namespace -> namespace.oid() == oid)
                        .map(namespace -> Quoting.identifier(namespace.name()));
            case REGROLE ->
                Optional.of(Quoting.identifier(snapshot.settings().user()))
                        .filter(user -> oid == ServerTables.USER_OID);
            default ->
                systemFunction(oid)
                        .map(row -> row.get("proname"))
                        .or(() -> snapshot.function(oid).map(function -> Quoting.identifier(function.name())));
        };
        return name.orElse(oid == 0 ? "-" : Long.toString(oid));
    }
}
