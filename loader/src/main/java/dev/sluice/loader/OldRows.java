package dev.sluice.loader;

import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import java.util.Set;

/**
 * The rows that a table has before a load, in SQL.
 *
 * @param subject the table's own rows, without those of its heirs, as the subject of a statement
 * @param scope the condition on the rows that the load may touch
 * @param isLive the further condition on those that stand for a row of the source: not marked, and not closed
 */
record OldRows(String subject, String scope, String isLive) {
    static OldRows of(Warehouse warehouse, TableName table, TableRules rules, Set<TrackingColumn> tracking) {
        TrackingColumn end =
                tracking.contains(TrackingColumn.VALID_TO) ? TrackingColumn.VALID_TO : TrackingColumn.DELETED_AT;
        return new OldRows(
                (rules.has(TableRules.TableTrait.HAS_HEIRS) ? "ONLY " : "") + warehouse.subject(table),
                rules.everyRow(),
                tracking.contains(end) ? warehouse.sql().quote(end.columnName()) + " IS NULL" : "TRUE");
    }

    OldRows where(String condition) {
        return new OldRows(subject, scope + " AND " + condition, isLive);
    }

    /** Without the rows that are marked or closed. */
    OldRows live() {
        return where(isLive);
    }

    /** A FROM clause that ends in its WHERE. */
    String from() {
        return subject + " WHERE " + scope;
    }
}
