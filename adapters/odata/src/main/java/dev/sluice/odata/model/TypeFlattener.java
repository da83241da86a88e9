package dev.sluice.odata.model;

import dev.sluice.odata.model.Csdl.EnumType;
import dev.sluice.odata.model.Csdl.Property;
import dev.sluice.odata.model.Csdl.StructuredType;
import dev.sluice.odata.model.Csdl.TypeRef;
import dev.sluice.odata.model.EntityField.FieldOrigin;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a type into columns. Whatever gets no column of its own is kept as JSON, so no property is lost. */
public final class TypeFlattener {
    private static final String UNDECLARED_COLUMN = "AdditionalProperties";
    private static final int MAX_DEPTH = 3;
    private static final int MAX_COLUMNS = 1000;
    private static final TypeRef UNTYPED = new TypeRef("Edm.Untyped", false, true, -1, -1, -1);

    /** A property, and the type that declares it. */
    private record TypeMember(StructuredType owner, Property property, FieldOrigin origin) {}

    private final ServiceModel model;
    private final boolean withDerived;
    private final int maxDepth;
    private final List<EntityField> fields = new ArrayList<>();
    private final Map<List<String>, Set<String>> declared = new HashMap<>();
    private final AtomMappings atomMappings = new AtomMappings();

    private TypeFlattener(ServiceModel model, boolean withDerived, int maxDepth) {
        this.model = model;
        this.withDerived = withDerived;
        this.maxDepth = maxDepth;
    }

    /**
     * The columns of an entity type or a complex type.
     *
     * @param key the paths of the properties that tell the rows apart, which are then never null
     * @param formatted whether to add a column for the display text of each value that is not text already
     */
    public static EntityShape shape(ServiceModel model, StructuredType type, List<String> key, boolean formatted) {
        TypeFlattener flattener = new TypeFlattener(model, true, MAX_DEPTH).flatten(type);
        if (flattener.fields.size() > MAX_COLUMNS) {
            flattener = new TypeFlattener(model, false, MAX_DEPTH).flatten(type);
        }
        if (flattener.fields.size() > MAX_COLUMNS) {
            flattener = new TypeFlattener(model, false, 0).flatten(type);
        }

        List<EntityField> fields = new ArrayList<>();
        for (EntityField field : flattener.fields) {
            fields.add(field.as(
                    new Column(field.column().name(), field.column().type(), !key.contains(field.property()))));
        }
        if (formatted) {
            flattener.fields.stream()
                    .filter(field -> field.path().size() == 1 && field.origin() == FieldOrigin.DECLARED)
                    .filter(field -> field.type() != EdmType.STRING
                            && !field.column().type().equals(DataType.JSON))
                    .forEach(field -> fields.add(synthetic(
                            field.column().name() + "_Formatted",
                            field.path(),
                            EdmType.STRING,
                            FieldOrigin.FORMATTED)));
        }
        return new EntityShape(fields, key, flattener.declared).renamed(name -> name, List.of());
    }

    /** One column for a value that stands alone, such as a function's parameter. */
    public static EntityField scalar(ServiceModel model, String name, TypeRef type) {
        return leaf(model, List.of(), type, FieldOrigin.DECLARED, List.of(), CsdlAnnotations.NONE)
                .named(name);
    }

    /** The shape whose rows are such values. */
    public static EntityShape scalarShape(ServiceModel model, String name, TypeRef type) {
        return new EntityShape(List.of(scalar(model, name, type)), List.of(), Map.of());
    }

    private TypeFlattener flatten(StructuredType type) {
        add(type, List.of(), FieldOrigin.DECLARED, List.of(type.name()));
        return this;
    }

    private void add(StructuredType type, List<String> path, FieldOrigin origin, List<String> enclosing) {
        model.checkAncestors(type);
        List<StructuredType> lineage = model.lineage(type);
        List<StructuredType> descendants = model.descendants(type);
        List<StructuredType> family =
                Stream.concat(lineage.stream(), descendants.stream()).toList();
        Map<String, TypeMember> members = new LinkedHashMap<>();
        lineage.forEach(owner -> gather(owner, origin, members));
        if (withDerived) {
            descendants.forEach(owner -> gather(owner, FieldOrigin.DERIVED, members));
        }
        Set<String> names = new HashSet<>(members.keySet());
        for (StructuredType owner : family) {
            owner.navigations().forEach(navigation -> names.add(navigation.name()));
            atomMappings.add(path, owner.annotations());
        }
        declared.put(path, names);
        members.values()
                .forEach(member -> add(member, append(path, member.property().name()), enclosing));
        boolean mayHaveMore =
                family.stream().anyMatch(StructuredType::open) || (!withDerived && !descendants.isEmpty());
        // A table needs a column, even if its type has only navigation properties.
        if (mayHaveMore || (path.isEmpty() && fields.isEmpty())) {
            String name = String.join("_", append(path, UNDECLARED_COLUMN));
            fields.add(synthetic(name, path, EdmType.ANY, FieldOrigin.UNDECLARED));
        }
    }

    /** Where two derived types give one name different types, the column takes either as JSON. */
    private static void gather(StructuredType owner, FieldOrigin origin, Map<String, TypeMember> members) {
        for (Property property : owner.properties()) {
            members.merge(
                    property.name(),
                    new TypeMember(owner, property, origin),
                    (first, second) -> first.origin() == FieldOrigin.DECLARED
                                    || alike(first.property().type(), property.type())
                            ? first
                            : new TypeMember(
                                    owner, new Property(property.name(), UNTYPED, CsdlAnnotations.NONE), origin));
        }
    }

    private static boolean alike(TypeRef a, TypeRef b) {
        return a.name().equals(b.name())
                && a.collection() == b.collection()
                && a.precision() == b.precision()
                && a.scale() == b.scale();
    }

    private void add(TypeMember member, List<String> path, List<String> enclosing) {
        TypeRef type = member.property().type();
        CsdlAnnotations annotations = model.annotations(member.owner(), member.property());
        atomMappings.add(path, annotations);
        Optional<StructuredType> complex = model.findType(type.name())
                .filter(found -> !type.collection() && path.size() <= maxDepth && !enclosing.contains(found.name()))
                .filter(found -> model.lineage(found).get(0).base().isEmpty())
                .filter(found -> model.lineage(found).stream()
                        .anyMatch(owner -> !owner.properties().isEmpty()));
        if (complex.isPresent() && fields.size() <= MAX_COLUMNS) {
            add(
                    complex.get(),
                    path,
                    member.origin(),
                    append(enclosing, complex.get().name()));
        } else if (!type.name().equals("Edm.Stream")) {
            fields.add(leaf(model, path, type, member.origin(), atomMappings.of(path), annotations));
        }
    }

    private static EntityField leaf(
            ServiceModel model,
            List<String> path,
            TypeRef used,
            FieldOrigin origin,
            List<String> atomPath,
            CsdlAnnotations annotations) {
        TypeRef ref = model.underlying(used);
        EnumType enumType = model.enumType(ref.name());
        EdmType type =
                ref.collection() ? EdmType.COLLECTION : enumType != null ? EdmType.ENUM : EdmType.named(ref.name());
        Column column = Column.of(String.join("_", path), type.dataType(ref));
        return new EntityField(column, path, type, origin, ref.nullable(), enumType, atomPath, annotations);
    }

    private static EntityField synthetic(String name, List<String> path, EdmType type, FieldOrigin origin) {
        return new EntityField(
                Column.of(name, type.dataType()), path, type, origin, true, null, List.of(), CsdlAnnotations.NONE);
    }

    private static List<String> append(List<String> list, String last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
