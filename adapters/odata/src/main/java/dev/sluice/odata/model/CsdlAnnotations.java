package dev.sluice.odata.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is said about one part of the model, by vocabulary terms or by SAP's and Microsoft's attributes. A term is known
 * by its last name, and a value inside its record by a path such as {@code FilterRestrictions/Filterable}.
 */
public record CsdlAnnotations(Map<String, List<String>> values) {
    public static final CsdlAnnotations NONE = new CsdlAnnotations(Map.of());

    private static final Set<String> TERMS = Set.of(
            "Description",
            "Label",
            "QuickInfo",
            "FilterRestrictions",
            "SortRestrictions",
            "CountRestrictions",
            "ExpandRestrictions",
            "ReadRestrictions",
            "ChangeTracking",
            "SelectSupport",
            "TopSupported",
            "SkipSupported");

    static CsdlAnnotations of(XmlElement element) {
        Map<String, List<String>> values = new HashMap<>();
        element.attributes().forEach((name, value) -> {
            // CSDL's own attributes are capitalised.
            if (Character.isLowerCase(name.charAt(0)) || name.startsWith("FC_")) {
                values.put(name, List.of(value));
            }
        });
        for (XmlElement child : element.children()) {
            String term = child.get("Term").substring(child.get("Term").lastIndexOf('.') + 1);
            if (TERMS.contains(term) && child.get("Qualifier").isEmpty()) {
                collect(term, child, values);
            } else if (child.name().equals("Documentation")) {
                child.first("Summary").ifPresent(summary -> values.put("Description", List.of(summary.text())));
            }
        }
        return values.isEmpty() ? NONE : new CsdlAnnotations(Map.copyOf(values));
    }

    private static void collect(String path, XmlElement element, Map<String, List<String>> values) {
        Stream.concat(
                        Stream.of("Bool", "String", "PropertyPath", "NavigationPropertyPath")
                                .map(element::get),
                        Stream.of(element.text().strip()))
                .filter(value -> !value.isEmpty())
                .forEach(value ->
                        values.computeIfAbsent(path, key -> new ArrayList<>()).add(value));
        for (XmlElement child : element.children()) {
            if (child.name().equals("PropertyValue")) {
                collect(path + "/" + child.get("Property"), child, values);
            } else if (!child.name().equals("Annotation")) {
                collect(path, child, values);
            }
        }
    }

    /** These and the others, which win where both speak. */
    CsdlAnnotations and(CsdlAnnotations others) {
        if (values.isEmpty() || others.values.isEmpty()) {
            return values.isEmpty() ? others : this;
        }
        Map<String, List<String>> both = new HashMap<>(values);
        both.putAll(others.values);
        return new CsdlAnnotations(both);
    }

    List<String> list(String path) {
        return values.getOrDefault(path, List.of());
    }

    /** The first value, or empty text. */
    String text(String path) {
        return list(path).isEmpty() ? "" : list(path).get(0);
    }

    /** Whether any of these is declared false. */
    public boolean denies(String... paths) {
        return Stream.of(paths).anyMatch(path -> text(path).equalsIgnoreCase("false"));
    }

    /** Whether any of these is declared true. */
    public boolean affirms(String... paths) {
        return Stream.of(paths).anyMatch(path -> text(path).equalsIgnoreCase("true"));
    }

    /** The fullest description, or empty text. */
    public String remarks() {
        return Stream.of("Description", "quickinfo", "QuickInfo", "label", "Label")
                .map(this::text)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }
}
