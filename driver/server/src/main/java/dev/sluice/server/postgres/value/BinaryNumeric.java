package dev.sluice.server.postgres.value;

import dev.sluice.server.postgres.message.MessageBody;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Set;

/**
 * In the binary format, a decimal is groups of four digits, counted from the point, without the groups of zeros at either
 * end. Before them come their number, the power of 10,000 of the first, the sign and the scale.
 */
final class BinaryNumeric {
    private static final int NEGATIVE = 0x4000;
    private static final int MAX_SCALE = 0x3FFF;
    private static final int BASE = 10_000;

    /** As many digits as a query may make. */
    private static final int MAX_GROUPS = 2_500;

    private BinaryNumeric() {}

    static void write(BigDecimal value, MessageBuffer out) {
        String text = value.toPlainString();
        int scale = Math.max(value.scale(), 0);
        int point = scale == 0 ? text.length() : text.length() - scale - 1;
        int high = (point - 1) / 4;
        int low = -((scale + 3) / 4);
        while (high >= low && group(text, point, high) == 0) {
            high--;
        }
        while (low < high && group(text, point, low) == 0) {
            low++;
        }
        if (scale > MAX_SCALE || high > Short.MAX_VALUE) {
            throw tooLong();
        }
        out.int16(high - low + 1).int16(high < low ? 0 : high);
        out.int16(value.signum() < 0 ? NEGATIVE : 0).int16(scale);
        for (int power = high; power >= low; power--) {
            out.int16(group(text, point, power));
        }
    }

    private static int group(String text, int point, int power) {
        int first = point - 4 * (power + 1) + (power < 0 ? 1 : 0);
        int group = 0;
        for (int i = first; i < first + 4; i++) {
            group = group * 10 + (i < 0 || i >= text.length() || text.charAt(i) == '-' ? 0 : text.charAt(i) - '0');
        }
        return group;
    }

    static BigDecimal read(MessageBody in) {
        int groups = Short.toUnsignedInt(in.int16());
        int weight = in.int16();
        int sign = Short.toUnsignedInt(in.int16());
        int scale = in.int16();
        if (Set.of(0xC000, 0xD000, 0xF000).contains(sign)) {
            throw PgState.FEATURE_NOT_SUPPORTED.error("Sluice's decimals have no NaN and no infinity.");
        }
        if ((sign != 0 && sign != NEGATIVE) || scale < 0) {
            throw PgBinaryInput.malformed();
        }
        if (groups > MAX_GROUPS || Math.abs(weight) > MAX_GROUPS || scale > 4 * MAX_GROUPS) {
            throw tooLong();
        }
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < groups; i++) {
            int group = in.int16();
            if (group < 0 || group >= BASE) {
                throw PgBinaryInput.malformed();
            }
            digits = digits.multiply(BigInteger.valueOf(BASE)).add(BigInteger.valueOf(group));
        }
        return new BigDecimal(sign == 0 ? digits : digits.negate(), 4 * (groups - 1 - weight))
                .setScale(scale, RoundingMode.DOWN);
    }

    private static PgError tooLong() {
        return PgState.NUMERIC_VALUE_OUT_OF_RANGE.error("A decimal has too many digits.");
    }
}
