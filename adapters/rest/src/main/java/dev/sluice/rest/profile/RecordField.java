package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.List;
import java.util.Optional;

/**
 * A column that is read from the record.
 *
 * @param format how the API writes a date or time, if not in ISO 8601
 * @param children for an array, the columns of its view, which point into each element
 */
public record RecordField(
        String name, JsonPointer path, DataType type, Optional<TimeFormat> format, List<RecordField> children) {
    public static RecordField of(String name, JsonPointer path, DataType type) {
        return new RecordField(name, path, type, Optional.empty(), List.of());
    }

    public Column column() {
        return Column.of(name, type);
    }

    public RecordField named(String other) {
        return new RecordField(other, path, type, format, children);
    }

    public RecordField withChildren(List<RecordField> others) {
        return new RecordField(name, path, type, format, others);
    }
}
