package dev.sluice.planner.eval;

import dev.sluice.planner.type.Interval;
import dev.sluice.spi.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The order and the equality of values and rows. Unless a query says otherwise, NULL sorts as the highest value. */
public final class Ordering {
    private Ordering() {}

    public static Comparator<@Nullable Object[]> of(List<RelFieldCollation> keys, RelDataType rowType) {
        return (left, right) -> {
            for (RelFieldCollation key : keys) {
                int order = compare(left[key.getFieldIndex()], right[key.getFieldIndex()], key);
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        };
    }

    public static int compare(@Nullable Object left, @Nullable Object right, RelFieldCollation key) {
        if (left == null || right == null) {
            int order = Boolean.compare(left == null, right == null);
            return nullsFirst(key) ? -order : order;
        }
        return key.direction.isDescending() ? compare(right, left) : compare(left, right);
    }

    /** Compares two values of one type. Arrays and rows go part by part. */
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (left instanceof String || left instanceof Number || !(left instanceof List<?> parts)) {
            return Values.compare(left, right);
        }
        List<?> others = (List<?>) right;
        for (int i = 0; i < parts.size() && i < others.size(); i++) {
            int order = compare(parts.get(i), others.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(parts.size(), others.size());
    }

    /** IS NOT DISTINCT FROM. */
    public static boolean same(@Nullable Object left, @Nullable Object right) {
        return compare(left, right) == 0;
    }

    public static boolean nullsFirst(RelFieldCollation key) {
        return key.nullDirection == NullDirection.UNSPECIFIED
                ? key.direction.isDescending()
                : key.nullDirection == NullDirection.FIRST;
    }

    /** A stand-in for some values in a hash table, in which NULL equals NULL. */
    public static Object key(@Nullable Object[] values) {
        return values.length == 1 && values[0] != null && !(values[0] instanceof List<?>)
                ? keyOf(values[0])
                : keys(values);
    }

    /** A stand-in for one value: two are equal exactly when the values compare as equal. */
    public static Object keyOf(Object value) {
        if (value instanceof Interval interval) {
            return interval.span();
        }
        return value instanceof List<?> parts ? keys(parts.toArray()) : Values.key(value);
    }

    private static Object keys(@Nullable Object[] values) {
        @Nullable Object[] keys = new @Nullable Object[values.length];
        for (int i = 0; i < keys.length; i++) {
            Object value = values[i];
            keys[i] = value == null ? null : keyOf(value);
        }
        return new CompositeKey(keys);
    }

    /** A well-spread hash of some values, which is the same for those that compare as equal. */
    public static int hash(@Nullable Object[] values, int from, int to) {
        long hash = 0;
        for (int i = from; i < to; i++) {
            Object value = values[i];
            hash = mix(hash, value == null ? null : keyOf(value));
        }
        return (int) hash;
    }

    public static int hash(@Nullable Object[] values) {
        return hash(values, 0, values.length);
    }

    /** Compares some fields of two rows, each as {@link #compare(Object, Object)} does. */
    public static int compareFields(@Nullable Object[] left, @Nullable Object[] right, int from, int to) {
        int order = 0;
        for (int i = from; order == 0 && i < to; i++) {
            order = compare(left[i], right[i]);
        }
        return order;
    }

    private static long mix(long hash, @Nullable Object key) {
        long mixed = (hash + 1 + (key instanceof Long number ? number : Objects.hashCode(key))) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 32);
    }

    /** Not a list, whose hash gives pairs of small numbers so few values that a table of them is searched row by row. */
    private static final class CompositeKey {
        private final @Nullable Object[] keys;

        CompositeKey(@Nullable Object[] keys) {
            this.keys = keys;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof CompositeKey key && Arrays.equals(keys, key.keys);
        }

        @Override
        public int hashCode() {
            long hash = 0;
            for (Object key : keys) {
                hash = mix(hash, key);
            }
            return (int) hash;
        }
    }
}
