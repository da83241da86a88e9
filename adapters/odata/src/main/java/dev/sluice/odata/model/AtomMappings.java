package dev.sluice.odata.model;

import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The properties that a service moves out of an Atom entry's content, into its title or another element. */
final class AtomMappings {
    private static final String TARGET = "FC_TargetPath";
    private static final String SYNDICATION = "Syndication";

    private final Map<List<String>, List<String>> targets = new HashMap<>();

    /** Notes the mappings of the type or property at a path. Several are numbered, as in {@code FC_TargetPath_1}. */
    void add(List<String> path, CsdlAnnotations annotations) {
        for (String key : annotations.values().keySet()) {
            String number = key.startsWith(TARGET) ? key.substring(TARGET.length()) : null;
            if (number != null && !annotations.affirms("FC_KeepInContent" + number)) {
                List<String> source = new ArrayList<>(path);
                if (!annotations.text("FC_SourcePath" + number).isEmpty()) {
                    source.addAll(
                            List.of(annotations.text("FC_SourcePath" + number).split("/")));
                }
                targets.put(source, elements(annotations.text(key)));
            }
        }
    }

    /** The element names below the entry, the last perhaps an {@code @attribute}; or nothing. */
    List<String> of(List<String> path) {
        return targets.getOrDefault(path, List.of());
    }

    /** SyndicationAuthorName is author/name. Any other target is a path already. */
    private static List<String> elements(String target) {
        return target.startsWith(SYNDICATION)
                ? List.of(target.substring(SYNDICATION.length()).split("(?=[A-Z])")).stream()
                        .map(Names::fold)
                        .toList()
                : List.of(target.split("/"));
    }
}
