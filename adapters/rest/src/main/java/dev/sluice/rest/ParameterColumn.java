package dev.sluice.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.WireValues;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.rest.reply.FieldValues;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A variable parameter, joined to the table's columns.
 *
 * @param column the parameter's own column
 * @param echo whether that column shows the value sent; otherwise it is a field of the records
 * @param tied the column whose filters the parameter can carry
 */
record ParameterColumn(Param param, Column column, boolean echo, Optional<Column> tied, Optional<TimeFormat> format) {
    static ParameterColumn of(Param param, Endpoint endpoint) {
        Optional<RecordField> namesake = endpoint.column(param.name());
        Optional<RecordField> tied = param.tie().flatMap(tie -> endpoint.column(tie.column()));
        DataType type = param.columnType(tied.map(RecordField::type).orElse(DataType.VARCHAR));
        Optional<TimeFormat> format = param.format()
                .or(() ->
                        type.kind() == DataType.Kind.DATE ? Optional.of(TimeFormat.of("uuuu-MM-dd")) : Optional.empty())
                .or(() -> tied.or(() -> namesake).flatMap(RecordField::format));
        return new ParameterColumn(
                param,
                namesake.map(RecordField::column).orElse(Column.of(param.name(), type)),
                namesake.isEmpty(),
                tied.map(RecordField::column),
                format);
    }

    /** How the API compares the tied column with this parameter. */
    Filter.Operator operator() {
        return param.tie().orElseThrow().operator();
    }

    /** Whether {@code =} on the parameter's own column gives its value, and is not just one more filter to carry. */
    boolean hasOwnColumn() {
        return !tied.equals(Optional.of(column));
    }

    /** Whether a filter on the tied column changes which rows there are, and so is sent even with pushdown off. */
    boolean tieIsInput() {
        return tied.isPresent() && (param.required() || param.fallback().isPresent());
    }

    /** The columns whose filters must always reach the table. */
    Stream<Column> inputs() {
        return Stream.concat(
                Stream.of(column).filter(own -> hasOwnColumn()), tied.filter(other -> tieIsInput()).stream());
    }

    /** A condition that would give this a value. */
    String exampleCondition() {
        String example = param.example()
                .map(JsonNodes::plain)
                .orElse(column.type().kind().isNumber() ? "1" : "...");
        return column.name() + " " + (hasOwnColumn() ? "=" : operator().symbol()) + " "
                + (column.type().kind().isNumber() ? example : Values.toSql(example));
    }

    JsonNode write(Object value, DataType type) {
        Object local = value instanceof Instant time && lacksZone()
                ? time.plusSeconds(param.zone()
                        .map(zone -> zone.getRules().getOffset(time).getTotalSeconds())
                        .orElse(0))
                : value;
        return WireValues.of(local, type, format);
    }

    /** Whether the tied column holds times of day, and the API is sent them with no zone. */
    boolean lacksZone() {
        DataType.Kind kind = tied.map(other -> other.type().kind()).orElse(DataType.Kind.DATE);
        return kind.isDated()
                && kind != DataType.Kind.DATE
                && format.filter(written -> !written.hasZone()).isPresent();
    }

    /** What the column echoes when the query gives no value. */
    @Nullable
    Object defaultEcho() {
        try {
            return param.fallback()
                    .map(value -> FieldValues.parse(JsonNodes.plain(value), column.type(), format))
                    .orElse(null);
        } catch (SluiceException e) {
            throw e.in("The default of " + param.name()).adding("Correct it, or the parameter's type, in the profile.");
        }
    }
}
