package dev.sluice.odata.model;

import static java.util.stream.Collectors.toSet;

import dev.sluice.odata.model.Csdl.DeclaredSet;
import dev.sluice.odata.model.Csdl.EnumType;
import dev.sluice.odata.model.Csdl.Function;
import dev.sluice.odata.model.Csdl.Navigation;
import dev.sluice.odata.model.Csdl.Property;
import dev.sluice.odata.model.Csdl.StructuredType;
import dev.sluice.odata.model.Csdl.TypeRef;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Reads the metadata of any version, one declaration at a time. It skips what it does not know and checks no reference,
 * so a fault in one type shows only when that type is used.
 */
public final class CsdlReader {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private final Set<String> namespaces = new HashSet<>();
    private final Map<String, String> aliases = new HashMap<>();
    private final Map<String, EnumType> enums = new HashMap<>();
    private final Map<String, TypeRef> definitions = new HashMap<>();
    private final Map<String, XmlElement> associations = new HashMap<>();
    private final Map<String, CsdlAnnotations> targeted = new HashMap<>();
    private final List<Function> operations = new ArrayList<>();
    private final List<Map.Entry<String, XmlElement>> containers = new ArrayList<>();
    /** Finished last, since before version 4 a navigation property refers to an association further on. */
    private final List<Supplier<StructuredType>> types = new ArrayList<>();

    private ODataVersion version = ODataVersion.V2;

    private CsdlReader() {}

    public static ServiceModel read(InputStream in) throws IOException {
        try {
            XMLStreamReader xml = open(in);
            if (!xml.getLocalName().equals("Edmx")) {
                throw new SluiceException(
                        ErrorCode.UNREACHABLE, "It is XML, but its root is <" + xml.getLocalName() + ">, not <Edmx>.");
            }
            CsdlReader reader = new CsdlReader();
            reader.readDocument(xml);
            return reader.model();
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static XMLStreamReader open(InputStream in) throws XMLStreamException {
        try {
            return XmlElement.open(in);
        } catch (XMLStreamException e) {
            if (e.getNestedException() instanceof IOException) {
                throw e;
            }
            throw new SluiceException(ErrorCode.UNREACHABLE, "It is not XML.");
        }
    }

    private void readDocument(XMLStreamReader xml) throws XMLStreamException {
        noteXmlNamespaces(xml);
        if (XmlElement.start(xml).get("Version").startsWith("4")) {
            version = ODataVersion.V4;
        }
        while (XmlElement.nextChild(xml)) {
            noteXmlNamespaces(xml);
            XmlElement services = XmlElement.start(xml);
            if (!services.name().equals("DataServices")) {
                XmlElement.skip(xml);
                continue;
            }
            if (services.get("MaxDataServiceVersion").startsWith("3")
                    || services.get("DataServiceVersion").startsWith("3")) {
                version = ODataVersion.V3;
            }
            while (XmlElement.nextChild(xml)) {
                XmlElement schema = XmlElement.start(xml);
                alias(schema);
                noteXmlNamespaces(xml);
                namespaces.add(schema.get("Namespace"));
                while (XmlElement.nextChild(xml)) {
                    declare(schema.get("Namespace"), XmlElement.read(xml));
                }
            }
        }
    }

    private void noteXmlNamespaces(XMLStreamReader xml) {
        for (int i = 0; i < xml.getNamespaceCount(); i++) {
            namespaces.add(Objects.requireNonNullElse(xml.getNamespaceURI(i), ""));
        }
    }

    private void alias(XmlElement element) {
        if (!element.get("Alias").isEmpty()) {
            aliases.put(element.get("Alias"), element.get("Namespace"));
        }
    }

    private void declare(String namespace, XmlElement element) {
        String name = namespace + "." + element.get("Name");
        switch (element.name()) {
            case "EntityType", "ComplexType" -> declareType(name, element);
            case "EnumType" ->
                enums.put(
                        name,
                        new EnumType(
                                name,
                                element.all("Member").stream()
                                        .map(member -> member.get("Name"))
                                        .collect(toSet())));
            case "TypeDefinition" -> definitions.put(name, typeRef(element, "UnderlyingType"));
            case "Association" -> associations.put(name, element);
            case "EntityContainer" -> containers.add(Map.entry(name, element));
            case "Function" ->
                element.first("ReturnType")
                        .ifPresent(result -> operations.add(new Function(
                                name,
                                element.is("IsBound"),
                                properties(element, "Parameter"),
                                typeRef(result, "Type"))));
            case "Annotations" -> {
                if (element.get("Qualifier").isEmpty()) {
                    targeted.merge(element.get("Target"), CsdlAnnotations.of(element), CsdlAnnotations::and);
                }
            }
            case "Using" -> alias(element);
            default -> {}
        }
    }

    private void declareType(String name, XmlElement element) {
        // SharePoint has a type that names itself as its base. What it really inherits is then undeclared.
        boolean ownBase = element.get("BaseType").equals(name);
        String base = ownBase ? "" : element.get("BaseType");
        boolean open = ownBase || element.is("OpenType");
        List<String> key = element.first("Key").map(CsdlReader::propertyRefs).orElse(List.of());
        List<Property> properties = properties(element, "Property");
        List<XmlElement> navigations = element.all("NavigationProperty");
        CsdlAnnotations annotations = CsdlAnnotations.of(element);
        types.add(() -> new StructuredType(
                name,
                base,
                open,
                key,
                properties,
                navigations.stream().map(this::navigation).toList(),
                annotations));
    }

    private Navigation navigation(XmlElement element) {
        Map<String, String> constraint = new LinkedHashMap<>();
        element.all("ReferentialConstraint")
                .forEach(pair -> constraint.put(pair.get("Property"), pair.get("ReferencedProperty")));
        TypeRef type = typeRef(element, "Type");
        String target = type.name();
        boolean many = type.collection();
        XmlElement association = associations.get(ServiceModel.qualify(element.get("Relationship"), aliases));
        if (association != null) {
            Optional<XmlElement> end = withRole(association, "End", element.get("ToRole"));
            target = end.map(found -> found.get("Type")).orElse("");
            many = end.filter(found -> found.get("Multiplicity").equals("*")).isPresent();
            for (XmlElement declared : association.all("ReferentialConstraint")) {
                List<String> from = withRole(declared, "Dependent", element.get("FromRole"))
                        .map(CsdlReader::propertyRefs)
                        .orElse(List.of());
                List<String> to = declared.first("Principal")
                        .map(CsdlReader::propertyRefs)
                        .orElse(List.of());
                for (int i = 0; i < Math.min(from.size(), to.size()); i++) {
                    constraint.put(from.get(i), to.get(i));
                }
            }
        }
        return new Navigation(
                element.get("Name"),
                target,
                many,
                element.is("ContainsTarget"),
                constraint,
                CsdlAnnotations.of(element));
    }

    private ServiceModel model() {
        List<DeclaredSet> sets = new ArrayList<>();
        List<Function> functions =
                new ArrayList<>(operations.stream().filter(Function::bound).toList());
        boolean hasDefault =
                containers.stream().anyMatch(container -> container.getValue().is("IsDefaultEntityContainer"));
        for (Map.Entry<String, XmlElement> entry : containers) {
            XmlElement container = entry.getValue();
            String prefix = hasDefault && !container.is("IsDefaultEntityContainer") ? container.get("Name") + "." : "";
            for (XmlElement member : container.children()) {
                switch (member.name()) {
                    case "EntitySet", "Singleton" -> sets.add(entitySet(entry.getKey(), prefix, member));
                    case "FunctionImport" -> functions.addAll(imported(prefix + member.get("Name"), member));
                    default -> {}
                }
            }
        }
        return new ServiceModel(
                version,
                namespaces,
                aliases,
                types.stream().map(Supplier::get).toList(),
                enums,
                definitions,
                targeted,
                sets,
                functions);
    }

    private static DeclaredSet entitySet(String container, String prefix, XmlElement element) {
        Map<String, String> bindings = new HashMap<>();
        for (XmlElement binding : element.all("NavigationPropertyBinding")) {
            String target = binding.get("Target");
            bindings.put(
                    binding.get("Path"),
                    target.startsWith(container + "/") ? target.substring(container.length() + 1) : target);
        }
        boolean singleton = element.name().equals("Singleton");
        return new DeclaredSet(
                element.get("Name"),
                container,
                prefix + element.get("Name"),
                element.get(singleton ? "Type" : "EntityType"),
                singleton,
                bindings,
                CsdlAnnotations.of(element));
    }

    /** The import's overloads, or nothing if calling it could change data. */
    private List<Function> imported(String name, XmlElement element) {
        if (version == ODataVersion.V4) {
            String function = ServiceModel.qualify(element.get("Function"), aliases);
            return operations.stream()
                    .filter(operation -> !operation.bound() && operation.name().equals(function))
                    .map(operation -> new Function(name, false, operation.parameters(), operation.result()))
                    .toList();
        }
        boolean reads = element.get("HttpMethod").equalsIgnoreCase("GET")
                || element.get("IsSideEffecting").equalsIgnoreCase("false");
        return reads && !element.is("IsBindable") && !element.get("ReturnType").isEmpty()
                ? List.of(new Function(name, false, properties(element, "Parameter"), typeRef(element, "ReturnType")))
                : List.of();
    }

    private static Optional<XmlElement> withRole(XmlElement parent, String child, String role) {
        return parent.all(child).stream()
                .filter(element -> element.get("Role").equals(role))
                .findFirst();
    }

    private static List<String> propertyRefs(XmlElement element) {
        return element.all("PropertyRef").stream().map(ref -> ref.get("Name")).toList();
    }

    private static List<Property> properties(XmlElement parent, String child) {
        return parent.all(child).stream()
                .map(element -> new Property(name(element), typeRef(element, "Type"), CsdlAnnotations.of(element)))
                .toList();
    }

    private static TypeRef typeRef(XmlElement element, String attribute) {
        String name = element.get(attribute);
        boolean collection = name.startsWith("Collection(") && name.endsWith(")");
        return new TypeRef(
                collection ? name.substring("Collection(".length(), name.length() - 1) : name,
                collection,
                !element.get("Nullable").equalsIgnoreCase("false"),
                facet(element, "MaxLength"),
                facet(element, "Precision"),
                facet(element, "Scale"));
    }

    private static int facet(XmlElement element, String name) {
        return NUMBER.matcher(element.get(name)).matches() ? Integer.parseInt(element.get(name)) : -1;
    }

    private static String name(XmlElement element) {
        if (element.get("Name").isEmpty()) {
            throw new SluiceException(ErrorCode.BAD_REPLY, "The metadata has a " + element.name() + " with no Name.");
        }
        return element.get("Name");
    }
}
