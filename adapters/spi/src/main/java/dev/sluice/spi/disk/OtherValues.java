package dev.sluice.spi.disk;

import org.jspecify.annotations.Nullable;

/** Takes apart, and puts together again, the values of classes that {@link RowPacker} does not know. */
public interface OtherValues {
    /** For rows that hold only what {@link dev.sluice.spi.DataType} describes. */
    OtherValues NONE = new OtherValues() {
        @Override
        public @Nullable Object[] parts(Object value) {
            throw new IllegalArgumentException(value.getClass() + " is no column's class");
        }

        @Override
        public Object whole(@Nullable Object[] parts) {
            throw new IllegalStateException("No other value was written");
        }
    };

    @Nullable
    Object[] parts(Object value);

    Object whole(@Nullable Object[] parts);
}
