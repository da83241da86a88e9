package dev.sluice.jdbc.pgdialect;

import dev.sluice.spi.Execution;

/** The names of the objects that have OIDs, for each type that {@link PgType#namesObject}. */
public interface PgNames {
    /** Fails if nothing has the name. */
    long oid(PgType kind, String name, Execution execution);

    /** The name as SQL would write it, or the number if nothing has it. */
    String name(PgType kind, long oid, Execution execution);
}
