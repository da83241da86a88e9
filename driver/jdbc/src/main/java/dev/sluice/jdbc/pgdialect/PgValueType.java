package dev.sluice.jdbc.pgdialect;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.sluice.planner.type.ArrayInput;
import dev.sluice.planner.type.TextForms;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The type of a column or of a parameter.
 *
 * @param modifier PostgreSQL's code for a length, or for a precision and a scale; else {@link #NO_MODIFIER}
 */
public record PgValueType(PgType base, boolean array, int modifier) {
    public static final int NO_MODIFIER = -1;

    /** The longest length that text can declare. */
    static final int MAX_LENGTH = 10_485_760;

    /** What PostgreSQL adds to every modifier: the bytes of a value's header. */
    private static final int HEADER = 4;

    public static PgValueType of(PgType base) {
        return new PgValueType(base, false, NO_MODIFIER);
    }

    public static PgValueType arrayOf(PgType base) {
        return new PgValueType(base, true, NO_MODIFIER);
    }

    public static Optional<PgValueType> ofOid(int oid) {
        return Arrays.stream(PgType.values())
                .filter(type -> oid != 0 && (type.oid() == oid || type.arrayOid() == oid))
                .findFirst()
                .map(type -> new PgValueType(type, type.oid() != oid, NO_MODIFIER));
    }

    /** The type of a source's column. Text is {@code varchar} only if it declares a length. */
    public static PgValueType of(DataType type) {
        PgValueType plain = of(Types.toCalcite(type));
        if (type.precision() <= 0) {
            return plain;
        }
        return switch (type.kind()) {
            case VARCHAR -> type.precision() > MAX_LENGTH ? plain : sized(PgType.VARCHAR, type.precision());
            case DECIMAL -> numeric(type.precision(), type.scale());
            default -> plain;
        };
    }

    private static PgValueType numeric(int precision, int scale) {
        return sized(PgType.NUMERIC, precision << Short.SIZE | scale);
    }

    static PgValueType sized(PgType base, int size) {
        return new PgValueType(base, false, size + HEADER);
    }

    /** The type of a value inside a query. */
    public static PgValueType of(RelDataType type) {
        List<String> domain =
                Splitter.on(CharMatcher.anyOf("(,)")).omitEmptyStrings().splitToList(Types.domainName(type));
        if (!domain.isEmpty()) {
            PgType base = PgType.named(domain.get(0)).orElseThrow();
            if (base == PgType.NUMERIC) {
                return numeric(type.getPrecision(), type.getScale());
            }
            return domain.size() == 1 ? of(base) : sized(base, Integer.parseInt(domain.get(1)));
        }
        TypeKind kind = TypeKind.of(type);
        if (kind == TypeKind.ARRAY) {
            PgValueType element = of(Types.elementOf(type));
            return new PgValueType(element.base, true, element.modifier);
        }
        return of(Arrays.stream(PgType.values())
                .filter(base -> TypeKind.of(base.inner()) == kind)
                .findFirst()
                .orElse(kind == TypeKind.ROW ? PgType.RECORD : PgType.TEXT));
    }

    public int oid() {
        return array ? base.arrayOid() : base.oid();
    }

    /** The bytes of a value, or -1 if they vary. */
    public int length() {
        return array ? -1 : base.length();
    }

    /** The declared length of text, or the precision of a number. */
    public OptionalInt size() {
        return modifier < HEADER
                ? OptionalInt.empty()
                : OptionalInt.of((modifier - HEADER) >> (base == PgType.NUMERIC ? Short.SIZE : 0));
    }

    public OptionalInt scale() {
        return modifier < HEADER || base != PgType.NUMERIC
                ? OptionalInt.empty()
                : OptionalInt.of((modifier - HEADER) & 0xffff);
    }

    /** The type as {@code format_type} writes it, such as {@code numeric(10,2)}. */
    public String sqlName() {
        String sizes = switch (base) {
            case VARCHAR, BPCHAR, NUMERIC ->
                IntStream.concat(size().stream(), scale().stream())
                        .mapToObj(Integer::toString)
                        .collect(joining(","));
            default -> "";
        };
        return base.sqlName() + (sizes.isEmpty() ? "" : "(" + sizes + ")") + (array ? "[]" : "");
    }

    /** What it is inside a query. An array has one dimension. */
    public RelDataType inner() {
        boolean sized = size().isPresent() && (base == PgType.VARCHAR || base == PgType.BPCHAR);
        RelDataType element =
                sized ? Types.domain(base.typeName() + "(" + size().getAsInt() + ")", Types.TEXT) : base.inner();
        return array ? Types.arrayOf(element) : element;
    }

    /** PostgreSQL's text for a value of a result. */
    public String text(Object value, ZoneId zone) {
        RelDataType type = base.inner();
        int dimensions = array ? Math.max(1, ArrayInput.shape(value).size() - (base.isVector() ? 1 : 0)) : 0;
        for (int i = 0; i < dimensions; i++) {
            type = Types.arrayOf(type);
        }
        return TextForms.write(PgDisplay.of(type, zone, (kind, oid) -> oid).apply(value), type);
    }
}
