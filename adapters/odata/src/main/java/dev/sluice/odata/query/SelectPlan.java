package dev.sluice.odata.query;

import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties that a read names in {@code $select}: to save bytes, or because the service withholds them otherwise. */
public final class SelectPlan {
    /**
     * What a reply with no {@code $select} showed.
     *
     * @param lacking the wanted properties that none of its rows held. With none, the question is settled.
     * @param sent those that came, with {@code *} for any undeclared one
     */
    public record Withheld(List<String> lacking, Set<String> sent) {
        public static final Withheld NOTHING = new Withheld(List.of(), Set.of());
    }

    private final ODataResource resource;
    private final List<EntityField> fields;
    private final @Nullable Withheld withheld;
    private final List<String> names = new ArrayList<>();
    private final List<String> overflow = new ArrayList<>();

    /**
     * @param narrows whether to name the columns merely to save bytes
     * @param withheld null until a reply has shown it
     * @param room the characters that the names of withheld properties may take
     */
    SelectPlan(ODataResource resource, List<Column> columns, boolean narrows, @Nullable Withheld withheld, int room) {
        this.resource = resource;
        this.fields = columns.stream().map(resource.shape()::field).toList();
        this.withheld = withheld;
        List<String> all = allNames();
        if (lacking().isEmpty()) {
            names.addAll(narrows && resource.canSelect() ? all : List.of());
        } else if (!all.isEmpty() && length(all) <= room) {
            names.addAll(all);
        } else {
            names.add("*");
            for (String name : lacking()) {
                (length(names) + length(List.of(name)) < room ? names : overflow).add(name);
            }
        }
    }

    static int length(List<String> names) {
        return ODataAddress.encodedLength(String.join(",", names));
    }

    /** The names to send, or nothing to leave the choice to the service. */
    List<String> names() {
        return names;
    }

    /** The properties that come only by name. */
    public List<String> lacking() {
        return withheld == null ? List.of() : withheld.lacking();
    }

    /** Those of {@link #lacking} that there is no room to name. */
    List<String> overflow() {
        return overflow;
    }

    /**
     * The properties that the first rows of a reply should hold, where a service might leave them out.
     *
     * @param named whether the request has this plan's names
     */
    Collection<String> expected(boolean named) {
        if (withheld != null) {
            // A service that does not understand the star sends only the properties named beside it.
            return named && names.contains("*") ? withheld.sent() : List.of();
        }
        return named || !resource.canSelect()
                ? List.of()
                : properties(fields.stream()
                        .filter(field -> isDeclared(field)
                                && field.column().nullable()
                                && field.atomPath().isEmpty()));
    }

    /** The names of the columns that hold these properties. */
    public List<String> columnsOf(List<String> properties) {
        return fields.stream()
                .filter(field -> !field.path().isEmpty()
                        && properties.contains(field.path().get(0)))
                .map(field -> field.column().name())
                .toList();
    }

    /** Every wanted property, or nothing if one has no plain name, as a derived or an undeclared one has not. */
    List<String> allNames() {
        Set<String> declared =
                Set.copyOf(properties(resource.shape().fields().stream().filter(SelectPlan::isDeclared)));
        return fields.stream()
                        .allMatch(field -> !field.path().isEmpty()
                                && declared.contains(field.path().get(0)))
                ? properties(fields.stream())
                : List.of();
    }

    private static boolean isDeclared(EntityField field) {
        return field.origin() == EntityField.Origin.DECLARED && !field.path().isEmpty();
    }

    private static List<String> properties(Stream<EntityField> fields) {
        return fields.map(field -> field.path().get(0)).distinct().toList();
    }
}
