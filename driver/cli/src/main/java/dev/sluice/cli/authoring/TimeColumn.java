package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.WireValues;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.rest.reply.FieldValues;
import dev.sluice.spi.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A column whose values are times.
 *
 * @param epoch the unit, if they are whole numbers
 */
record TimeColumn(RecordField field, Optional<TimeFormat> epoch) {
    private static final Pattern CHANGE = Pattern.compile(
            "(date|time|sys)?(last)?(updated?|modified|modification|changed|edited)(at|on|date|time|datetime|timestamp|ts)?|systemmodstamp|mtime");
    private static final Pattern CREATION = Pattern.compile(".*(creat|insert|added).*");
    private static final long YEAR_2001 = 1_000_000_000L;
    private static final long YEAR_2096 = 4_000_000_000L;

    /** The endpoint's dates and timestamps, and its numbers that could all be times of this century. */
    static List<TimeColumn> of(Endpoint endpoint, List<JsonNode> records) {
        List<TimeColumn> columns = new ArrayList<>();
        for (RecordField field : endpoint.columns()) {
            if (field.type().kind().isDated()) {
                columns.add(new TimeColumn(field, Optional.empty()));
            } else if (field.type().equals(DataType.BIGINT) && !endpoint.key().contains(field.name())) {
                for (TimeFormat.Epoch unit : TimeFormat.Epoch.values()) {
                    if (records.stream()
                            .map(record -> record.at(field.path()))
                            .filter(JsonNode::isNumber)
                            .mapToLong(count -> count.asLong() / (unit == TimeFormat.Epoch.MILLIS ? 1000 : 1))
                            .allMatch(seconds -> seconds > YEAR_2001 && seconds < YEAR_2096)) {
                        columns.add(new TimeColumn(field, Optional.of(unit)));
                    }
                }
            }
        }
        return columns;
    }

    /** The one that is named as the time of a record's last change. One that every record has comes first, then one with a zone. */
    static Optional<TimeColumn> ofChange(List<TimeColumn> columns, List<JsonNode> records) {
        return columns.stream()
                .filter(column -> KeyGuess.isOwn(column.field)
                        && CHANGE.matcher(column.stem()).matches())
                .filter(column -> column.field.type().kind() != DataType.Kind.DATE)
                .min(Comparator.comparing((TimeColumn column) -> !column.isInAll(records))
                        .thenComparing(column -> !column.hasZone()));
    }

    /** The record's value, in UTC if it names no zone. */
    Optional<Instant> in(JsonNode record) {
        return Optional.of(record.at(field.path()))
                .filter(JsonNodes::isSet)
                .map(JsonNode::asText)
                .map(text -> epoch.map(unit -> unit.parse(text))
                        .orElseGet(() -> WireValues.instant(FieldValues.parse(text, field.type(), field.format()))));
    }

    boolean isInAll(List<JsonNode> records) {
        return records.stream().allMatch(record -> in(record).isPresent());
    }

    /** Directus leaves date_updated empty until the first edit. Only a record that has it from its creation shows otherwise. */
    boolean mayStartEmpty(List<TimeColumn> times, List<JsonNode> records) {
        return key().equals("date_updated")
                && times.stream()
                        .filter(TimeColumn::isCreation)
                        .noneMatch(made ->
                                records.stream().anyMatch(record -> in(record).equals(made.in(record))));
    }

    /** The field's name in the API. */
    String key() {
        return JsonNodes.lastKey(field.path());
    }

    boolean hasZone() {
        return epoch.isPresent() || field.type().equals(DataType.INSTANT) || !stem().equals(JsonNodes.word(key()));
    }

    boolean isCreation() {
        return KeyGuess.isOwn(field) && CREATION.matcher(stem()).matches();
    }

    /** Whether the two are one time, as modified and modified_gmt are. */
    boolean isTwinOf(TimeColumn other) {
        return stem().equals(other.stem())
                && field.path().head().equals(other.field.path().head());
    }

    private String stem() {
        return JsonNodes.word(key()).replaceFirst("(gmt|utc)$", "");
    }
}
