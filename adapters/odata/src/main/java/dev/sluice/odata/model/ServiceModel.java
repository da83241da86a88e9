package dev.sluice.odata.model;

import dev.sluice.odata.model.Csdl.DeclaredSet;
import dev.sluice.odata.model.Csdl.EnumType;
import dev.sluice.odata.model.Csdl.Function;
import dev.sluice.odata.model.Csdl.Navigation;
import dev.sluice.odata.model.Csdl.Property;
import dev.sluice.odata.model.Csdl.StructuredType;
import dev.sluice.odata.model.Csdl.TypeRef;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A service's declarations, with their references followed on demand. Immutable, so connections can share it. */
public final class ServiceModel {
    private static final int MAX_ANCESTORS = 100;

    private final ODataVersion version;
    private final Set<String> namespaces;
    private final Map<String, String> aliases;
    private final Map<String, StructuredType> types = new HashMap<>();
    private final Map<String, List<StructuredType>> subtypes = new HashMap<>();
    private final Map<String, EnumType> enums;
    private final Map<String, TypeRef> definitions;
    private final Map<String, CsdlAnnotations> targeted = new HashMap<>();
    private final List<DeclaredSet> sets;
    private final Map<String, List<DeclaredSet>> setsByType;
    private final List<Function> functions;

    ServiceModel(
            ODataVersion version,
            Set<String> namespaces,
            Map<String, String> aliases,
            List<StructuredType> types,
            Map<String, EnumType> enums,
            Map<String, TypeRef> definitions,
            Map<String, CsdlAnnotations> targeted,
            List<DeclaredSet> sets,
            List<Function> functions) {
        this.version = version;
        this.namespaces = Set.copyOf(namespaces);
        this.aliases = aliases;
        this.enums = enums;
        this.definitions = definitions;
        this.sets = List.copyOf(sets);
        this.setsByType = sets.stream().collect(Collectors.groupingBy(set -> qualify(set.type(), aliases)));
        this.functions = List.copyOf(functions);
        for (StructuredType type : types) {
            this.types.put(type.name(), type);
            subtypes.computeIfAbsent(qualify(type.base(), aliases), base -> new ArrayList<>())
                    .add(type);
        }
        targeted.forEach((target, annotations) ->
                this.targeted.merge(qualify(target, aliases), annotations, CsdlAnnotations::and));
    }

    /** Replaces the alias at the start of a name or a path with its namespace. */
    static String qualify(String name, Map<String, String> aliases) {
        int slash = name.indexOf('/');
        int dot = name.lastIndexOf('.', slash < 0 ? name.length() : slash);
        String namespace = dot < 0 ? null : aliases.get(name.substring(0, dot));
        return namespace == null ? name : namespace + name.substring(dot);
    }

    public ODataVersion version() {
        return version;
    }

    /** The namespaces of the schemas, and the XML namespaces that the document declares for them. */
    public Set<String> namespaces() {
        return namespaces;
    }

    public List<DeclaredSet> sets() {
        return sets;
    }

    public List<Function> functions() {
        return functions;
    }

    public Optional<StructuredType> findType(String name) {
        return Optional.ofNullable(types.get(qualify(name, aliases)));
    }

    public StructuredType type(String name) {
        return findType(name).orElseThrow(() -> undeclared(name));
    }

    @Nullable
    EnumType enumType(String name) {
        return enums.get(qualify(name, aliases));
    }

    /** The type itself, or what a type definition stands for. */
    TypeRef underlying(TypeRef type) {
        TypeRef defined = definitions.get(qualify(type.name(), aliases));
        return defined == null
                ? type
                : new TypeRef(
                        defined.name(),
                        type.collection(),
                        type.nullable(),
                        Math.max(type.maxLength(), defined.maxLength()),
                        Math.max(type.precision(), defined.precision()),
                        Math.max(type.scale(), defined.scale()));
    }

    /** The type's ancestors as far as they are declared, from the root down, and then the type. */
    public List<StructuredType> lineage(StructuredType type) {
        List<StructuredType> lineage = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Optional<StructuredType> next = Optional.of(type);
                next.isPresent() && seen.add(next.get().name()) && seen.size() <= MAX_ANCESTORS;
                next = findType(next.get().base())) {
            lineage.add(0, next.get());
        }
        return lineage;
    }

    /** The paths of a type's key properties, which an ancestor may declare; or nothing. */
    public List<String> key(String type) {
        return findType(type).map(this::lineage).orElse(List.of()).stream()
                .map(StructuredType::key)
                .filter(key -> !key.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The sets and singletons of exactly this type. */
    public List<DeclaredSet> setsOf(String type) {
        return setsByType.getOrDefault(qualify(type, aliases), List.of());
    }

    /** Throws unless everything that the type inherits is known. */
    void checkAncestors(StructuredType type) {
        String missing = lineage(type).get(0).base();
        if (findType(missing).isPresent()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY, "In the metadata, the base types of " + type.name() + " never end.");
        }
        if (!missing.isEmpty()) {
            throw undeclared(missing);
        }
    }

    /** The types derived from one whose ancestors have been checked. */
    List<StructuredType> descendants(StructuredType type) {
        List<StructuredType> found = new ArrayList<>(subtypes.getOrDefault(type.name(), List.of()));
        for (int i = 0; i < found.size(); i++) {
            found.addAll(subtypes.getOrDefault(found.get(i).name(), List.of()));
        }
        return found;
    }

    /** The navigation properties of a type, inherited ones included. None if the type is not declared. */
    public List<Navigation> navigations(String type) {
        return findType(type).map(this::lineage).orElse(List.of()).stream()
                .flatMap(owner -> owner.navigations().stream()
                        .map(declared -> new Navigation(
                                declared.name(),
                                declared.target(),
                                declared.many(),
                                declared.contained(),
                                declared.constraint(),
                                declared.annotations().and(at(owner.name() + "/" + declared.name())))))
                .toList();
    }

    /** The set that a navigation property leads to: the one that it is bound to, else the only one of its type. */
    public Optional<DeclaredSet> target(DeclaredSet from, Navigation navigation) {
        String bound = from.bindings().get(navigation.name());
        List<DeclaredSet> candidates = bound == null
                ? setsOf(navigation.target())
                : sets.stream().filter(set -> set.name().equals(bound)).toList();
        return candidates.size() == 1 && !navigation.contained() ? Optional.of(candidates.get(0)) : Optional.empty();
    }

    /** What is said of a set, or else of its type. */
    public CsdlAnnotations annotations(DeclaredSet set) {
        return ofType(set.type()).and(set.annotations()).and(at(set.container() + "/" + set.name()));
    }

    /** What is said of a navigation property, or else of its target's type. */
    public CsdlAnnotations annotations(Navigation navigation) {
        return ofType(navigation.target()).and(navigation.annotations());
    }

    CsdlAnnotations annotations(StructuredType owner, Property property) {
        return property.annotations().and(at(owner.name() + "/" + property.name()));
    }

    private CsdlAnnotations ofType(String name) {
        return findType(name)
                .map(type -> type.annotations().and(at(type.name())))
                .orElse(CsdlAnnotations.NONE);
    }

    private CsdlAnnotations at(String target) {
        return targeted.getOrDefault(target, CsdlAnnotations.NONE);
    }

    private static SluiceException undeclared(String type) {
        return new SluiceException(
                ErrorCode.BAD_REPLY,
                "The metadata does not declare the type '" + type + "'. Sluice does not fetch referenced documents;"
                        + " give a complete one as metadataFile.");
    }
}
