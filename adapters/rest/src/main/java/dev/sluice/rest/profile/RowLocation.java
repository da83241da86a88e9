package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;

/** Where a reply's repeating element is, and how it becomes records. */
public record RowLocation(JsonPointer rows, RowShape shape) {
    /** The place, in words for a message. */
    public String place() {
        return rows.matches() ? "the top of the reply" : rows.toString();
    }
}
