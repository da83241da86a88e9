package dev.sluice.rest.fetch;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import java.util.HashSet;
import java.util.Set;

/**
 * Follows a cursor that is a field of the last record. Many APIs take such a cursor as inclusive, and so start a page
 * with the records that ended the one before.
 */
final class RowCursor {
    private final JsonPointer field;

    /** The latest records, which all have the latest value. */
    private final Set<String> latest = new HashSet<>();

    private JsonNode value = JsonNodes.FACTORY.missingNode();
    private boolean overlapping;

    RowCursor(JsonPointer field) {
        this.field = field;
    }

    void startPage() {
        overlapping = true;
    }

    /** Takes note of a record, and says whether it is new. */
    boolean accept(String record) {
        JsonNode own = JsonNodes.parse(record).orElseThrow().at(field);
        overlapping &= own.equals(value);
        if (!own.equals(value)) {
            value = own;
            latest.clear();
        }
        return latest.add(record) || !overlapping;
    }

    JsonNode value() {
        return value;
    }
}
