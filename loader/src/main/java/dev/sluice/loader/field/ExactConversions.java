package dev.sluice.loader.field;

import dev.sluice.database.PrintedValues;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.math.BigDecimal;

/** Converts a value to the type that the {@code types} option gives. Unlike CAST, it never rounds or cuts. */
final class ExactConversions {
    private ExactConversions() {}

    /** A value that is already of the right kind keeps its size, which {@link LoadField} checks. */
    static Object convert(Object value, DataType from, DataType to) {
        if (from.kind() == to.kind()) {
            return value;
        }
        String text = Values.toText(value);
        if (to.kind().isText()) {
            return to.kind() == Kind.JSON ? JsonChecks.checked(text) : text;
        }
        Object converted = PrintedValues.parse(text.strip(), to);
        if (converted instanceof Number number
                && to.kind().isFloatingPoint()
                && Double.isFinite(number.doubleValue())) {
            BigDecimal exact = (BigDecimal) PrintedValues.parse(text.strip(), DataType.ANY_DECIMAL);
            if (new BigDecimal(number.toString()).compareTo(exact) != 0) {
                throw new SluiceException(ErrorCode.OUT_OF_RANGE, text + " has more digits than " + to + " keeps.");
            }
        }
        return converted;
    }
}
