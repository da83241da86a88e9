package dev.sluice.jdbc.pgdialect;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.eval.CompiledCall;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Conversions;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.TimeInput;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.planner.type.Zones;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each call whose result depends on the session: on its time zone, or on the names that it has for OIDs. This
 * comes after binding, so that it also finds the casts that were implied. Each replacement has a name of its own, which no
 * database is sent.
 */
final class SessionCalls extends RexShuttle {
    /** The functions that read a zone's clocks whatever their arguments are. */
    private static final Pattern READS_ZONE =
            Pattern.compile("CURRENT_DATE|LOCALTIME(STAMP)?|TODAY|TOMORROW|YESTERDAY|MAKE_TIMESTAMPTZ");

    /** The functions that do when they are given an instant. */
    private static final Pattern READS_ZONE_OF_INSTANT = Pattern.compile(
            "DATE_(TRUNC|PART|ADD|SUBTRACT)|EXTRACT|GENERATE_SERIES|TO_CHAR|DATEDIFF|YEAR|QUARTER|MONTH|WEEK|DAY|DAYOFYEAR|HOUR|MINUTE|SECOND");

    /** The functions that write arguments of any type as text. */
    private static final Pattern WRITES_TEXT =
            Pattern.compile("CONCAT(_WS)?|FORMAT|QUOTE_\\w+|ARRAY_TO_STRING|\\w*JSON\\w*");

    private final ZoneId zone;
    private final boolean zoned;
    private final PgNames names;
    private final Map<SubqueryFunction, SubqueryFunction> subqueries = new HashMap<>();

    SessionCalls(ZoneId zone, PgNames names) {
        this.zone = zone;
        this.zoned = !zone.normalized().equals(ZoneOffset.UTC);
        this.names = names;
    }

    RelNode rewrite(RelNode rel) {
        return Rels.mapInputs(rel, this::rewrite).accept(this);
    }

    @Override
    public RexNode visitCall(RexCall original) {
        RexCall call = (RexCall) super.visitCall(original);
        SqlOperator operator = replacement(call);
        return operator == null ? call : Calls.REX.makeCall(call.getType(), operator, call.getOperands());
    }

    /** A frame's offset from an instant is given the zone whose days it counts. */
    @Override
    public RexNode visitOver(RexOver original) {
        RexOver over = (RexOver) super.visitOver(original);
        RexWindow window = over.getWindow();
        if (!zoned || window.orderKeys.size() != 1 || TypeKind.of(window.orderKeys.get(0).left) != TypeKind.INSTANT) {
            return over;
        }
        List<RexNode> offsets = Stream.of(window.getLowerBound(), window.getUpperBound())
                .flatMap(bound -> Stream.ofNullable(bound.getOffset()))
                .filter(offset -> TypeKind.of(offset) == TypeKind.INTERVAL)
                .toList();
        ScalarFunction withZone = new ScalarFunction("OFFSET", "", 1, call -> call.operand(0)).inZone(zone);
        return RexTrees.replace(
                over,
                node -> offsets.contains(node) ? Calls.REX.makeCall(node.getType(), withZone, List.of(node)) : null);
    }

    private @Nullable SqlOperator replacement(RexCall call) {
        if (call.getOperator() instanceof SubqueryFunction subquery) {
            if (!subqueries.containsKey(subquery)) {
                subqueries.put(subquery, subquery.with(rewrite(subquery.rel())));
            }
            return subqueries.get(subquery);
        }
        boolean lenient = call.getOperator().getName().startsWith("TRY_CAST_AS_");
        if (call.isA(SqlKind.CAST) || lenient) {
            return cast(call.getOperands().get(0).getType(), call.getType(), lenient);
        }
        if (!(call.getOperator() instanceof ScalarFunction function)) {
            return null;
        }
        if (zoned && readsZone(call)) {
            return function.inZone(zone);
        }
        boolean writes = WRITES_TEXT.matcher(function.getName()).matches()
                && call.getOperands().stream()
                        .anyMatch(operand ->
                                PgDisplay.holds(operand.getType(), type -> isDisplayed(type) || type == PgType.BPCHAR));
        return writes ? function.adapted("_AS_SHOWN", this::displayed) : null;
    }

    private boolean isDisplayed(PgType type) {
        return type.namesObject() || type.isVector() || (zoned && type == PgType.TIMESTAMPTZ);
    }

    private static boolean readsZone(RexCall call) {
        String name = call.getOperator().getName();
        List<RexNode> operands = call.getOperands();
        boolean ofInstant = operands.stream().anyMatch(operand -> TypeKind.of(operand) == TypeKind.INSTANT);
        return switch (name) {
            case "+", "-" ->
                TypeKind.of(call) == TypeKind.INSTANT && operands.stream().noneMatch(SessionCalls::isOfHours);
            case "AGE" -> ofInstant || operands.size() == 1;
            case "TO_TIMESTAMP" -> operands.size() == 2;
            default ->
                READS_ZONE.matcher(name).matches()
                        || (ofInstant && READS_ZONE_OF_INSTANT.matcher(name).matches());
        };
    }

    private static boolean isOfHours(RexNode node) {
        return Literals.valueOf(node) instanceof Interval interval && interval.months() == 0 && interval.days() == 0;
    }

    private CompiledCall displayed(CompiledCall call) {
        List<Expr> operands = IntStream.range(0, call.operands().size())
                .mapToObj(i ->
                        call.operand(i).map(PgDisplay.of(call.operandType(i), zone, naming(names, call.execution()))))
                .toList();
        return new CompiledCall(call.node(), operands, call.clock(), call.zone(), call.execution());
    }

    static BiFunction<PgType, Object, Object> naming(PgNames names, Execution execution) {
        return (kind, oid) -> new PgObjectName((Long) oid, names.name(kind, (Long) oid, execution));
    }

    private @Nullable SqlOperator cast(RelDataType from, RelDataType to, boolean lenient) {
        TypeKind source = TypeKind.of(Types.leafOf(from));
        TypeKind target = TypeKind.of(Types.leafOf(to));
        if (target.isString() || target.isJson()) {
            boolean byElement = TypeKind.of(to) == TypeKind.ARRAY && PgDisplay.holds(from, PgType::isVector);
            return !byElement && PgDisplay.holds(from, this::isDisplayed)
                    ? new ScalarFunction("CAST", "", 1, call -> Compiler.cast(call.operand(0), from, to))
                            .adapted("_AS_SHOWN", this::displayed)
                    : null;
        }
        if (!zoned || !Conversions.dependsOnSession(from, to)) {
            return null;
        }
        UnaryOperator<Object> conversion = source.isString() && TypeKind.of(to) == TypeKind.ARRAY
                ? arrayInZone(from, to)
                : PgDisplay.eachPart(from, part -> inZone(Types.leafOf(to)));
        return new ScalarFunction(
                        lenient ? "TRY_CAST" : "CAST",
                        "",
                        1,
                        call -> call.operand(0).map(value -> convert(value, conversion, lenient)))
                .inZone(zone);
    }

    private static @Nullable Object convert(Object value, UnaryOperator<Object> conversion, boolean lenient) {
        try {
            return conversion.apply(value);
        } catch (SluiceException e) {
            if (lenient) {
                return null;
            }
            throw e;
        }
    }

    private UnaryOperator<Object> arrayInZone(RelDataType from, RelDataType to) {
        RelDataType texts = Types.withLeaf(to, Types.TEXT);
        UnaryOperator<Object> split = Conversions.between(from, texts);
        UnaryOperator<Object> read = PgDisplay.eachPart(texts, part -> inZone(Types.leafOf(to)));
        return text -> read.apply(split.apply(text));
    }

    /** Converts an instant to what the zone's clocks show, or any other time or text to an instant. */
    private UnaryOperator<Object> inZone(RelDataType to) {
        DataType type = Types.of(to);
        return value -> Casts.cast(
                Casts.checked(value, type.toString(), time -> {
                    if (time instanceof String text) {
                        return TimeInput.instant(text, zone);
                    }
                    LocalDateTime local = Zones.local(time, zone);
                    return time instanceof Instant ? local : Zones.instant(local, zone);
                }),
                type);
    }
}
