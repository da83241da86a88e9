package dev.sluice.planner.function;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.aggregate.Aggregates;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.function.overload.Overloads;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.JsonText;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/**
 * Builds typed expressions, with every implicit cast made explicit. Names are in upper case, and an operator's is its
 * symbol or its keywords. A failure says what is wrong but not where, which the binder adds.
 */
public final class Calls {
    public static final RexBuilder REX = Literals.REX;

    private static final Library LIBRARY = Functions.TABLE.library();
    private static final List<String> INTERVAL_PARTS =
            List.of("years", "months", "weeks", "days", "hours", "mins", "secs");

    private Calls() {}

    public static RexNode constant(@Nullable Object value, RelDataType type) {
        TypeKind kind = TypeKind.of(type);
        boolean castable = kind.isNumber() || kind.isDated();
        return Literals.of(value != null && castable ? Casts.cast(value, Types.of(type)) : value, type);
    }

    /** A quoted literal or a NULL, which takes its type from its place. */
    public static RexNode untyped(@Nullable String text) {
        return Literals.of(text, Types.UNKNOWN);
    }

    /** An implicit cast, or an error. */
    public static RexNode coerce(RexNode node, RelDataType type) {
        return Coercions.coerce(node, type);
    }

    /** The type's name is in lower case, with single spaces. */
    public static RexNode cast(
            RexNode node, String typeName, List<Integer> modifiers, int arrayDimensions, boolean tryCast) {
        return CastTarget.of(typeName, modifiers, arrayDimensions).cast(node, tryCast);
    }

    /** Converts a result's column to the type that {@link Types#of} gives it. */
    public static RexNode shown(RexNode node) {
        RelDataType type = Types.toCalcite(Types.of(node.getType()));
        if (!TypeKind.of(node).isComposite()) {
            return Coercions.cast(node, type);
        }
        return ScalarFunction.call(
                "AS_JSON",
                type,
                List.of(node),
                call -> call.operand(0).map(value -> JsonText.show(value, call.operandType(0))));
    }

    public static RexNode call(String name, List<RexNode> arguments) {
        if (LIBRARY.has(name)) {
            return LIBRARY.call(name, arguments);
        }
        if (arguments.size() == 1 && CastTarget.isFunction(Names.fold(name))) {
            return cast(arguments.get(0), Names.fold(name), List.of(), 0, false);
        }
        if (!Character.isLetter(name.charAt(0))) {
            throw new SluiceException(ErrorCode.UNKNOWN_FUNCTION, "There is no operator " + name + ".");
        }
        List<String> known = Stream.concat(
                        Arrays.stream(Functions.Family.values())
                                .flatMap(family -> Functions.TABLE.names(family).stream()),
                        Aggregates.names().stream().sorted())
                .toList();
        throw new SluiceException(
                ErrorCode.UNKNOWN_FUNCTION, "There is no function " + name + "." + Names.suggestion(name, known));
    }

    /** The arguments in the order of the function's parameters. One that is given by its position has an empty name. */
    public static List<RexNode> inOrder(String name, List<RexNode> arguments, List<String> argumentNames) {
        if (argumentNames.stream().allMatch(String::isEmpty)) {
            return arguments;
        }
        List<String> parameters = name.equals("MAKE_INTERVAL") ? INTERVAL_PARTS : List.of();
        Map<Integer, RexNode> placed = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            String given = argumentNames.get(i);
            int place = given.isEmpty() ? i : parameters.indexOf(Names.fold(given));
            if (place < 0 || placed.put(place, arguments.get(i)) != null) {
                String fault = place < 0 ? " has no parameter named " + given : " is given " + given + " twice";
                throw new SluiceException(ErrorCode.INVALID_QUERY, name + fault + ".");
            }
        }
        return IntStream.rangeClosed(0, Collections.max(placed.keySet()))
                .mapToObj(place -> placed.getOrDefault(place, constant(0, Types.INTEGER)))
                .toList();
    }

    /** Whether there is a function of this name that is not an aggregate. */
    public static boolean isFunction(String name) {
        return LIBRARY.has(name);
    }

    public static boolean isAggregate(String name) {
        return Aggregates.names().contains(name);
    }

    /** COUNT(*) has no arguments. */
    public static AggregateBinding aggregate(String name, List<RexNode> arguments) {
        return binding(Aggregates.resolve(name, arguments));
    }

    /** An aggregate with WITHIN GROUP, whose accumulator takes the rows in that order. The ordered arguments come first. */
    public static AggregateBinding orderedSet(String name, List<RexNode> direct, List<RexNode> ordered) {
        return binding(Aggregates.resolveOrdered(name, direct, ordered));
    }

    private static AggregateBinding binding(Overloads.Resolved<SqlAggFunction> resolved) {
        return new AggregateBinding(resolved.function(), resolved.arguments(), resolved.type());
    }

    /** Whether a call has an ARRAY type, and as its value an {@link Iterable} of its rows. A ROW is several columns. */
    public static boolean isSetReturning(String name) {
        return LIBRARY.returnsSet(name);
    }

    /** The name that a set-returning function gives its one column, or empty text if that is the function's own. */
    public static String columnName(String name) {
        return name.matches("JSONB?_ARRAY_ELEMENTS(_TEXT)?") ? "value" : "";
    }
}
