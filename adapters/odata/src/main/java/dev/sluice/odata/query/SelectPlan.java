package dev.sluice.odata.query;

import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.vendor.ODataVendor;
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
     * What is known of the properties that come only by name.
     *
     * @param lacking the wanted properties that a reply with no {@code $select} lacked. With none, nothing is withheld.
     * @param sent those that it held, with {@code *} for any undeclared one; or nothing if {@code $select=*} is no use
     */
    public record Withheld(List<String> lacking, Set<String> sent) {
        public static final Withheld NOTHING = new Withheld(List.of(), Set.of());
    }

    private final ODataResource resource;
    private final List<EntityField> fields;
    private final @Nullable Withheld withheld;
    private final List<ODataVendor.SingleRead> singleReads;
    private final List<String> names = new ArrayList<>();
    private final List<String> overflow = new ArrayList<>();

    /**
     * @param columns the wanted columns, with those that the read itself needs first
     * @param narrows whether to name the columns merely to save bytes
     * @param known null until a reply has shown it
     * @param room the characters that the names of withheld properties may take
     */
    SelectPlan(
            ODataVendor vendor,
            ODataResource resource,
            List<Column> columns,
            boolean narrows,
            @Nullable Withheld known,
            int room) {
        this.resource = resource;
        this.fields = columns.stream().map(resource.shape()::field).toList();
        List<String> listed = new ArrayList<>(properties(fields.stream()));
        this.singleReads = vendor.singleReads(resource).stream()
                .map(read -> new ODataVendor.SingleRead(
                        read.set(),
                        read.properties().stream().filter(listed::contains).toList()))
                .filter(read -> !read.properties().isEmpty())
                .toList();
        singleReads.forEach(read -> listed.removeAll(read.properties()));
        this.withheld = vendor.needsNames(resource) ? new Withheld(listed, Set.of()) : known;
        List<String> all = vendor.needsNames(resource) ? listed : allNames();
        if (withheld == null || withheld.lacking().isEmpty()) {
            names.addAll(narrows && resource.canSelect() ? all : List.of());
        } else if (!withheld.sent().isEmpty() && (all.isEmpty() || length(all) > room)) {
            names.add("*");
            nameWhatFits(listed.stream().filter(withheld.lacking()::contains).toList(), room);
        } else if (all.isEmpty()) {
            overflow.addAll(withheld.lacking());
        } else {
            nameWhatFits(all, room);
        }
    }

    private void nameWhatFits(List<String> wanted, int room) {
        int length = length(names);
        for (String name : wanted) {
            length += ODataAddress.encodedLength(name) + (length == 0 ? 0 : 1);
            (length <= room ? names : overflow).add(name);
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

    /** The wanted properties that will not come, because there is no room to name them. */
    List<String> overflow() {
        return overflow;
    }

    /** The wanted properties that come only for one entity at a time. */
    public List<ODataVendor.SingleRead> singleReads() {
        return singleReads;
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
                        .filter(field -> field.origin() == EntityField.FieldOrigin.DECLARED
                                && field.column().nullable()
                                && field.atomPath().isEmpty()));
    }

    /** The wanted columns that hold these properties. */
    public List<Column> columnsOf(List<String> properties) {
        return fields.stream()
                .filter(field -> properties.contains(field.topProperty()))
                .map(EntityField::column)
                .toList();
    }

    /** Every wanted property, or nothing if one has no plain name, as a derived or an undeclared one has not. */
    List<String> allNames() {
        Set<String> declared = Set.copyOf(properties(resource.shape().fields().stream()
                .filter(field -> field.origin() == EntityField.FieldOrigin.DECLARED)));
        return fields.stream().allMatch(field -> declared.contains(field.topProperty()))
                ? properties(fields.stream())
                : List.of();
    }

    private static List<String> properties(Stream<EntityField> fields) {
        return fields.map(EntityField::topProperty)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }
}
