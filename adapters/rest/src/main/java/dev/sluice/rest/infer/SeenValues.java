package dev.sluice.rest.infer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.reply.FieldValues;
import dev.sluice.spi.DataType;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A summary of every value seen at one place in the records. */
final class SeenValues {
    private static final Set<DataType> NUMBERS = Set.of(DataType.BIGINT, DataType.DOUBLE, DataType.ANY_DECIMAL);
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    /** An object with more keys than this is keyed by data, and is not flattened. */
    static final int MAX_MEMBERS = 1000;

    final Map<String, SeenValues> members = new LinkedHashMap<>();
    final Set<DataType> scalars = new LinkedHashSet<>();
    boolean object;

    /** Null unless an array was seen. */
    @Nullable
    SeenValues elements;

    boolean longInteger;

    /** Returns whether the value has anything that no earlier one had. */
    boolean add(JsonNode value) {
        boolean changed;
        if (value.isObject()) {
            int known = members.size();
            changed = !object;
            object = true;
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                changed |=
                        members.size() <= MAX_MEMBERS && member(field.getKey()).add(field.getValue());
            }
            return changed || members.size() > known;
        }
        if (value.isArray()) {
            changed = elements == null;
            SeenValues seen = elements();
            for (JsonNode element : value) {
                changed |= seen.add(element);
            }
            return changed;
        }
        boolean wasLong = longInteger;
        return !value.isNull() && (scalars.add(typeOf(value)) || longInteger != wasLong);
    }

    /** Notes that this is an object with that key. */
    SeenValues member(String key) {
        object = true;
        return members.computeIfAbsent(key, unseen -> new SeenValues());
    }

    /** Notes that this is an array. */
    private SeenValues elements() {
        if (elements == null) {
            elements = new SeenValues();
        }
        return elements;
    }

    boolean isOnlyObjects() {
        return object && elements == null && scalars.isEmpty();
    }

    /** The narrowest of the wide types that holds every value. With nothing to go by it is VARCHAR, which holds any. */
    DataType type() {
        if (object || elements != null) {
            return DataType.JSON;
        }
        if (scalars.size() == 1) {
            return scalars.iterator().next();
        }
        if (!scalars.isEmpty() && NUMBERS.containsAll(scalars)) {
            return longInteger || scalars.contains(DataType.ANY_DECIMAL) ? DataType.ANY_DECIMAL : DataType.DOUBLE;
        }
        return DataType.VARCHAR;
    }

    private DataType typeOf(JsonNode value) {
        if (value.isIntegralNumber()) {
            longInteger |= Math.abs(value.doubleValue()) >= EXACT_IN_DOUBLE;
            return value.canConvertToLong() ? DataType.BIGINT : DataType.ANY_DECIMAL;
        }
        if (value.isNumber()) {
            return FieldValues.holds(value.doubleValue(), value.asText()) ? DataType.DOUBLE : DataType.ANY_DECIMAL;
        }
        if (value.isBoolean()) {
            return DataType.BOOLEAN;
        }
        return scalars.contains(DataType.VARCHAR) ? DataType.VARCHAR : ColumnGuesser.typeOfText(value.asText());
    }
}
