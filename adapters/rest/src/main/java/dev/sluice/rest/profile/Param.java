package dev.sluice.rest.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;

/**
 * A value in a request. Unless it is constant, it is also a column of this name.
 *
 * @param fallback the profile's {@code default}
 * @param example a value with which to sample and test the endpoint
 * @param zone the one in which the API reads a time whose format has none
 */
public record Param(
        String name,
        RequestSlot slot,
        boolean required,
        Optional<DataType> type,
        Optional<JsonNode> constant,
        Optional<JsonNode> fallback,
        Optional<JsonNode> example,
        Optional<Tie> tie,
        Optional<TimeFormat> format,
        Optional<ZoneId> zone) {
    /**
     * The API's promise to return every row whose column compares so with the parameter.
     *
     * @param margin by how much a bound on a time is widened before it is sent
     */
    public record Tie(String column, Filter.Operator operator, Duration margin) {}

    public static Param constant(RequestSlot slot, JsonNode value) {
        return new Param(
                slot.name(),
                slot,
                false,
                Optional.empty(),
                Optional.of(value),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** A parameter whose value, if there is one, is its example when it is required and otherwise its default. */
    public static Param variable(
            String name, RequestSlot slot, boolean required, DataType type, Optional<JsonNode> value) {
        return new Param(
                name,
                slot,
                required,
                Optional.of(type),
                Optional.empty(),
                required ? Optional.empty() : value,
                required ? value : Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** Whether the endpoint cannot be called until a query gives this a value. */
    public boolean needsValue() {
        return required && constant.isEmpty() && fallback.isEmpty();
    }

    /** The type as written, else as the default or the format implies, else the one given. */
    public DataType columnType(DataType otherwise) {
        if (type.isPresent() || tie.isPresent()) {
            return type.orElse(otherwise);
        }
        return format.isPresent()
                ? DataType.INSTANT
                : fallback.map(Param::typeOf).orElse(otherwise);
    }

    /** The type of a value in a profile. */
    public static DataType typeOf(JsonNode value) {
        if (value.isNumber()) {
            return value.isIntegralNumber() && value.canConvertToLong() ? DataType.BIGINT : DataType.ANY_DECIMAL;
        }
        return value.isBoolean() ? DataType.BOOLEAN : value.isContainerNode() ? DataType.JSON : DataType.VARCHAR;
    }

    public Param tied(Tie other, Optional<TimeFormat> written) {
        return new Param(name, slot, required, type, constant, fallback, example, Optional.of(other), written, zone);
    }

    public Param named(String other) {
        return new Param(other, slot, required, type, constant, fallback, example, tie, format, zone);
    }
}
