package dev.sluice.database.warehouse;

import dev.sluice.database.TableName;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a transaction does to one table, and to the log.
 *
 * @param changes to the table's layout. They come first, and where DDL cannot be rolled back none may lose a value
 *     before the commit.
 * @param whole present if there may be a quicker way than those statements
 * @param logStatements DML on the log
 * @param claim writes the last statement, which must change exactly one row or nothing is committed. It is given the SQL
 *     for the number of rows that each of the {@link RowChanges#statements} changed.
 */
public record Publication(
        TableName table,
        List<TableChange> changes,
        Optional<RowChanges> rows,
        Optional<WholeRows> whole,
        List<String> logStatements,
        Optional<Function<List<String>, String>> claim) {
    public static final String CLAIM_LOST =
            "The log no longer shows this load as running, or another load has overtaken it.";

    /** A transaction that only writes the log. */
    public static Publication ofLog(TableName log, List<TableChange> changes, List<String> statements) {
        return new Publication(log, changes, Optional.empty(), Optional.empty(), statements, Optional.empty());
    }

    /** Throws unless the claim changed one row. */
    static void checkClaim(long rows) {
        if (rows != 1) {
            throw new SluiceException(ErrorCode.LOCKED, CLAIM_LOST);
        }
    }
}
