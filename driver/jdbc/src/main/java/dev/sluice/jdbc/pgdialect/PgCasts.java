package dev.sluice.jdbc.pgdialect;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.bind.QueryDialect;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.syntax.TypeName;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/** Casts to PostgreSQL's types. */
record PgCasts(PgNames names) {
    private static final Map<String, PgType> ALIASES = new HashMap<>();

    static {
        for (PgType type : PgType.values()) {
            ALIASES.put(type.typeName(), type);
            ALIASES.put(type.sqlName(), type);
        }
        Map.of(
                        PgType.BPCHAR, "char,nchar,national character",
                        PgType.VARCHAR, "char varying,national character varying,character_data,yes_or_no",
                        PgType.INT4, "int,cardinal_number",
                        PgType.NUMERIC, "decimal,dec",
                        PgType.FLOAT8, "float",
                        PgType.BIT, "bit varying,varbit",
                        PgType.NAME, "sql_identifier",
                        PgType.REGPROC, "regprocedure")
                .forEach((type, aliases) -> Splitter.on(',').split(aliases).forEach(alias -> ALIASES.put(alias, type)));
    }

    /** The type that a cast names, if it is by one of PostgreSQL's names. */
    static Optional<PgType> typeOf(TypeName written) {
        return Optional.ofNullable(ALIASES.get(written.name().startsWith("interval") ? "interval" : written.name()));
    }

    RexNode cast(RexNode value, TypeName written, boolean lenient) {
        if (written.name().startsWith("_") && ALIASES.containsKey(written.name().substring(1))) {
            return cast(value, new TypeName(written.name().substring(1), written.modifiers(), 1), lenient);
        }
        PgType type = typeOf(written).orElse(PgType.TEXT);
        if (Types.domainName(type.inner()).isEmpty()) {
            TypeName plain = written.name().equals("cardinal_number") ? TypeName.of("integer") : written;
            return declared(QueryDialect.SLUICE.cast(forInteger(value, type), plain, lenient), written);
        }
        if (type.namesObject() && written.dimensions() == 0) {
            return objectOf(value, type);
        }
        PgValueType target = sized(type, written);
        RexNode converted = switch (type) {
            case VARCHAR, UUID ->
                QueryDialect.SLUICE.cast(
                        value, new TypeName(type.typeName(), written.modifiers(), written.dimensions()), lenient);
            case BPCHAR -> unpadded(value, target, written.dimensions());
            case BIT -> bits(value, written);
            default -> value;
        };
        RelDataType shape = written.dimensions() == 0
                ? target.inner()
                : Types.dimensions(converted.getType()) > 1
                        ? Types.withLeaf(converted.getType(), target.inner())
                        : Types.arrayOf(target.inner());
        // A parameter learns its type from the cast that is nearest to it.
        return Coercions.cast(
                value instanceof RexDynamicParam parameter && !(parameter instanceof Variable) ? value : converted,
                shape);
    }

    /** A result reports the precision and scale that a cast gave to a number, and not those that arithmetic did. */
    private static RexNode declared(RexNode cast, TypeName written) {
        RelDataType type = cast.getType();
        return TypeKind.of(type) == TypeKind.DECIMAL && !written.modifiers().isEmpty() && !type.equals(Types.DECIMAL)
                ? Coercions.cast(
                        cast, Types.domain("numeric(" + type.getPrecision() + "," + type.getScale() + ")", type))
                : cast;
    }

    private static PgValueType sized(PgType type, TypeName written) {
        if (type != PgType.VARCHAR && type != PgType.BPCHAR) {
            return PgValueType.of(type);
        }
        if (written.modifiers().isEmpty()) {
            return type == PgType.BPCHAR && !written.name().equals("bpchar")
                    ? PgValueType.sized(type, 1)
                    : PgValueType.of(type);
        }
        return PgValueType.sized(type, written.modifiers().get(0));
    }

    private static RexNode unpadded(RexNode value, PgValueType type, int dimensions) {
        RexNode cut = Calls.cast(value, "varchar", type.size().stream().boxed().toList(), dimensions, false);
        return dimensions == 0 ? Calls.call("RTRIM", List.of(cut)) : cut;
    }

    /** A floating-point half goes to the even neighbour, and bits are a number's. */
    private static RexNode forInteger(RexNode value, PgType target) {
        if (!TypeKind.of(target.inner()).isInteger()) {
            return value;
        }
        if (value.getType().equals(PgType.BIT.inner())) {
            return ScalarFunction.call("BITS_AS_NUMBER", target.inner(), List.of(value), ScalarFunction.running(a -> {
                BigInteger number = new BigInteger("0" + a.text(0), 2);
                if (a.text(0).length() > Byte.SIZE * target.length()) {
                    throw new ArithmeticException();
                }
                return target == PgType.INT8 ? number.longValue() : number.intValue();
            }));
        }
        return TypeKind.of(value).isFloatingPoint() ? PgMeanings.roundToEven(value) : value;
    }

    /** A number gives its last bits. Other bits are cut, or filled out with zeros. */
    private static RexNode bits(RexNode value, TypeName written) {
        boolean fixed = written.name().equals("bit");
        int length = written.modifiers().isEmpty()
                ? (fixed ? 1 : Integer.MAX_VALUE)
                : written.modifiers().get(0);
        if (length < 1 || (fixed && length > PgValueType.MAX_LENGTH)) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY, "A string of bits has from 1 to " + PgValueType.MAX_LENGTH + " of them.");
        }
        RexNode operand = TypeKind.of(value).isInteger() && fixed ? value : Coercions.cast(value, Types.TEXT);
        return ScalarFunction.call(
                "CAST_AS_BIT(" + length + ")", Types.TEXT, List.of(operand), ScalarFunction.running(a -> {
                    if (a.get(0) instanceof Number number) {
                        String all = Strings.padStart(
                                Strings.padStart(Long.toBinaryString(number.longValue()), Long.SIZE, '0'),
                                length,
                                number.longValue() < 0 ? '1' : '0');
                        return all.substring(all.length() - length);
                    }
                    String bits =
                            a.text(0).startsWith("x") ? hexAsBits(a.text(0).substring(1)) : a.text(0);
                    if (!CharMatcher.anyOf("01").matchesAllOf(bits)) {
                        throw new IllegalArgumentException("a bit is 0 or 1");
                    }
                    return Strings.padEnd(bits.substring(0, Math.min(length, bits.length())), fixed ? length : 0, '0');
                }));
    }

    private static String hexAsBits(String digits) {
        return digits.chars()
                .mapToObj(digit -> Strings.padStart(Integer.toBinaryString(HexFormat.fromHexDigit(digit)), 4, '0'))
                .collect(joining());
    }

    /** Text is an object's name, or its number. */
    RexNode objectOf(RexNode value, PgType kind) {
        if (!TypeKind.of(value).isString()) {
            return Coercions.cast(value, kind.inner());
        }
        return ScalarFunction.call(
                "CAST_AS_" + kind,
                kind.inner(),
                List.of(Coercions.cast(value, Types.TEXT)),
                ScalarFunction.running(a -> a.text(0).matches("\\d{1,10}")
                        ? Long.parseLong(a.text(0))
                        : names.oid(kind, a.text(0), a.execution())));
    }
}
