package dev.sluice.jdbc.pgdialect;

/** A value of {@code regclass} or its like, as a result gives it. */
public record PgObjectName(long oid, String name) {
    @Override
    public String toString() {
        return name;
    }
}
