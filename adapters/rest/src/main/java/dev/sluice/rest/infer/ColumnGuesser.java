package dev.sluice.rest.infer;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.rest.reply.MicrosoftDate;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.text.TextValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes records one at a time, and proposes columns that hold them all. */
public final class ColumnGuesser {
    /** The column that holds the whole record, so that what the sample lacked is still within reach. */
    public static final RecordField RECORD =
            RecordField.of(Execution.Load.RECORD_COLUMN, JsonNodes.ROOT, DataType.JSON);

    /** The most keys in a column's name. An object below that is JSON. */
    private static final int MAX_DEPTH = 4;

    private static final Pattern TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(Z|[+-]\\d\\d:?\\d\\d)?)?");
    private static final int MAX_COLUMNS = 1500;
    private static final List<String> NAME_KEYS = List.of("fieldName", "name", "id", "label", "title");

    private final SeenValues records = new SeenValues();
    private final RowShape shape;
    private int width;
    private boolean positional = true;

    public ColumnGuesser(RowShape shape) {
        this.shape = shape;
    }

    /** Returns whether the record has anything that no earlier one had, so that the columns may have changed. */
    public boolean add(JsonNode record) {
        if (record.isArray() && record.size() <= SeenValues.MAX_MEMBERS) {
            boolean changed = record.size() > width;
            width = Math.max(width, record.size());
            for (int i = 0; i < record.size(); i++) {
                changed |= records.member(Integer.toString(i)).add(record.get(i));
            }
            return changed;
        }
        positional &= record.isNull();
        return records.add(record);
    }

    /** The columns. Positional ones are named after a list in the envelope that describes as many. */
    public List<RecordField> columns(JsonNode envelope) {
        List<RecordField> columns = flattened();
        if (!positional || width == 0) {
            return columns;
        }
        List<String> names = describedNames(envelope).orElse(List.of());
        return unique(columns.stream()
                .map(field -> field.path().matches() ? field : namedByPosition(field, names))
                .toList());
    }

    /** Only a full date is anything but text, so "01581" and "2016" stay as they are. */
    public static DataType typeOfText(String written) {
        String text = written.startsWith("/") ? MicrosoftDate.toIso(written) : written;
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return DataType.VARCHAR;
        }
        DataType type =
                time.group(1) == null ? DataType.DATE : time.group(2) == null ? DataType.TIMESTAMP : DataType.INSTANT;
        try {
            TextValues.parse(text, type);
            return type;
        } catch (SluiceException notATime) {
            return DataType.VARCHAR;
        }
    }

    private List<RecordField> flattened() {
        if (records.members.size() > SeenValues.MAX_MEMBERS) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The records have over " + SeenValues.MAX_MEMBERS
                            + " different fields. If their keys are data, give the"
                            + " endpoint shape: map. Otherwise write its columns in the profile.");
        }
        if (!records.isOnlyObjects()) {
            boolean unseen = records.scalars.isEmpty() && !records.object && records.elements == null;
            return List.of(unseen ? RECORD : RecordField.of("value", JsonNodes.ROOT, records.type()));
        }
        List<RecordField> columns = List.of();
        for (int depth = MAX_DEPTH + (shape == RowShape.MAP ? 1 : 0);
                columns.isEmpty() || columns.size() > MAX_COLUMNS;
                depth--) {
            columns = Stream.concat(members(records, JsonNodes.ROOT, "", depth, true), Stream.of(RECORD))
                    .map(field ->
                            shape == RowShape.MAP ? field.named(field.name().replaceFirst("^value_", "")) : field)
                    .toList();
        }
        return unique(columns);
    }

    private static Stream<RecordField> members(
            SeenValues object, JsonPointer at, String prefix, int depth, boolean withViews) {
        boolean measures = !at.matches() && isTableOfMeasures(object);
        List<RecordField> fields = new ArrayList<>();
        object.members.forEach((key, seen) -> {
            JsonPointer path = at.appendProperty(key);
            String name = prefix + (key.isBlank() ? "_" : key);
            if (seen.isOnlyObjects()
                    && depth > 1
                    && !seen.members.isEmpty()
                    && seen.members.size() <= SeenValues.MAX_MEMBERS) {
                members(seen, path, name + "_", depth - 1, withViews).forEach(fields::add);
            } else if (measures && seen.type().equals(DataType.BIGINT)) {
                fields.add(RecordField.of(name, path, DataType.DOUBLE));
            } else {
                RecordField field = RecordField.of(name, path, seen.type());
                fields.add(withViews && seen.elements != null ? field.withChildren(view(seen.elements)) : field);
            }
        });
        return fields.stream();
    }

    /** Whether an object is mostly fractions, as exchange rates are. One that is whole today may have a fraction tomorrow. */
    private static boolean isTableOfMeasures(SeenValues object) {
        List<DataType> types =
                object.members.values().stream().map(SeenValues::type).toList();
        return types.size() > 3
                && types.stream().allMatch(type -> type.kind().isNumber())
                && types.stream().filter(DataType.BIGINT::equals).count() * 2 < types.size()
                && object.members.values().stream().noneMatch(seen -> seen.longInteger);
    }

    private static List<RecordField> view(SeenValues elements) {
        return elements.isOnlyObjects()
                        && !elements.members.isEmpty()
                        && elements.members.size() <= SeenValues.MAX_MEMBERS
                ? unique(members(elements, JsonNodes.ROOT, "", MAX_DEPTH - 1, false)
                        .toList())
                : List.of(RecordField.of("value", JsonNodes.ROOT, elements.type()));
    }

    private static RecordField namedByPosition(RecordField field, List<String> names) {
        int position = field.path().getMatchingIndex();
        String name = position < names.size() ? names.get(position) : "column_" + (position + 1);
        return field.named(
                name + field.name().substring(Integer.toString(position).length()));
    }

    private Optional<List<String>> describedNames(JsonNode node) {
        if (node.isArray() && node.size() == width) {
            List<String> names = node.valueStream()
                    .map(ColumnGuesser::nameIn)
                    .filter(name -> !name.isBlank())
                    .toList();
            if (names.size() == width) {
                return Optional.of(names);
            }
        }
        return node.propertyStream()
                .flatMap(field -> describedNames(field.getValue())
                        .filter(names -> field.getValue().isObject()
                                || JsonNodes.word(field.getKey()).matches(".*(col|field|header|name|schema).*"))
                        .stream())
                .findFirst();
    }

    private static String nameIn(JsonNode descriptor) {
        return Stream.concat(Stream.of(descriptor), NAME_KEYS.stream().map(descriptor::path))
                .map(JsonNode::textValue)
                .filter(Objects::nonNull)
                .map(name -> name.replaceFirst("^:", ""))
                .findFirst()
                .orElse("");
    }

    private static List<RecordField> unique(List<RecordField> fields) {
        List<String> names = Names.unique(fields.stream().map(RecordField::name).toList());
        return IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).named(names.get(i)))
                .toList();
    }
}
