package dev.sluice.planner.type;

import static java.util.stream.Collectors.joining;

import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The types inside a query, as Calcite holds them, and where two of them meet. Every one is nullable, since services
 * send NULL where they declared that they would not.
 */
public final class Types {
    public static final RelDataTypeFactory FACTORY = new TypeFactory();

    /** A computed type with more digits than this would fit no warehouse, though its values nearly always do. */
    public static final int WAREHOUSE_PRECISION = 38;

    private static final Map<TypeKind, RelDataType> WIDEST = new EnumMap<>(TypeKind.class);

    static {
        Arrays.stream(TypeKind.values())
                .filter(kind -> !kind.isComposite())
                .forEach(kind -> WIDEST.put(kind, nullable(create(kind))));
    }

    public static final RelDataType UNKNOWN = widest(TypeKind.UNKNOWN);
    public static final RelDataType BOOLEAN = widest(TypeKind.BOOLEAN);
    public static final RelDataType INTEGER = widest(TypeKind.INTEGER);
    public static final RelDataType BIGINT = widest(TypeKind.BIGINT);
    public static final RelDataType DECIMAL = widest(TypeKind.DECIMAL);
    public static final RelDataType DOUBLE = widest(TypeKind.DOUBLE);
    public static final RelDataType TEXT = widest(TypeKind.TEXT);
    public static final RelDataType INTERVAL = widest(TypeKind.INTERVAL);
    public static final RelDataType JSON = widest(TypeKind.JSON);

    private Types() {}

    private static RelDataType create(TypeKind kind) {
        return switch (kind) {
            case UNKNOWN, JSON, JSONB -> new TypeFactory.OwnType(kind);
            case TEXT -> FACTORY.createSqlType(SqlTypeName.VARCHAR);
            case BINARY -> FACTORY.createSqlType(SqlTypeName.VARBINARY);
            case INSTANT -> FACTORY.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
            case INTERVAL ->
                FACTORY.createSqlIntervalType(
                        new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
            default -> FACTORY.createSqlType(SqlTypeName.valueOf(kind.name()));
        };
    }

    static RelDataType widest(TypeKind kind) {
        return Objects.requireNonNull(WIDEST.get(kind));
    }

    public static RelDataType nullable(RelDataType type) {
        return type.isNullable() ? type : FACTORY.createTypeWithNullability(type, true);
    }

    /** A type that behaves as its base does, but that a result can tell from it. */
    public static RelDataType domain(String name, RelDataType base) {
        return new DomainType(name, base);
    }

    /** The name of a {@link #domain}, and empty text for any other type. */
    public static String domainName(RelDataType type) {
        return type instanceof DomainType domain ? domain.name() : "";
    }

    private static RelDataType baseOf(RelDataType type) {
        return type instanceof DomainType domain ? domain.base() : type;
    }

    public static RelDataType arrayOf(RelDataType element) {
        return nullable(FACTORY.createArrayType(nullable(element), -1));
    }

    public static RelDataType elementOf(RelDataType array) {
        return Objects.requireNonNull(array.getComponentType());
    }

    /** The type of the values that an array holds, through all of its dimensions. Any other type is its own. */
    public static RelDataType leafOf(RelDataType type) {
        return type.getComponentType() == null ? type : leafOf(elementOf(type));
    }

    /** An array of as many dimensions, that holds another type. In place of any other type, it is that one. */
    public static RelDataType withLeaf(RelDataType type, RelDataType leaf) {
        return type.getComponentType() == null ? leaf : arrayOf(withLeaf(elementOf(type), leaf));
    }

    public static int dimensions(RelDataType type) {
        return type.getComponentType() == null ? 0 : 1 + dimensions(elementOf(type));
    }

    public static RelDataType rowOf(List<String> names, List<RelDataType> types) {
        return nullable(FACTORY.createStructType(types, names));
    }

    public static List<RelDataType> fieldsOf(RelDataType row) {
        return row.getFieldList().stream().map(RelDataTypeField::getType).toList();
    }

    /** The decimal with so many digits before and after the point, or with none declared if no warehouse has as many. */
    public static RelDataType decimal(int whole, int scale) {
        return whole + scale > WAREHOUSE_PRECISION
                ? DECIMAL
                : toCalcite(DataType.decimal(Math.max(1, whole + scale), scale));
    }

    /** The digits that an exact number may have before its point. */
    public static int wholeDigits(RelDataType exact) {
        return exact.getPrecision() - exact.getScale();
    }

    public static RelDataType toCalcite(DataType type) {
        return switch (type.kind()) {
            case DECIMAL ->
                type.equals(DataType.ANY_DECIMAL)
                        ? DECIMAL
                        : nullable(FACTORY.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale()));
            case VARCHAR -> TEXT;
            default -> widest(TypeKind.valueOf(type.kind().name()));
        };
    }

    /** The type that a result shows. Intervals leave a query as text, and arrays and rows as JSON. */
    public static DataType of(RelDataType type) {
        TypeKind kind = TypeKind.of(type);
        return switch (kind) {
            case DECIMAL -> DataType.decimal(type.getPrecision(), type.getScale());
            case TEXT, UNKNOWN, INTERVAL -> DataType.VARCHAR;
            case JSONB, ARRAY, ROW -> DataType.JSON;
            default -> DataType.of(DataType.Kind.valueOf(kind.name()));
        };
    }

    /** The widest type whose values have this one's class. */
    public static DataType ofValue(Object value) {
        for (DataType.Kind kind : DataType.Kind.values()) {
            if (kind.javaClass().isInstance(value)) {
                return DataType.of(kind);
            }
        }
        throw new IllegalArgumentException("Not a value: " + value.getClass());
    }

    /** The type as a user would write it. */
    public static String name(RelDataType type) {
        if (type instanceof DomainType domain) {
            return domain.name();
        }
        TypeKind kind = TypeKind.of(type);
        return switch (kind) {
            case ARRAY -> name(elementOf(type)) + "[]";
            case ROW -> fieldsOf(type).stream().map(Types::name).collect(joining(", ", "ROW(", ")"));
            case UNKNOWN, INTERVAL, JSONB -> kind.name();
            default -> of(type).toString();
        };
    }

    /** The one type of a construct's branches, such as those of a CASE or a UNION. */
    public static RelDataType common(String construct, List<RelDataType> types) {
        RelDataType common = UNKNOWN;
        for (RelDataType type : types) {
            RelDataType next = meet(common, nullable(type), false);
            if (next == null) {
                throw new SluiceException(
                        ErrorCode.TYPE_MISMATCH,
                        construct + " cannot mix " + name(common) + " with " + name(type) + ". Add a CAST.");
            }
            common = next;
        }
        return common.equals(UNKNOWN) ? TEXT : common;
    }

    /** The type in which two values are compared, or null if they cannot be. */
    public static @Nullable RelDataType forComparison(RelDataType left, RelDataType right) {
        RelDataType common = meet(nullable(left), nullable(right), true);
        return UNKNOWN.equals(common) ? TEXT : common;
    }

    private static @Nullable RelDataType meet(RelDataType left, RelDataType right, boolean compared) {
        if (left.equals(right)) {
            return left;
        }
        TypeKind low = TypeKind.of(left);
        TypeKind high = TypeKind.of(right);
        if (low.compareTo(high) > 0) {
            return meet(right, left, compared);
        }
        if (low == TypeKind.UNKNOWN) {
            return compared && high == TypeKind.DECIMAL ? DECIMAL : compared && high == TypeKind.JSON ? TEXT : right;
        }
        if (left instanceof DomainType || right instanceof DomainType) {
            // A plain number among OIDs is one too.
            return low != high && low.isInteger() && high.isInteger()
                    ? right
                    : meet(baseOf(left), baseOf(right), compared);
        }
        if (low.isExact() && high == TypeKind.DECIMAL) {
            int scale = Math.max(left.getScale(), right.getScale());
            int whole = Math.max(wholeDigits(left), wholeDigits(right));
            return toCalcite(DataType.decimal(whole + scale, scale));
        }
        // An exact number meets a REAL as one, so that a REAL which prints as 0.15 equals the literal 0.15.
        if ((low.isNumber() && high.isNumber()) || (low.isDated() && high.isDated())) {
            return right;
        }
        if (high == TypeKind.TEXT) {
            // Not an exact number's own type, to which '1.4' would be rounded and then equal 1.
            return !compared ? TEXT : low.isExact() ? DECIMAL : left;
        }
        if (low == TypeKind.TEXT && !high.isComposite()) {
            return high == TypeKind.JSON ? TEXT : right;
        }
        if ((low == TypeKind.JSON && high == TypeKind.JSONB) || (low == TypeKind.TIME && high == TypeKind.INTERVAL)) {
            return right;
        }
        return low == high && low.isComposite() ? meetParts(left, right, compared) : null;
    }

    private static @Nullable RelDataType meetParts(RelDataType left, RelDataType right, boolean compared) {
        if (!left.isStruct()) {
            RelDataType element = meet(elementOf(left), elementOf(right), compared);
            return element == null ? null : arrayOf(element);
        }
        if (left.getFieldCount() != right.getFieldCount()) {
            return null;
        }
        List<RelDataType> fields = new ArrayList<>();
        for (RelDataTypeField field : left.getFieldList()) {
            RelDataType common = meet(
                    field.getType(), right.getFieldList().get(field.getIndex()).getType(), compared);
            if (common == null) {
                return null;
            }
            fields.add(common);
        }
        return rowOf(left.getFieldNames(), fields);
    }

    /** Whether a cast keeps every value apart and in order, so that a test after it can be made before it instead. */
    public static boolean isWidening(RelDataType from, RelDataType to) {
        TypeKind source = TypeKind.of(from);
        TypeKind target = TypeKind.of(to);
        if (source.isExact() && target.isExact()) {
            return wholeDigits(to) >= wholeDigits(from)
                    && to.getScale() >= from.getScale()
                    && (target == TypeKind.DECIMAL || source != TypeKind.DECIMAL);
        }
        return switch (target) {
            case DOUBLE -> source == TypeKind.SMALLINT || source == TypeKind.INTEGER || source.isFloatingPoint();
            case TIMESTAMP, INSTANT -> source.isDated();
            case TEXT -> source.isString();
            default -> source == target && !target.isComposite();
        };
    }
}
