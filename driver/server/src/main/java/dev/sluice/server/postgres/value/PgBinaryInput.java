package dev.sluice.server.postgres.value;

import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.type.Interval;
import dev.sluice.server.postgres.message.MessageBody;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a parameter that came in PostgreSQL's binary format. */
public final class PgBinaryInput {
    private static final int MAX_DIMENSIONS = 6;

    private PgBinaryInput() {}

    public static Object read(PgValueType type, MessageBody in) {
        Object value = type.array() ? array(type.base(), in) : read(type.base(), in);
        if (in.remaining() > 0) {
            throw malformed();
        }
        return value;
    }

    private static Object read(PgType type, MessageBody in) {
        return switch (type) {
            case BOOL -> in.int8() != 0;
            case INT2 -> (Object) in.int16();
            case INT4 -> (Object) in.int32();
            case INT8 -> (Object) in.int64();
            case OID, XID, REGCLASS, REGTYPE, REGPROC, REGNAMESPACE, REGROLE -> Integer.toUnsignedLong(in.int32());
            case NUMERIC -> BinaryNumeric.read(in);
            case FLOAT4 -> Float.intBitsToFloat(in.int32());
            case FLOAT8 -> Double.longBitsToDouble(in.int64());
            case BYTEA -> in.rest();
            case TEXT, VARCHAR, BPCHAR, NAME, JSON, NODE_TREE, VOID -> in.restAsText();
            case CHAR -> Character.toString(Byte.toUnsignedInt(in.int8())).replace("\0", "");
            case UUID -> new UUID(in.int64(), in.int64()).toString();
            case JSONB -> jsonb(in);
            case DATE -> BinaryTimes.date(in.int32());
            case TIME -> BinaryTimes.time(in.int64());
            case TIMESTAMP -> LocalDateTime.ofInstant(BinaryTimes.instant(in.int64()), ZoneOffset.UTC);
            case TIMESTAMPTZ -> BinaryTimes.instant(in.int64());
            case INTERVAL -> interval(in);
            case INT2VECTOR -> array(PgType.INT2, in);
            case OIDVECTOR -> array(PgType.OID, in);
            case BIT, RECORD, ACLITEM -> throw PgBinaryOutput.noBinaryForm(type);
        };
    }

    private static String jsonb(MessageBody in) {
        if (in.int8() != PgBinaryOutput.JSONB_VERSION) {
            throw malformed();
        }
        return in.restAsText();
    }

    private static Interval interval(MessageBody in) {
        long micros = in.int64();
        int days = in.int32();
        return new Interval(in.int32(), days, micros);
    }

    private static List<?> array(PgType type, MessageBody in) {
        int dimensions = in.int32();
        in.int32();
        if (in.int32() != type.oid()) {
            throw PgState.DATATYPE_MISMATCH.error("A binary array's elements are not of the parameter's type.");
        }
        if (dimensions < 0 || dimensions > MAX_DIMENSIONS) {
            throw malformed();
        }
        List<Integer> lengths = new ArrayList<>();
        for (int i = 0; i < dimensions; i++) {
            lengths.add(in.int32());
            // Sluice's arrays start at 1, whatever the first index is said to be.
            in.int32();
        }
        if (lengths.stream().anyMatch(length -> length < 0)) {
            throw malformed();
        }
        return lengths.isEmpty() || lengths.contains(0) ? List.of() : elements(type, lengths, in);
    }

    private static List<?> elements(PgType type, List<Integer> lengths, MessageBody in) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < lengths.get(0); i++) {
            if (lengths.size() > 1) {
                elements.add(elements(type, lengths.subList(1, lengths.size()), in));
            } else {
                MessageBody element = in.value();
                elements.add(element == null ? null : read(PgValueType.of(type), element));
            }
        }
        return elements;
    }

    static PgError malformed() {
        return PgState.INVALID_BINARY_REPRESENTATION.error("A parameter is not in the binary format of its type.");
    }
}
