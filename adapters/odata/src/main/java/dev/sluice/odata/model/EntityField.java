package dev.sluice.odata.model;

import dev.sluice.odata.model.Csdl.EnumType;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column, and where in an entity its value lies.
 *
 * @param path property names, through any complex values; empty for the entity itself
 * @param declaredNullable what the metadata claims, which services do not keep to
 * @param atomPath the element of an Atom entry that holds the value in place of its property, or nothing
 */
public record EntityField(
        Column column,
        List<String> path,
        EdmType type,
        FieldOrigin origin,
        boolean declaredNullable,
        @Nullable EnumType enumType,
        List<String> atomPath,
        CsdlAnnotations annotations) {
    /** The attribute of a time that may be the end of its day, written as 24 hours. */
    public static final String ENDS_DAY = "ends-day";

    public enum FieldOrigin {
        /** A property of the type or of an ancestor. */
        DECLARED,
        /** A property that only some derived types have. */
        DERIVED,
        /** The service's display text for the property at the path. */
        FORMATTED,
        /** All the properties of the value at the path that have no column. */
        UNDECLARED
    }

    /** The path as a URL's options write it. */
    public String property() {
        return String.join("/", path);
    }

    public EntityField as(Column renamed) {
        return new EntityField(renamed, path, type, origin, declaredNullable, enumType, atomPath, annotations);
    }

    public EntityField from(FieldOrigin changed) {
        return new EntityField(column, path, type, changed, declaredNullable, enumType, atomPath, annotations);
    }

    /** The same field, as if the metadata had given it one more attribute. */
    public EntityField annotated(String attribute, boolean value) {
        CsdlAnnotations more = annotations.and(new CsdlAnnotations(Map.of(attribute, List.of(String.valueOf(value)))));
        return new EntityField(column, path, type, origin, declaredNullable, enumType, atomPath, more);
    }

    /** The entity's own property that holds the value, or empty text. */
    public String topProperty() {
        return path.isEmpty() ? "" : path.get(0);
    }

    public EntityField named(String name) {
        return as(new Column(name, column.type(), column.nullable()));
    }
}
