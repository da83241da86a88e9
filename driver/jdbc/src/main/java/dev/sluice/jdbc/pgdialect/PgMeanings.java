package dev.sluice.jdbc.pgdialect;

import com.google.common.base.Splitter;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.function.number.Decimals;
import dev.sluice.planner.function.number.NumberOperators;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The operators and functions to which PostgreSQL gives another meaning than Sluice does, each in terms of Sluice's. */
final class PgMeanings {

    /** Bits are held as text, which these would read as a decimal number. */
    private static final Set<String> ARITHMETIC = Set.of("&", "|", "#", "~", "<<", ">>", "+", "-", "*", "/", "%");

    /** The few that are given CHAR(n) with the spaces at its end. */
    private static final Set<String> SEES_PADDING =
            Set.of("LIKE", "ILIKE", "SIMILAR TO", "~", "~*", "!~", "!~*", "OCTET_LENGTH");

    /** Each gives null to leave a call as it is. */
    private static final Map<String, Library.Form> FORMS = new HashMap<>();

    static {
        defineNumbers();
        defineText();
        defineVectors();
        PgPatterns.define(PgMeanings::define);
        define("= <> < <= > >=", PgMeanings::comparison);
        for (String name : List.of("IS DISTINCT FROM", "IS NOT DISTINCT FROM")) {
            FORMS.put(name, a -> comparison(name, a));
        }
    }

    private PgMeanings() {}

    /** Another meaning for each of some names, which have spaces between them. */
    private static void define(String names, BiFunction<String, List<RexNode>, @Nullable RexNode> meaning) {
        Splitter.on(' ')
                .split(names)
                .forEach(name -> FORMS.put(name, a -> a.isEmpty() ? null : meaning.apply(name, a)));
    }

    static RexNode call(String name, List<RexNode> given) {
        if (ARITHMETIC.contains(name)
                && given.stream().anyMatch(operand -> operand.getType().equals(PgType.BIT.inner()))) {
            throw Compiler.unsupported("The operator " + name + " on a string of bits");
        }
        List<RexNode> arguments =
                SEES_PADDING.contains(name) && !given.isEmpty() ? with(given, 0, padded(given.get(0))) : given;
        Library.Form form = FORMS.get(name);
        RexNode own = form == null ? null : form.bind(arguments);
        return own == null ? Calls.call(name, arguments) : own;
    }

    private static RexNode padded(RexNode text) {
        PgValueType type = PgValueType.of(text.getType());
        return type.base() == PgType.BPCHAR && !type.array() && type.size().isPresent()
                ? Calls.call("RPAD", List.of(text, Calls.constant(type.size().getAsInt(), Types.INTEGER)))
                : text;
    }

    private static void defineNumbers() {
        define("ROUND TRUNC FLOOR CEIL CEILING SIGN", (name, a) -> {
            TypeKind kind = TypeKind.of(a.get(0));
            if (a.size() > 1) {
                return kind.isInteger() ? Calls.call(name, with(a, 0, Calls.coerce(a.get(0), Types.DECIMAL))) : null;
            }
            if (name.equals("ROUND") && (kind.isFloatingPoint() || kind == TypeKind.UNKNOWN)) {
                return roundToEven(a.get(0));
            }
            return kind.isInteger() ? Calls.call(name, List.of(Calls.coerce(a.get(0), Types.DOUBLE))) : null;
        });
        define("/", (name, a) -> {
            RexNode quotient = Calls.call(name, a);
            return TypeKind.of(quotient) == TypeKind.DECIMAL ? divide(((RexCall) quotient).getOperands()) : quotient;
        });
        define("EXTRACT", (name, a) -> Calls.coerce(Calls.call(name, a), Types.DECIMAL));
        define("DATE_PART", (name, a) -> Calls.coerce(Calls.call(name, a), Types.DOUBLE));
        define("COALESCE GREATEST LEAST", (name, a) -> withOwnScales(name, a, i -> true));
        define("CASE", (name, a) -> withOwnScales(name, a, i -> i % 2 == 1 || i == a.size() - 1));
    }

    static RexNode roundToEven(RexNode value) {
        return ScalarFunction.call(
                "ROUND_TO_EVEN",
                Types.DOUBLE,
                List.of(Calls.coerce(value, Types.DOUBLE)),
                call -> call.operand(0).map(number -> Math.rint((Double) number)));
    }

    static RexNode divide(List<RexNode> operands) {
        return ScalarFunction.call("NUMERIC_DIV", Types.DECIMAL, operands, ScalarFunction.running(a -> {
            if (a.decimal(1).signum() == 0) {
                throw NumberOperators.divisionByZero(Casts.quote(a.get(0)) + " / 0");
            }
            return Decimals.divideToSixteenDigits(a.decimal(0), a.decimal(1));
        }));
    }

    /** Whether the types are of exact numbers whose scales differ, each of which PostgreSQL would keep. */
    static boolean scalesDiffer(List<RelDataType> types) {
        List<RelDataType> known =
                types.stream().filter(type -> !type.equals(Types.UNKNOWN)).toList();
        return known.stream().allMatch(type -> TypeKind.of(type).isExact())
                && known.stream().map(RelDataType::getScale).distinct().count() > 1;
    }

    /** A database would give the results one scale. It is not sent them if they would not all fit in it. */
    private static @Nullable RexNode withOwnScales(String name, List<RexNode> arguments, IntPredicate isResult) {
        List<RelDataType> types = IntStream.range(0, arguments.size())
                .filter(isResult)
                .mapToObj(i -> arguments.get(i).getType())
                .toList();
        if (!scalesDiffer(types)) {
            return null;
        }
        boolean fits =
                types.contains(Types.DECIMAL) || Types.common(name, types).getPrecision() <= Types.WAREHOUSE_PRECISION;
        RexNode choice = Calls.call(
                name,
                IntStream.range(0, arguments.size())
                        .mapToObj(i ->
                                isResult.test(i) ? Calls.coerce(arguments.get(i), Types.DECIMAL) : arguments.get(i))
                        .toList());
        return fits
                ? choice
                : ScalarFunction.call("WITH_OWN_SCALE", Types.DECIMAL, List.of(choice), call -> call.operand(0));
    }

    /** A REAL meets an exact number as a double, and CHAR(n) meets other text without the spaces at its end. */
    private static @Nullable RexNode comparison(String name, List<RexNode> sides) {
        for (int i = 0; i < sides.size() && sides.size() == 2; i++) {
            RexNode own = sides.get(i);
            RexNode other = sides.get(1 - i);
            if (TypeKind.of(own) == TypeKind.REAL && TypeKind.of(other).isExact()) {
                return Calls.call(name, Coercions.coerce(sides, Types.DOUBLE));
            }
            if (name.equals("=")
                    && own instanceof RexCall quoted
                    && quoted.getOperator().getName().equals("QUOTE_IDENT")
                    && !RexTrees.readsRow(other)
                    && RexTrees.isDeterministic(own)
                    && RexTrees.isDeterministic(other)) {
                return Calls.call(
                        "AND",
                        List.of(
                                Calls.call(name, sides),
                                sameName(quoted.getOperands().get(0), other)));
            }
            boolean loose = TypeKind.of(other) == TypeKind.UNKNOWN
                    || Types.domainName(other.getType()).startsWith("varchar");
            if (loose && Types.domainName(own.getType()).startsWith("bpchar")) {
                return Calls.call(name, with(sides, 1 - i, Calls.call("RTRIM", List.of(other))));
            }
        }
        return null;
    }

    /** Grafana finds a table by {@code quote_ident(name) = text}. This follows from that, and a scan can be sent it. */
    private static RexNode sameName(RexNode name, RexNode quoted) {
        RexNode unquoted = ScalarFunction.call(
                "UNQUOTE_IDENT",
                Types.TEXT,
                List.of(Calls.coerce(quoted, Types.TEXT)),
                ScalarFunction.running(
                        a -> a.text(0).replaceAll("^\"|\"\\z", "").replace("\"\"", "\"")));
        return Calls.call("=", List.of(name, unquoted));
    }

    private static void defineText() {
        define("SHA224 SHA256 SHA384 SHA512", (name, a) -> {
            RexNode bytes = TypeKind.of(a.get(0)) == TypeKind.TEXT
                    ? Calls.call("CONVERT_TO", List.of(a.get(0), Calls.untyped("utf8")))
                    : Calls.coerce(a.get(0), TypeKind.BINARY.type());
            return Calls.call(name, with(a, 0, bytes));
        });
        FORMS.put("GEN_RANDOM_UUID", a -> Coercions.cast(Calls.call("GEN_RANDOM_UUID", a), PgType.UUID.inner()));
    }

    /** A vector's positions start at 0. */
    private static void defineVectors() {
        RexNode one = Calls.constant(1, Types.INTEGER);
        define(
                "ITEM SLICE",
                (name, a) -> isVector(a.get(0))
                        ? Calls.call(
                                name,
                                Stream.concat(
                                                Stream.of(a.get(0)),
                                                a.stream()
                                                        .skip(1)
                                                        .map(place -> isOpenEnd(place)
                                                                ? place
                                                                : Calls.call("+", List.of(place, one))))
                                        .toList())
                        : null);
        define(
                "ARRAY_LOWER ARRAY_UPPER ARRAY_POSITION",
                (name, a) -> isVector(a.get(0)) ? Calls.call("-", List.of(Calls.call(name, a), one)) : null);
        define(
                "GENERATE_SUBSCRIPTS",
                (name, a) -> isVector(a.get(0)) && a.size() == 2
                        ? Calls.call("GENERATE_SERIES", List.of(call("ARRAY_LOWER", a), call("ARRAY_UPPER", a)))
                        : null);
    }

    private static boolean isOpenEnd(RexNode place) {
        return Objects.equals(Literals.valueOf(place), Integer.MAX_VALUE);
    }

    /** A vector that is cast to an array still starts at 0. */
    private static boolean isVector(RexNode node) {
        return TypeKind.of(node) == TypeKind.ARRAY
                && (PgValueType.of(node.getType()).base().isVector()
                        || (node.isA(SqlKind.CAST)
                                && isVector(((RexCall) node).getOperands().get(0))));
    }

    /** The arguments, with one replaced or added at the end. */
    static List<RexNode> with(List<RexNode> arguments, int index, RexNode argument) {
        return Stream.of(
                        arguments.stream().limit(index),
                        Stream.of(argument),
                        arguments.stream().skip(index + 1L))
                .flatMap(part -> part)
                .toList();
    }
}
