package dev.sluice.odata.payload;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.odata.model.EntityField;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One entry of a delta reply while it is decoded. It tells a property that is absent from one that is null. */
final class ChangeEntry {
    private static final Object ABSENT = new Object();

    final @Nullable Object[] row;
    private final EntityLayout layout;
    private ChangeNote.ChangeKind kind = ChangeNote.ChangeKind.WHOLE;
    private String id = "";
    private boolean hasRemovalMark;
    /** In version 4.0 this names a deleted entity, and in any other entry it is a property. */
    private @Nullable String plainId;

    ChangeEntry(EntityLayout layout) {
        this.layout = layout;
        this.row = layout.newRow();
        Arrays.fill(row, ABSENT);
    }

    /** Takes the member at the parser's current token, unless it is a property to decode as usual. */
    boolean takes(String name, JsonParser json) throws IOException {
        switch (name) {
            case "@odata.context", "@context" -> noteContext(json.getValueAsString(""));
            case "@odata.removed", "@removed" -> {
                kind = ChangeNote.ChangeKind.DELETED;
                hasRemovalMark = true;
            }
            case "@odata.id", "@id" -> id = json.getValueAsString("");
            default -> {
                if (name.equals("id") && json.currentToken().isScalarValue()) {
                    plainId = json.getValueAsString();
                } else if (json.currentToken() == JsonToken.VALUE_NULL) {
                    clear(layout.root.slot(name));
                } else if (kind != ChangeNote.ChangeKind.LINK
                        && !(kind == ChangeNote.ChangeKind.DELETED && name.equals("reason"))) {
                    return false;
                }
            }
        }
        json.skipChildren();
        return true;
    }

    /** The row, with its {@link ChangeNote} last. */
    @Nullable
    Object[] finish() {
        if (plainId != null && kind != ChangeNote.ChangeKind.LINK) {
            EntityLayout.PropertySlot slot = layout.root.slot("id");
            if (kind == ChangeNote.ChangeKind.DELETED && id.isEmpty() && !hasRemovalMark) {
                id = plainId;
            } else if (slot instanceof EntityLayout.ValueSlot value) {
                row[value.index()] = EdmValues.parse(value.field(), plainId);
            }
        }
        for (int index = 0; index < layout.fields.size(); index++) {
            EntityField.FieldOrigin origin = layout.fields.get(index).origin();
            // Nothing shows whether all the undeclared properties are there, or only those that changed.
            boolean doubtful = origin == EntityField.FieldOrigin.UNDECLARED
                    || (row[index] == ABSENT && origin != EntityField.FieldOrigin.FORMATTED);
            kind = doubtful && kind == ChangeNote.ChangeKind.WHOLE ? ChangeNote.ChangeKind.PARTIAL : kind;
            row[index] = row[index] == ABSENT ? null : row[index];
        }
        row[row.length - 1] = new ChangeNote(kind, id);
        return row;
    }

    private void noteContext(String context) {
        if (context.endsWith("/$deletedEntity")) {
            kind = ChangeNote.ChangeKind.DELETED;
        } else if (context.endsWith("/$link") || context.endsWith("/$deletedLink")) {
            kind = ChangeNote.ChangeKind.LINK;
        }
    }

    private void clear(EntityLayout.@Nullable PropertySlot slot) {
        if (slot instanceof EntityLayout.ValueSlot value) {
            row[value.index()] = null;
        } else if (slot instanceof EntityLayout.Structure complex) {
            complex.slots.values().forEach(this::clear);
        }
    }
}
