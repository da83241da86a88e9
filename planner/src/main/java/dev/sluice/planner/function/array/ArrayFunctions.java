package dev.sluice.planner.function.array;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.ArrayInput;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.TextForms;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The operators and functions of arrays, whose positions always start at 1. */
public final class ArrayFunctions {
    private ArrayFunctions() {}

    public static void define(Library library) {
        for (String name : List.of("||", "ARRAY_CAT")) {
            library.define(
                    name + "(array, array) $1", a -> concat(a.orNull(0), a.orNull(1), a.type(0)), Trait.TAKES_NULL);
        }
        for (String name : List.of("||", "ARRAY_APPEND")) {
            library.define(
                    name + "(array, element) $1", a -> concat(a.orNull(0), single(a, 1), a.type(0)), Trait.TAKES_NULL);
        }
        for (String name : List.of("||", "ARRAY_PREPEND")) {
            library.define(
                    name + "(element, array) $2", a -> concat(single(a, 0), a.orNull(1), a.type(1)), Trait.TAKES_NULL);
        }
        library.define("@>(array, array) boolean", a -> leaves(a, 1).stream().allMatch(memberOf(leaves(a, 0))));
        library.define("<@(array, array) boolean", a -> leaves(a, 0).stream().allMatch(memberOf(leaves(a, 1))));
        library.define("&&(array, array) boolean", a -> leaves(a, 0).stream().anyMatch(memberOf(leaves(a, 1))));
        library.define(
                "UNNEST(array) setof element",
                a -> Types.arrayOf(Types.leafOf(a.get(0).getType())),
                a -> leaves(a, 0));
        library.define("ARRAY_TO_STRING(array, text, text?) text", ArrayFunctions::join, Trait.TAKES_NULL);
        defineShapes(library);
        defineSearches(library);
        library.define("ARRAY_REVERSE(array) $1", a -> Lists.reverse(a.list(0)));
        library.define(
                "ARRAY_SORT(array, boolean?, boolean?) $1",
                a -> sort(a.list(0), a.truth(1, false), a.truth(2, a.truth(1, false))));
        library.define("TRIM_ARRAY(array, integer) $1", a -> {
            int size = a.list(0).size();
            if (a.integer(1) < 0 || a.integer(1) > size) {
                throw new IllegalArgumentException("the number to trim must be from 0 to " + size);
            }
            return a.list(0).subList(0, size - a.integer(1));
        });
        library.define("ARRAY_FILL(any, integer[]) $1[]", ArrayFunctions::fill, Trait.TAKES_NULL);
    }

    private static void defineShapes(Library library) {
        library.define("CARDINALITY(array) integer", a -> leaves(a, 0).size());
        library.define("ARRAY_LENGTH|ARRAY_UPPER(array, integer) integer", ArrayFunctions::length);
        library.define("ARRAY_LOWER(array, integer) integer", a -> length(a) == null ? null : 1);
        library.define("ARRAY_NDIMS(array) integer", a -> a.list(0).isEmpty() ? null : Types.dimensions(a.type(0)));
        library.define(
                "ARRAY_DIMS(array) text",
                a -> a.list(0).isEmpty()
                        ? null
                        : lengths(a).stream()
                                .map(length -> "[1:" + length + "]")
                                .collect(joining()));
        library.define("GENERATE_SUBSCRIPTS(array, integer, boolean?) setof integer", a -> {
            List<Integer> positions = IntStream.rangeClosed(1, Objects.requireNonNullElse(length(a), 0))
                    .boxed()
                    .toList();
            return a.truth(2, false) ? Lists.reverse(positions) : positions;
        });
    }

    /** These find a NULL as they do any other value. */
    private static void defineSearches(Library library) {
        search(library, "ARRAY_POSITION(array, element, integer?) integer", a -> {
            if (a.has(2) && a.orNull(2) == null && !a.list(0).isEmpty()) {
                throw new IllegalArgumentException("the position to start from is NULL");
            }
            return positions(a)
                    .filter(position -> position >= a.integer(2, 1))
                    .findFirst()
                    .orElse(null);
        });
        search(
                library,
                "ARRAY_POSITIONS(array, element) integer[]",
                a -> positions(a).toList());
        search(
                library,
                "ARRAY_REMOVE(array, element) $1",
                a -> a.list(0).stream()
                        .filter(element -> !Ordering.same(element, a.orNull(1)))
                        .toList());
        search(library, "ARRAY_REPLACE(array, element, element) $1", a -> {
            List<@Nullable Object> replaced = new ArrayList<>(a.list(0));
            positions(a).forEach(position -> replaced.set(position - 1, a.orNull(2)));
            return replaced;
        });
    }

    private static void search(Library library, String signature, ScalarFunction.Body body) {
        library.define(signature, a -> a.orNull(0) == null ? null : body.apply(a), Trait.TAKES_NULL);
    }

    private static Stream<Integer> positions(Args a) {
        return IntStream.rangeClosed(1, a.list(0).size())
                .filter(position -> Ordering.same(a.list(0).get(position - 1), a.orNull(1)))
                .boxed();
    }

    private static List<?> single(Args a, int index) {
        return Collections.singletonList(a.orNull(index));
    }

    private static @Nullable Object concat(@Nullable Object left, @Nullable Object right, RelDataType type) {
        if (!(left instanceof List<?> first) || !(right instanceof List<?> second)) {
            return left == null ? right : left;
        }
        Sizes.checkElements((long) first.size() + second.size());
        List<@Nullable Object> joined = new ArrayList<>(first);
        joined.addAll(second);
        return Types.dimensions(type) > 1 ? ArrayInput.stack(joined) : joined;
    }

    /** An argument's values, through all of its dimensions. */
    private static List<?> leaves(Args a, int index) {
        List<?> values = a.list(index);
        for (int dimension = Types.dimensions(a.type(index)); dimension > 1; dimension--) {
            List<@Nullable Object> inner = new ArrayList<>();
            values.stream().filter(Objects::nonNull).forEach(part -> inner.addAll((List<?>) part));
            values = inner;
        }
        return values;
    }

    private static Predicate<@Nullable Object> memberOf(List<?> values) {
        Set<Object> keys =
                values.stream().filter(Objects::nonNull).map(Ordering::keyOf).collect(Collectors.toSet());
        return value -> value != null && keys.contains(Ordering.keyOf(value));
    }

    private static List<Integer> lengths(Args a) {
        return ArrayInput.shape(a.get(0)).stream()
                .limit(Types.dimensions(a.type(0)))
                .toList();
    }

    private static @Nullable Integer length(Args a) {
        List<Integer> lengths = lengths(a);
        return a.integer(1) >= 1 && a.integer(1) <= lengths.size() ? lengths.get(a.integer(1) - 1) : null;
    }

    /** A NULL is left out, unless the third argument gives text for it. */
    private static @Nullable String join(Args a) {
        if (a.orNull(0) == null || a.orNull(1) == null) {
            return null;
        }
        RelDataType type = Types.leafOf(a.type(0));
        StringJoiner text = new StringJoiner(a.text(1));
        for (Object element : leaves(a, 0)) {
            if (element != null || a.orNull(2) != null) {
                text.add(element == null ? a.text(2) : TextForms.write(element, type));
                Sizes.checkText(text.length());
            }
        }
        return text.toString();
    }

    private static List<?> sort(List<?> elements, boolean descending, boolean nullsFirst) {
        RelFieldCollation order = new RelFieldCollation(
                0,
                descending ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                nullsFirst ? RelFieldCollation.NullDirection.FIRST : RelFieldCollation.NullDirection.LAST);
        return elements.stream()
                .sorted((left, right) -> Ordering.compare(left, right, order))
                .toList();
    }

    private static List<?> fill(Args a) {
        if (!(a.orNull(1) instanceof List<?> lengths
                && lengths.size() == 1
                && lengths.get(0) instanceof Integer length)) {
            throw Compiler.unsupported("ARRAY_FILL with anything but one length, such as ARRAY[3],");
        }
        Sizes.checkElements(length);
        return Collections.nCopies(length, a.orNull(0));
    }
}
