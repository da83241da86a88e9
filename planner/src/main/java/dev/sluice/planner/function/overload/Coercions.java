package dev.sluice.planner.function.overload;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Conversions;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The casts that a query need not spell out, and how unwilling Sluice is to make each. */
public final class Coercions {
    /** The cost of a cast that is never made unasked. */
    static final int NEVER = 100_000;

    /** The cost of rounding a fraction, which a function may do to a count or a position but an operator may not. */
    static final int ROUNDING = 1_000;

    private static final List<TypeKind> NUMBERS = List.of(
            TypeKind.DOUBLE, TypeKind.INTEGER, TypeKind.BIGINT, TypeKind.DECIMAL, TypeKind.SMALLINT, TypeKind.REAL);
    private static final Map<String, Integer> RELATIVE_DAYS = Map.of("yesterday", -1, "today", 0, "tomorrow", 1);

    private Coercions() {}

    /** Under 100 for the casts that PostgreSQL makes, lowest for the type that it prefers. The rest are Sluice's own. */
    static int cost(RelDataType from, RelDataType to) {
        TypeKind source = TypeKind.of(from);
        TypeKind target = TypeKind.of(to);
        if (source == target) {
            return source == TypeKind.ARRAY ? cost(Types.elementOf(from), Types.elementOf(to)) : 0;
        }
        if (source == TypeKind.UNKNOWN) {
            return target == TypeKind.TEXT ? 10 : 11;
        }
        if (source.isNumber() && target.isNumber()) {
            if (source.compareTo(target) < 0) {
                return (target == TypeKind.REAL ? 50 : 10) + NUMBERS.indexOf(target);
            }
            return source.isExact() && from.getScale() == 0 ? 100 + NUMBERS.indexOf(target) : ROUNDING;
        }
        if (source.isDated() && target.isDated()) {
            return target == TypeKind.INSTANT
                    ? 10
                    : target == TypeKind.DATE ? NEVER : source == TypeKind.DATE ? 11 : 100;
        }
        if ((source == TypeKind.TIME && target == TypeKind.INTERVAL) || (source.isJson() && target.isJson())) {
            return 10;
        }
        if (target == TypeKind.TEXT) {
            return source == TypeKind.JSON ? 100 : source.isComposite() ? NEVER : 300;
        }
        if (source.isString() && target != TypeKind.BINARY && !target.isComposite()) {
            return switch (target) {
                case JSON, DECIMAL, TIMESTAMP -> 110;
                case JSONB, DOUBLE, INSTANT, INTERVAL -> 120;
                default -> 140;
            };
        }
        return NEVER;
    }

    /** An implicit cast, or an error. */
    public static RexNode coerce(RexNode node, RelDataType type) {
        if (cost(node.getType(), type) >= NEVER && !type.equals(Types.forComparison(node.getType(), type))) {
            throw new SluiceException(
                    ErrorCode.TYPE_MISMATCH,
                    Types.name(type) + " is needed here, not " + Types.name(node.getType()) + ". Add a CAST.");
        }
        RexNode cast = cast(node, type);
        if (TypeKind.of(node) == TypeKind.UNKNOWN
                && Literals.valueOf(node) instanceof String text
                && TypeKind.of(type).isExact()
                && !isExactly(text, type)) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE, Casts.quote(text) + " is not a valid " + Types.name(type) + ".");
        }
        return cast;
    }

    public static List<RexNode> coerce(List<RexNode> nodes, RelDataType type) {
        return nodes.stream().map(node -> coerce(node, type)).toList();
    }

    private static boolean isExactly(Object number, RelDataType type) {
        return Casts.tryCast(number, DataType.ANY_DECIMAL)
                .flatMap(exact -> Casts.exactly(exact, Types.of(type)))
                .isPresent();
    }

    /** Any cast that there is. A quoted literal is read now, so that a bad one fails at once. */
    public static RexNode cast(RexNode node, RelDataType wanted) {
        RelDataType type = Types.nullable(wanted);
        if (node.getType().equals(type)) {
            return node;
        }
        UnaryOperator<Object> conversion = Conversions.between(node.getType(), type);
        if (Literals.isLiteral(node)) {
            Object value = Literals.valueOf(node);
            if (value instanceof String text && isRelative(text, type)) {
                return cast(relativeTime(Names.fold(text.strip())), type);
            }
            try {
                RexNode converted = Literals.of(value == null ? null : conversion.apply(value), type);
                if (value == null || !Conversions.dependsOnSession(node.getType(), type)) {
                    return converted;
                }
            } catch (SluiceException e) {
                // A CASE may never reach a cast of any other constant.
                if (TypeKind.of(node) == TypeKind.UNKNOWN) {
                    throw e;
                }
            }
        }
        return Literals.REX.makeCast(type, node);
    }

    private static boolean isRelative(String text, RelDataType type) {
        TypeKind kind = TypeKind.of(type);
        return (kind.isDated() || kind == TypeKind.TIME)
                && (text.strip().equalsIgnoreCase("now") || RELATIVE_DAYS.containsKey(Names.fold(text.strip())));
    }

    private static RexNode relativeTime(String word) {
        Integer days = RELATIVE_DAYS.get(word);
        ScalarFunction function = new ScalarFunction(
                word.toUpperCase(Locale.ROOT),
                "",
                0,
                call -> new Expr.Constant(
                        days == null
                                ? call.now()
                                : LocalDate.ofInstant(call.now(), call.zone())
                                        .plusDays(days)
                                        .atStartOfDay(call.zone())
                                        .toInstant()),
                ScalarFunction.Trait.READS_CLOCK);
        return Literals.REX.makeCall(TypeKind.INSTANT.type(), function, List.of());
    }

    /** Casts the branches of a construct to their one type. */
    public static List<RexNode> unify(String construct, List<RexNode> nodes) {
        RelDataType common =
                Types.common(construct, nodes.stream().map(RexNode::getType).toList());
        boolean quoted = nodes.stream()
                .anyMatch(node -> TypeKind.of(node) == TypeKind.UNKNOWN && Literals.valueOf(node) != null);
        if (quoted && TypeKind.of(common) == TypeKind.DECIMAL) {
            return coerce(nodes, Types.DECIMAL);
        }
        try {
            return coerce(nodes, common);
        } catch (SluiceException e) {
            if (TypeKind.of(common) != TypeKind.JSON) {
                throw e;
            }
            return coerce(nodes, Types.TEXT);
        }
    }

    /** Casts two values to the type in which they are compared. A constant that fits takes the other's type. */
    public static List<RexNode> compared(RexNode left, RexNode right) {
        RelDataType common = fits(right, left.getType())
                ? left.getType()
                : fits(left, right.getType())
                        ? right.getType()
                        : Types.forComparison(typeOf(left, right), typeOf(right, left));
        if (common == null) {
            throw new SluiceException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    Types.name(left.getType()) + " cannot be compared with " + Types.name(right.getType())
                            + ". Add a CAST.");
        }
        return List.of(cast(left, common), cast(right, common));
    }

    /** Beside an exact number, a quoted literal may have a fraction. */
    private static RelDataType typeOf(RexNode node, RexNode other) {
        boolean number =
                TypeKind.of(node) == TypeKind.UNKNOWN && TypeKind.of(other).isExact();
        return number ? Types.DECIMAL : node.getType();
    }

    private static boolean fits(RexNode node, RelDataType type) {
        TypeKind kind = TypeKind.of(node);
        if (!TypeKind.of(type).isExact()) {
            return false;
        }
        Object value = Literals.valueOf(node);
        return value == null ? kind == TypeKind.UNKNOWN : (kind.isExact() || kind.isString()) && isExactly(value, type);
    }
}
