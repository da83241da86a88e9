package dev.sluice.odata.model;

import dev.sluice.spi.Column;
import java.util.List;

/**
 * Something that a URL can address, and the limits that the service declares for it. Where it declares none these
 * methods say yes, which promises nothing: a request may still be refused.
 *
 * @param name its segment of a path, not encoded: a set, a navigation property or a function
 * @param type the qualified name of its rows' type
 * @param isSet whether it lies at the service's root
 * @param many whether it is a collection, not one entity
 */
public record ODataResource(
        String name, String type, boolean isSet, EntityShape shape, boolean many, CsdlAnnotations annotations) {
    /** One entity of this collection. */
    public ODataResource one() {
        return new ODataResource(name, type, isSet, shape, false, annotations);
    }

    public ODataResource with(EntityShape changed) {
        return new ODataResource(name, type, isSet, changed, many, annotations);
    }

    /** The columns that choose one entity here. None if there is only one. */
    public List<Column> key() {
        return many ? shape.keyColumns() : List.of();
    }

    /** Whether the entities here can be reached only by their keys. */
    public boolean needsKey() {
        return !isListable() || !filterInputs().isEmpty();
    }

    /** Whether it can be read without a key. */
    public boolean isListable() {
        return !many
                || !(annotations.denies("addressable", "ReadRestrictions/Readable")
                        || annotations.text("semantics").equals("parameters"));
    }

    /** Whether the rows are totals over the columns that are selected. */
    public boolean isAggregate() {
        return annotations.text("semantics").equals("aggregate");
    }

    public boolean canSelect() {
        return !isAggregate() && !annotations.denies("SelectSupport/Supported");
    }

    public boolean canTop() {
        return many && !annotations.denies("pageable", "topable", "TopSupported");
    }

    public boolean canSkip() {
        return many && !annotations.denies("pageable", "SkipSupported");
    }

    public boolean canCount() {
        return many && !isAggregate() && !annotations.denies("countable", "CountRestrictions/Countable");
    }

    public boolean canExpand(String navigation) {
        return !annotations.denies("ExpandRestrictions/Expandable")
                && !annotations
                        .list("ExpandRestrictions/NonExpandableProperties")
                        .contains(navigation);
    }

    public boolean canFilter(EntityField field) {
        return allows(
                field, "filterable", "FilterRestrictions/Filterable", "FilterRestrictions/NonFilterableProperties");
    }

    public boolean canSort(EntityField field) {
        return allows(field, "sortable", "SortRestrictions/Sortable", "SortRestrictions/NonSortableProperties");
    }

    /** Whether a filter on the field may only list its values. */
    public boolean takesOnlyEquality(EntityField field) {
        String restrictions = "FilterRestrictions/FilterExpressionRestrictions/";
        int index = annotations.list(restrictions + "Property").indexOf(field.property());
        List<String> allowed = annotations.list(restrictions + "AllowedExpressions");
        return field.annotations().text("filter-restriction").endsWith("-value")
                || (index >= 0 && index < allowed.size() && allowed.get(index).endsWith("Value"));
    }

    /** The columns that every request must filter on. */
    public List<Column> requiredInFilter() {
        return shape.fields().stream()
                .filter(field -> many && field.origin() == EntityField.FieldOrigin.DECLARED)
                .filter(field -> field.annotations().affirms("required-in-filter")
                        || annotations
                                .list("FilterRestrictions/RequiredProperties")
                                .contains(field.property()))
                .map(EntityField::column)
                .toList();
    }

    /** The columns whose filters are sent even with pushdown off, since the service refuses a request without them. */
    public List<Column> filterInputs() {
        List<Column> required = requiredInFilter();
        return required.isEmpty() && annotations.affirms("requires-filter", "FilterRestrictions/RequiresFilter")
                ? shape.fields().stream()
                        .filter(this::canFilter)
                        .map(EntityField::column)
                        .toList()
                : required;
    }

    private boolean allows(EntityField field, String attribute, String flag, String exceptions) {
        return many
                && field.origin() == EntityField.FieldOrigin.DECLARED
                && !field.annotations().denies(attribute)
                && !annotations.denies(flag)
                && !annotations.list(exceptions).contains(field.property())
                && !annotations.list(exceptions).contains(field.path().get(0));
    }
}
