package dev.sluice.loader;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.LoadOptions.MissingColumns;
import dev.sluice.loader.LoadOptions.NewColumns;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a table must change to take a job's rows, and the column that each field goes to. Made before any row is read, it
 * raises the errors that need no rows.
 */
final class TableLayout {
    /** In the comment of a table that a load with no mode may replace. Users' tables hold this exact text. */
    private static final String MARK = "Sluice staging table: a LOAD INTO with no mode replaces its rows.";

    /** A field's column, and the SQL for its value in a row of the staging table. */
    record Assignment(LoadField field, String column, String value) {}

    private final LoadJob job;
    private final Warehouse warehouse;
    private final Map<LoadField, StoredColumn> matches = new HashMap<>();
    private final Map<String, StoredColumn> unmatched = new LinkedHashMap<>();
    private final List<TableChange> changes = new ArrayList<>();
    private final List<Assignment> assignments = new ArrayList<>();

    TableLayout(LoadJob job, LoadTarget target, Optional<StoredTable> existing, Warehouse warehouse) {
        this.job = job;
        this.warehouse = warehouse;
        if (!target.schemaExists()) {
            changes.add(new TableChange.CreateSchema());
        }
        existing.ifPresentOrElse(this::follow, this::create);
        // So that a change which the warehouse lacks is refused before any is made.
        changes.forEach(change -> warehouse.statements(target.table(), change));
    }

    List<TableChange> changes() {
        return changes;
    }

    List<Assignment> assignments() {
        return assignments;
    }

    /** The column that the table already has for a field. */
    Optional<StoredColumn> existing(LoadField field) {
        return Optional.ofNullable(matches.get(field));
    }

    /** The table's columns that the job has no field for. */
    Collection<StoredColumn> unmatched() {
        return unmatched.values();
    }

    private void create() {
        Map<String, List<Column>> arrangement = new HashMap<>();
        job.arrangement()
                .forEach((option, fields) -> arrangement.put(
                        option, fields.stream().map(TableLayout::column).toList()));
        changes.add(new TableChange.Create(
                job.fields().stream().map(TableLayout::column).toList(), arrangement, job.isStaging() ? MARK : ""));
        job.fields().forEach(field -> assign(field, field.name(), field.columnType()));
    }

    private static Column column(LoadField field) {
        return Column.of(field.name(), field.columnType());
    }

    private void follow(StoredTable table) {
        if (table.info().kind() != TableInfo.Kind.TABLE) {
            throw LoadJob.invalid(table.info().name() + " is a view, which cannot be loaded.");
        }
        String comment = table.info().remarks();
        if (job.isStaging() && !comment.contains(MARK)) {
            throw new SluiceException(
                    ErrorCode.TABLE_EXISTS,
                    table.info().name() + " exists and is not a staging table. Say what to do with its rows: REPLACE,"
                            + " APPEND or MERGE ON (key).");
        }
        if (!job.isStaging() && comment.contains(MARK)) {
            changes.add(new TableChange.Comment(comment.replace(MARK, "").strip()));
        }

        table.columns().forEach(column -> unmatched.put(column.name(), column));
        for (LoadField field : job.fields()) {
            Optional<StoredColumn> match = LoadTarget.match(
                            field.source().name(), field.name(), List.copyOf(unmatched.keySet()))
                    .map(unmatched::remove);
            match.ifPresentOrElse(column -> keep(field, column), () -> add(field));
        }
        if (job.missingColumns() == MissingColumns.ERROR && !unmatched.isEmpty()) {
            throw LoadJob.invalid("The query lacks " + String.join(", ", unmatched.keySet())
                    + ", which the table has, and missing_columns is 'error'.");
        }
        if (job.missingColumns() == MissingColumns.DROP) {
            unmatched.values().forEach(column -> changes.add(new TableChange.Drop(column)));
        }
    }

    private void add(LoadField field) {
        if (job.options().get(LoadOptions.NEW_COLUMNS) == NewColumns.ERROR) {
            throw LoadJob.invalid("The query gives " + field.source().name()
                    + ", which the table lacks, and new_columns is 'error'.");
        }
        changes.add(new TableChange.Add(column(field)));
        assign(field, field.name(), field.columnType());
    }

    private void keep(LoadField field, StoredColumn column) {
        matches.put(field, column);
        Optional<DataType> common = new Widening(warehouse).common(column, field);
        boolean rounds =
                column.form() == StoredColumn.Form.COARSE && field.type().kind() != DataType.Kind.DATE;
        boolean dictated = job.replaces()
                && field.isOverridden()
                && !warehouse
                        .sql()
                        .typeName(field.columnType())
                        .equals(warehouse.sql().typeName(column.type()));
        if (common.isPresent() && (rounds || !common.get().equals(column.type()))) {
            changes.add(new TableChange.Widen(column, common.get()));
            assign(field, column.name(), common.get());
        } else if (common.isPresent() && !dictated) {
            assign(field, column.name(), column.type(), column.declared());
        } else if (!field.hasValues()) {
            // NULL suits any type, and a source that sent only NULLs may have had to guess one.
            String nothing = warehouse.cast("NULL", column.type(), column.declared());
            assignments.add(new Assignment(field, warehouse.sql().quote(column.name()), nothing));
        } else if (job.replaces()) {
            changes.add(new TableChange.Retype(column, field.columnType()));
            assign(field, column.name(), field.columnType());
        } else {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    "The column " + column.name() + " is " + column.declared() + " and the query gives "
                            + field.columnType() + ". Changing it could lose data: CAST it in the query, or convert"
                            + " it with OPTIONS (types = '" + field.source().name() + " " + column.type() + "').");
        }
    }

    private void assign(LoadField field, String column, DataType type) {
        assign(field, column, type, warehouse.sql().typeName(type));
    }

    private void assign(LoadField field, String column, DataType type, String typeName) {
        String staged = warehouse.sql().quote(field.staged().name());
        assignments.add(new Assignment(field, warehouse.sql().quote(column), warehouse.cast(staged, type, typeName)));
    }
}
