package dev.sluice.odata.model;

import dev.sluice.odata.model.Csdl.TypeRef;
import dev.sluice.spi.DataType;
import java.util.Arrays;
import java.util.List;

/** The types of value that differ in how they are decoded or written in a URL. */
public enum EdmType {
    BOOLEAN(DataType.BOOLEAN, "Boolean"),
    BYTE(DataType.SMALLINT, "Byte"),
    SBYTE(DataType.SMALLINT, "SByte"),
    INT16(DataType.SMALLINT, "Int16"),
    INT32(DataType.INTEGER, "Int32"),
    INT64(DataType.BIGINT, "Int64"),
    DECIMAL(DataType.ANY_DECIMAL, "Decimal"),
    SINGLE(DataType.REAL, "Single", "Float"),
    DOUBLE(DataType.DOUBLE, "Double"),
    STRING(DataType.VARCHAR, "String"),
    GUID(DataType.varchar(36), "Guid"),
    ENUM(DataType.VARCHAR),
    DURATION(DataType.VARCHAR, "Duration"),
    BINARY(DataType.BINARY, "Binary"),
    DATE(DataType.DATE, "Date"),
    /** Edm.TimeOfDay, and Edm.Time before version 4. */
    TIME(DataType.TIME, "Time", "TimeOfDay"),
    DATE_TIME(DataType.TIMESTAMP, "DateTime"),
    DATE_TIME_OFFSET(DataType.INSTANT, "DateTimeOffset"),
    COLLECTION(DataType.JSON),
    /** Anything else: a shape on a map, an object that is not flattened, a type that is not declared. */
    ANY(DataType.JSON);

    @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
    private final DataType dataType;

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<String> names;

    EdmType(DataType dataType, String... names) {
        this.names = List.of(names);
        this.dataType = dataType;
    }

    /** The primitive type of this name, with or without its {@code Edm.}; else {@link #ANY}. */
    public static EdmType named(String name) {
        String bare = name.startsWith("Edm.") ? name.substring("Edm.".length()) : name;
        return Arrays.stream(values())
                .filter(type -> type.names.contains(bare))
                .findFirst()
                .orElse(ANY);
    }

    public DataType dataType() {
        return dataType;
    }

    /** A decimal with no Scale has fractions in practice, though the standard says that it has none. */
    DataType dataType(TypeRef facets) {
        if (this == DECIMAL && facets.scale() >= 0 && facets.precision() >= Math.max(1, facets.scale())) {
            return DataType.decimal(facets.precision(), facets.scale());
        }
        return (this == STRING || this == BINARY) && facets.maxLength() > 0
                ? new DataType(dataType.kind(), facets.maxLength(), DataType.UNSPECIFIED)
                : dataType;
    }
}
