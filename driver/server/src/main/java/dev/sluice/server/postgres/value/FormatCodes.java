package dev.sluice.server.postgres.value;

import dev.sluice.server.postgres.message.MessageBody;
import dev.sluice.server.postgres.message.PgState;
import java.util.List;

/** Which of a statement's parameters or columns are binary. No code means text for all, and one code stands for all. */
public record FormatCodes(List<Short> codes) {
    public static final FormatCodes TEXT = new FormatCodes(List.of());
    public static final FormatCodes BINARY = new FormatCodes(List.of((short) 1));

    public static FormatCodes read(MessageBody in) {
        List<Short> codes = in.list(MessageBody::int16);
        if (codes.stream().anyMatch(code -> code != 0 && code != 1)) {
            throw PgState.INVALID_PARAMETER_VALUE.error("A format is 0 for text or 1 for binary.");
        }
        return new FormatCodes(codes);
    }

    public void checkCount(int values) {
        if (codes.size() > 1 && codes.size() != values) {
            throw PgState.PROTOCOL_VIOLATION.error("Bind has " + codes.size() + " formats for " + values + " values.");
        }
    }

    public boolean isBinary(int index) {
        return !codes.isEmpty() && codes.get(codes.size() == 1 ? 0 : index) == 1;
    }
}
