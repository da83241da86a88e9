package dev.sluice.odata.model;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** The declarations in a metadata document. They name each other as it does, perhaps by an alias, and may dangle. */
public final class Csdl {
    private Csdl() {}

    /** A use of a type, with its facets. A facet that is missing or not a number is -1. */
    public record TypeRef(String name, boolean collection, boolean nullable, int maxLength, int precision, int scale) {}

    /** A structural property, or a function's parameter. */
    public record Property(String name, TypeRef type, CsdlAnnotations annotations) {}

    /**
     * A navigation property.
     *
     * @param constraint from this type's properties to the target's, if they are a foreign key
     */
    public record Navigation(
            String name,
            String target,
            boolean many,
            boolean contained,
            Map<String, String> constraint,
            CsdlAnnotations annotations) {}

    /** An entity type or a complex type, without what it inherits. The base is empty if there is none. */
    public record StructuredType(
            String name,
            String base,
            boolean open,
            List<String> key,
            List<Property> properties,
            List<Navigation> navigations,
            CsdlAnnotations annotations) {}

    public record EnumType(String name, Set<String> members) {}

    /**
     * An entity set or a singleton.
     *
     * @param container its container's qualified name
     * @param path its address below the service root, not encoded
     * @param bindings the sets that navigation properties lead to, where the document says
     */
    public record DeclaredSet(
            String name,
            String container,
            String path,
            String type,
            boolean singleton,
            Map<String, String> bindings,
            CsdlAnnotations annotations) {}

    /**
     * A function that only reads.
     *
     * @param name as it is called: an import's name, or the qualified name of a bound function
     * @param bound whether the first parameter is the entity or collection that it is called on
     */
    public record Function(String name, boolean bound, List<Property> parameters, TypeRef result) {}
}
