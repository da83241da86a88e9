package dev.sluice.server.postgres.value;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.sluice.jdbc.pgdialect.PgObjectName;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.type.Interval;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.spi.text.Names;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's binary format. */
final class PgBinaryOutput {
    static final int JSONB_VERSION = 1;

    private PgBinaryOutput() {}

    static ValueWriter of(PgValueType type) {
        return type.array() ? array(type.base(), 1) : of(type.base());
    }

    private static ValueWriter of(PgType type) {
        return switch (type) {
            case BOOL -> (value, out) -> out.int8((Boolean) value ? 1 : 0);
            case INT2 -> (value, out) -> out.int16(((Number) value).intValue());
            case INT4, OID, XID -> (value, out) -> out.int32(((Number) value).intValue());
            case INT8 -> (value, out) -> out.int64(((Number) value).longValue());
            case NUMERIC -> (value, out) -> BinaryNumeric.write((BigDecimal) value, out);
            case FLOAT4 -> (value, out) -> out.int32(Float.floatToIntBits((Float) value));
            case FLOAT8 -> (value, out) -> out.int64(Double.doubleToLongBits((Double) value));
            case BYTEA -> (value, out) -> out.bytes((byte[]) value);
            case TEXT, VARCHAR, BPCHAR, NAME, JSON, NODE_TREE, VOID -> (value, out) -> out.text((String) value);
            case CHAR -> (value, out) -> out.int8(value.equals("") ? 0 : ((String) value).charAt(0));
            case UUID -> (value, out) -> out.bytes(HexFormat.of().parseHex(((String) value).replace("-", "")));
            case BIT -> (value, out) -> bits((String) value, out);
            case JSONB ->
                (value, out) ->
                        out.int8(JSONB_VERSION).text(PgValueType.of(type).text(value, ZoneOffset.UTC));
            case DATE -> (value, out) -> out.int32(BinaryTimes.days((LocalDate) value));
            case TIME -> (value, out) -> out.int64(((LocalTime) value).toNanoOfDay() / 1_000);
            case TIMESTAMP -> (value, out) -> timestamp((LocalDateTime) value, out);
            case TIMESTAMPTZ -> (value, out) -> instant((Instant) value, out);
            case INTERVAL -> (value, out) -> interval((Interval) value, out);
            case REGCLASS, REGTYPE, REGPROC, REGNAMESPACE, REGROLE ->
                (value, out) -> out.int32((int) ((PgObjectName) value).oid());
            case INT2VECTOR -> array(PgType.INT2, 0);
            case OIDVECTOR -> array(PgType.OID, 0);
            case RECORD, ACLITEM -> throw noBinaryForm(type);
        };
    }

    static PgError noBinaryForm(PgType type) {
        return PgState.FEATURE_NOT_SUPPORTED.error(
                "The type " + Names.fold(type.name()) + " has no binary form in Sluice. Cast it to text.");
    }

    private static void timestamp(LocalDateTime time, MessageBuffer out) {
        instant(time.toInstant(ZoneOffset.UTC), out);
    }

    private static void instant(Instant instant, MessageBuffer out) {
        out.int64(BinaryTimes.micros(instant.getEpochSecond(), instant.getNano()));
    }

    private static void interval(Interval interval, MessageBuffer out) {
        out.int64(interval.micros()).int32(interval.days()).int32(interval.months());
    }

    private static void bits(String bits, MessageBuffer out) {
        out.int32(bits.length());
        for (String eight :
                bits.isEmpty() ? List.<String>of() : Splitter.fixedLength(8).split(bits)) {
            out.int8(Integer.parseInt(Strings.padEnd(eight, 8, '0'), 2));
        }
    }

    /** The length of each dimension, and then all of the elements in one run. An empty array has no dimensions. */
    private static ValueWriter array(PgType type, int firstIndex) {
        ValueWriter writer = of(type);
        boolean holdsLists = type == PgType.INT2VECTOR || type == PgType.OIDVECTOR;
        return (value, out) -> {
            List<? extends @Nullable Object> elements = (List<?>) value;
            List<Integer> lengths = new ArrayList<>(List.of(elements.size()));
            while (!holdsLists && !elements.isEmpty() && elements.get(0) instanceof List<?> first) {
                lengths.add(first.size());
                elements = flatten(elements, first.size());
            }
            if (elements.isEmpty() && firstIndex == 1) {
                lengths.clear();
            }
            out.int32(lengths.size())
                    .int32(elements.stream().anyMatch(Objects::isNull) ? 1 : 0)
                    .int32(type.oid());
            lengths.forEach(length -> out.int32(length).int32(firstIndex));
            for (Object element : elements) {
                DataRows.field(element, writer, out);
            }
        };
    }

    private static List<@Nullable Object> flatten(List<? extends @Nullable Object> arrays, int length) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object array : arrays) {
            if (!(array instanceof List<?> inner) || inner.size() != length) {
                throw PgState.INVALID_BINARY_REPRESENTATION.error("The arrays inside an array differ in length.");
            }
            elements.addAll(inner);
        }
        return elements;
    }
}
