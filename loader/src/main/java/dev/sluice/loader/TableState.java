package dev.sluice.loader;

import static java.util.stream.Collectors.toSet;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SelectWriter;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeTable;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.field.StagingTable;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Declined;
import java.util.List;
import java.util.Optional;

/**
 * A load's table as it is now, and how it must change. It is looked at before the rows are read, and again to publish them.
 *
 * @param rows all of its rows, in SQL that holds before the layout changes
 * @param rowsInScope those that the load may touch, in SQL that holds afterwards
 */
record TableState(
        TableName name, boolean exists, TableRules rules, TableLayout layout, OldRows rows, OldRows rowsInScope) {
    /** Throws if the table cannot take the load. */
    static TableState read(LoadJob job, LoadTarget target, Workspace workspace, StagingTable staging) {
        Warehouse warehouse = staging.warehouse();
        TableName name = target.table();
        Optional<StoredTable> existing = workspace.session().describe(name);
        TableRules rules = existing.isPresent() ? workspace.rules(name) : TableRules.NONE;
        TableLayout layout = new TableLayout(job, target, existing, rules, warehouse, staging);
        OldRows all = OldRows.of(warehouse, name, rules, layout.tracking());
        TableState state = new TableState(
                name,
                existing.isPresent(),
                rules,
                layout,
                OldRows.of(warehouse, name, rules, layout.existingTracking()),
                job.request().mode() instanceof LoadRequest.ReplaceWhere part
                        ? all.where(condition(part, job, layout, warehouse))
                        : all);
        state.checkRules(job);
        return state;
    }

    /** The columns that the table already has for the job's key, if it has them all. */
    Optional<List<StoredColumn>> existingKey(LoadJob job) {
        return Optional.of(job.keys().stream()
                        .flatMap(field -> layout.existing(field).stream())
                        .toList())
                .filter(columns -> columns.size() == job.keys().size());
    }

    /** The table, if the job's rows will be its only ones. */
    Optional<WholeTable> whole(LoadJob job) {
        boolean replacesAll = job.replaces() && !(job.request().mode() instanceof LoadRequest.ReplaceWhere);
        if ((exists && !(replacesAll && layout.tracking().isEmpty()))
                || job.keepsHistory()
                || layout.changes().contains(new TableChange.CreateSchema())) {
            return Optional.empty();
        }
        return Optional.of(new WholeTable(
                name,
                exists,
                layout.assignments().stream().map(each -> each.column().name()).toList(),
                layout.assignments().stream()
                        .filter(each -> each.field().type().equals(DataType.JSON)
                                && each.column().type().equals(DataType.JSON))
                        .map(each -> each.column().name())
                        .collect(toSet()),
                job.fields().stream()
                        .allMatch(field -> field.type().equals(field.staged().type()))));
    }

    /** Whether the table has every column that the job loads. */
    boolean isComplete(LoadJob job) {
        return job.fields().stream().allMatch(field -> layout.existing(field).isPresent());
    }

    private static String condition(
            LoadRequest.ReplaceWhere part, LoadJob job, TableLayout layout, Warehouse warehouse) {
        List<StoredColumn> columns = layout.assignments().stream()
                .map(TableLayout.Assignment::column)
                .toList();
        try {
            return SelectWriter.condition(part.condition(), columns, warehouse.sql(), job.sqlPurpose());
        } catch (Declined e) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED,
                    "The warehouse might not pick the same rows as Sluice for REPLACE WHERE " + part.text()
                            + ", because " + e.reason() + ". Compare plain columns with values.",
                    e);
        }
    }

    private void checkRules(LoadJob job) {
        List<String> key = existingKey(job).orElse(List.of()).stream()
                .map(StoredColumn::name)
                .toList();
        boolean uniqueKey = rules.keys().stream().anyMatch(key::containsAll);
        if (rules.has(TableRules.TableTrait.HIDES_ROWS)
                && (job.deletes() || (!job.keys().isEmpty() && !uniqueKey))) {
            throw new SluiceException(
                    ErrorCode.PERMISSION,
                    "The table's row-level security may hide old rows from this user, and the load would leave those as they are. Load as a user who bypasses it.");
        }
        if (job.keepsHistory() && uniqueKey) {
            throw LoadJob.invalid("The table allows one row for each " + String.join(", ", key)
                    + ", so it cannot keep a history. Load into a new table, or drop that constraint.");
        }
    }
}
