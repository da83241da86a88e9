package dev.sluice.planner.function;

import dev.sluice.planner.function.array.ArrayFunctions;
import dev.sluice.planner.function.array.Composites;
import dev.sluice.planner.function.array.Series;
import dev.sluice.planner.function.format.Formatting;
import dev.sluice.planner.function.json.JsonAccess;
import dev.sluice.planner.function.json.JsonBuilders;
import dev.sluice.planner.function.json.JsonPaths;
import dev.sluice.planner.function.json.JsonbOperators;
import dev.sluice.planner.function.number.MathFunctions;
import dev.sluice.planner.function.number.NumberOperators;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.function.text.BinaryFunctions;
import dev.sluice.planner.function.text.RegexFunctions;
import dev.sluice.planner.function.text.TextFunctions;
import dev.sluice.planner.function.time.Extraction;
import dev.sluice.planner.function.time.TimeFunctions;
import dev.sluice.planner.function.time.TimeOperators;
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
        add(Family.SYSTEM, List.of(Logic::define, Choices::define, SystemFunctions::define));
        add(Family.NUMERIC, List.of(NumberOperators::define, MathFunctions::define));
        add(Family.TEXT, List.of(TextFunctions::define, RegexFunctions::define, BinaryFunctions::define));
        add(Family.TIME, List.of(TimeOperators::define, TimeFunctions::define, Extraction::define, Formatting::define));
        add(Family.ARRAY, List.of(Composites::define, ArrayFunctions::define, Series::define));
        add(Family.JSON, List.of(JsonAccess::define, JsonBuilders::define, JsonbOperators::define, JsonPaths::define));
    }

    private void add(Family family, List<Consumer<Library>> definitions) {
        int before = library.declared().size();
        definitions.forEach(definition -> definition.accept(library));
        families.put(
                family,
                List.copyOf(
                        library.declared().subList(before, library.declared().size())));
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
