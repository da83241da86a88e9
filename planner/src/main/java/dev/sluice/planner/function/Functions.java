package dev.sluice.planner.function;

import dev.sluice.planner.function.number.NumberOperators;
import dev.sluice.planner.function.overload.Library;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Every scalar and set-returning function, by family. */
public final class Functions {
    public static final Functions TABLE = new Functions();

    /** The kinds of function, as JDBC lists them. */
    public enum Family {
        SYSTEM,
        NUMERIC,
        TEXT,
        TIME,
        ARRAY,
        JSON
    }

    private final Library library = new Library();
    private final Map<Family, List<String>> families = new EnumMap<>(Family.class);

    private Functions() {
        add(Family.SYSTEM, List.of(Logic::define, Choices::define));
        add(Family.NUMERIC, List.of(NumberOperators::define));
    }

    private void add(Family family, List<Consumer<Library>> definitions) {
        int before = library.declared().size();
        definitions.forEach(definition -> definition.accept(library));
        families.put(family, List.copyOf(library.declared().subList(before, library.declared().size())));
    }

    Library library() {
        return library;
    }

    /** The functions that are called by name, in order. */
    public List<String> names(Family family) {
        return families.getOrDefault(family, List.of()).stream()
                .filter(name -> name.matches("\\w+") && !Logic.KEYWORDS.contains(name))
                .distinct()
                .sorted()
                .toList();
    }
}
