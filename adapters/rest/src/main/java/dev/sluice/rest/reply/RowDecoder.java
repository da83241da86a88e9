package dev.sluice.rest.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.sluice.http.Json;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decodes a record straight from the parser into a row, skipping what no wanted column points at. Thread-safe. */
public final class RowDecoder {
    /** The type is the field's, kept at hand because every value needs it. */
    private record TargetColumn(RecordField field, DataType type, int position) {}

    /** A place in the record, in the tree of the wanted columns' paths. */
    private static final class RecordPlace {
        final Map<String, RecordPlace> members = new HashMap<>();
        final List<TargetColumn> targets = new ArrayList<>();
        /** A column further down, which a scalar here would silently make NULL; null if some column shows the scalar. */
        @Nullable
        RecordField hidden;

        boolean positional;

        /** The column that takes this place's value, if no other wants it or any part of it. */
        @Nullable
        TargetColumn only;

        /** This place's name in its parent. */
        final SerializableString name;

        /** The member that is likely to come first here, and the one likely to follow this in its parent. */
        @Nullable
        RecordPlace first;

        @Nullable
        RecordPlace following;

        private @Nullable RecordPlace last;

        final String path;

        RecordPlace(String name, String path) {
            this.path = path;
            this.name = new SerializedString(name);
        }

        /** Members are expected in the order in which they are added, which is that of the columns. */
        RecordPlace member(String key) {
            RecordPlace member = members.get(key);
            if (member == null) {
                member = new RecordPlace(key, path + "/" + key);
                members.put(key.intern(), member);
                if (UTF_8.newEncoder().canEncode(key)) {
                    if (last == null) {
                        first = member;
                    } else {
                        last.following = member;
                    }
                    last = member;
                }
            }
            return member;
        }
    }

    private final RecordPlace root = new RecordPlace("", "");
    private final boolean inferred;
    private final @Nullable Consumer<String> onOtherField;

    /**
     * Makes a decoder for some of the fields.
     *
     * @param layout the columns of a row. Those that are not among the fields are left as they are.
     * @param inferred whether their types are guesses, so that text such as 01581 must not be made a number
     * @param onOtherField takes the path of each value that no column in the layout takes
     */
    public RowDecoder(
            List<RecordField> fields, List<Column> layout, boolean inferred, @Nullable Consumer<String> onOtherField) {
        this.inferred = inferred;
        this.onOtherField = onOtherField;
        Map<Column, RecordField> byColumn = new HashMap<>();
        Map<JsonPointer, RecordField> byPath = new HashMap<>();
        for (RecordField field : fields) {
            byColumn.put(field.column(), field);
            byPath.put(field.path(), field);
        }
        byPath.remove(JsonNodes.ROOT);
        for (int position = 0; position < layout.size(); position++) {
            RecordField field = byColumn.get(layout.get(position));
            if (field != null) {
                add(new TargetColumn(field, field.type(), position), byPath);
            }
        }
    }

    private void add(TargetColumn target, Map<JsonPointer, RecordField> shown) {
        RecordPlace place = root;
        JsonPointer path = JsonNodes.ROOT;
        for (JsonPointer rest = target.field().path(); !rest.matches(); rest = rest.tail()) {
            place.hidden = shown.containsKey(path) ? null : target.field();
            place.only = null;
            place.positional |= rest.mayMatchElement();
            path = path.appendProperty(rest.getMatchingProperty());
            place = place.member(rest.getMatchingProperty());
        }
        place.targets.add(target);
        place.only = place.targets.size() == 1 && place.members.isEmpty() ? target : null;
    }

    /** Consumes the record that the parser is on. */
    public void decode(JsonParser parser, @Nullable Object[] row) throws IOException {
        if (root.targets.size() == 1
                && root.targets.get(0).type().kind() == DataType.Kind.JSON
                && parser.isExpectedStartObjectToken()
                && parser.getInputSource() instanceof RecordingInput recording) {

            readMembers(root, parser, row);
            row[root.targets.get(0).position()] = recording.text(parser).compact();
        } else if (root.targets.isEmpty() && parser.isExpectedStartObjectToken()) {
            readObject(root, parser, row);
        } else {
            read(root, parser, row);
        }
    }

    private void read(RecordPlace place, JsonParser parser, @Nullable Object[] row) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            return;
        }
        TargetColumn target = place.only;
        if (target == null) {
            readParts(place, parser, row);
            return;
        }
        if (inferred && parser.hasToken(JsonToken.VALUE_STRING)) {
            FieldValues.refuseAlteredText(parser.getText(), target.field());
        }
        row[target.position()] = FieldValues.read(parser, target.field(), target.type());
    }

    private void readParts(RecordPlace place, JsonParser parser, @Nullable Object[] row) throws IOException {
        if (place.targets.isEmpty()) {
            readMembers(place, parser, row);
        } else {
            readShared(place, Json.text(parser), row);
        }
    }

    /** A value that several columns want is parsed again for each. */
    private void readShared(RecordPlace place, String json, @Nullable Object[] row) throws IOException {
        for (TargetColumn target : place.targets) {
            if (target.type().kind() == DataType.Kind.JSON) {
                row[target.position()] = json;
            } else {
                try (JsonParser again = JsonNodes.parserOn(json)) {
                    row[target.position()] = FieldValues.read(again, target.field(), target.type());
                }
            }
        }
        if (!place.members.isEmpty()) {
            try (JsonParser again = JsonNodes.parserOn(json)) {
                readMembers(place, again, row);
            }
        }
    }

    private void readMembers(RecordPlace place, JsonParser parser, @Nullable Object[] row) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            readObject(place, parser, row);
        } else if (parser.isExpectedStartArrayToken()) {
            // An empty array is how PHP writes an empty object.
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                if (!place.positional) {
                    refuseIfHiding(place, "an array");
                }
                readMember(place, place.members.get(Integer.toString(index)), parser, row);
            }
        } else {
            refuseIfHiding(place, "a single value");
        }
    }

    /** Matching the expected name against the input is far cheaper than decoding a name and looking it up. */
    private void readObject(RecordPlace place, JsonParser parser, @Nullable Object[] row) throws IOException {
        RecordPlace expected = place.first;
        while (true) {
            boolean foreseen = expected != null && parser.nextFieldName(expected.name);
            if ((expected == null ? parser.nextToken() : parser.currentToken()) != JsonToken.FIELD_NAME) {
                return;
            }
            RecordPlace member = foreseen ? expected : place.members.get(parser.currentName());
            parser.nextToken();
            readMember(place, member, parser, row);
            expected = member == null ? expected : member.following;
        }
    }

    private void readMember(RecordPlace parent, @Nullable RecordPlace member, JsonParser parser, @Nullable Object[] row)
            throws IOException {
        if (member == null) {
            if (onOtherField != null && !parser.hasToken(JsonToken.VALUE_NULL)) {
                onOtherField.accept(parent.path + "/" + Objects.requireNonNullElse(parser.currentName(), "*"));
            }
            parser.skipChildren();
        } else {
            read(member, parser, row);
        }
    }

    private static void refuseIfHiding(RecordPlace place, String found) {
        RecordField field = place.hidden;
        if (field != null) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    "Column " + field.name() + ": a record has " + found + " on the way to " + field.path()
                            + ", where an object should be. Under the endpoint's columns in the profile, add a JSON"
                            + " column for that object.");
        }
    }
}
