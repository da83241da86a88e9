package dev.sluice.database.warehouse;

import java.util.OptionalLong;

/** Rows that were staged where they can become a table's own, and so need not be written twice. */
public interface AdoptableRows {
    /**
     * Does the work of a publication's changes and statements, in the transaction that is open.
     *
     * @return the number of old rows that went; or empty, with nothing changed, if the rows must be copied after all
     */
    OptionalLong adopt(Publication publication);

    /** Called in the same transaction, once rows that were not adopted have been copied. */
    void discard();
}
