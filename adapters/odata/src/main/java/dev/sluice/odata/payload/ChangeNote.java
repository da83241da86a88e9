package dev.sluice.odata.payload;

/**
 * What an entry of a delta reply is, beyond its values.
 *
 * @param id the entity's id as the service wrote it, or empty text
 */
public record ChangeNote(ChangeKind kind, String id) {
    public enum ChangeKind {
        /** An entity with every wanted property. */
        WHOLE,
        /** An entity that may lack some, which then are either null or unchanged. */
        PARTIAL,
        DELETED,
        /** A relationship that was made or ended. */
        LINK
    }
}
