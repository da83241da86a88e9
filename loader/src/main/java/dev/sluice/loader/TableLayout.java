package dev.sluice.loader;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.field.ColumnFit;
import dev.sluice.loader.field.LoadField;
import dev.sluice.loader.field.StagedValues;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How a table must change to take a job's rows, and the column that each field goes to. Only a staging table follows its
 * query's types. Any other changes just as far as the values need. Made before any row is read, a layout raises the
 * errors that need no rows.
 */
final class TableLayout {
    /** In the comment of a table that a load with no mode may replace. Users' tables hold this exact text. */
    static final String MARK = "Sluice staging table: a LOAD INTO with no mode replaces its rows.";

    /** A field's column, as it is once the changes are made. */
    record Assignment(LoadField field, StoredColumn column) {
        /** The SQL for the column's value in a staged row. */
        String value() {
            return field.valueFor(column);
        }
    }

    private final LoadJob job;
    private final Warehouse warehouse;
    private final StagedValues values;
    private final Map<LoadField, StoredColumn> matches = new HashMap<>();
    private final Map<String, StoredColumn> unmatched = new LinkedHashMap<>();
    private final Set<TrackingColumn> existingTracking = EnumSet.noneOf(TrackingColumn.class);
    private final List<TableChange> changes = new ArrayList<>();
    private final List<Assignment> assignments = new ArrayList<>();

    TableLayout(
            LoadJob job,
            LoadTarget target,
            Optional<StoredTable> existing,
            TableRules rules,
            Warehouse warehouse,
            StagedValues values) {
        this.job = job;
        this.warehouse = warehouse;
        this.values = values;
        if (!target.schemaExists()) {
            changes.add(new TableChange.CreateSchema());
        }
        existing.ifPresentOrElse(table -> follow(table, rules), this::create);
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

    /** Sluice's own columns that the table already has. */
    Set<TrackingColumn> existingTracking() {
        return existingTracking;
    }

    /** Those that it has once the changes are made. */
    Set<TrackingColumn> tracking() {
        Set<TrackingColumn> all = job.tracking();
        all.addAll(existingTracking);
        return all;
    }

    private void create() {
        job.fields().forEach(field -> assignments.add(new Assignment(field, newColumn(field, field.name()))));
        List<StoredColumn> columns = new ArrayList<>();
        List<StoredColumn> key = new ArrayList<>();
        assignments.forEach(assignment -> columns.add(assignment.column()));
        job.tracking().forEach(column -> columns.add(newColumn(column)));
        job.keys().forEach(field -> key.add(measured(assignments.get(field.index()))));
        if (job.keepsHistory()) {
            key.add(newColumn(TrackingColumn.VALID_FROM));
        }
        changes.add(
                new TableChange.Create(columns, key, values.rows(), job.arrangement(), job.isStaging() ? MARK : ""));
    }

    private StoredColumn newColumn(TrackingColumn column) {
        return warehouse.column(column.columnName(), DataType.INSTANT);
    }

    private void track(String table) {
        for (TrackingColumn column : TrackingColumn.values()) {
            StoredColumn stored = unmatched.remove(column.columnName());
            if (stored != null) {
                if (stored.type().kind() != Kind.INSTANT || stored.form() != StoredColumn.StorageForm.SAME) {
                    throw LoadJob.invalid("The column " + stored.name() + " is " + stored.declared() + ", and must be "
                            + newColumn(column).declared() + ".");
                }
                existingTracking.add(column);
            } else if (job.tracking().contains(column)) {
                changes.add(new TableChange.Add(newColumn(column)));
            }
        }
        if (existingTracking.contains(TrackingColumn.VALID_TO) && !job.keepsHistory()) {
            throw LoadJob.invalid(table
                    + " keeps a history, which any mode but HISTORY would spoil. Load it with HISTORY, or drop it.");
        }
    }

    /** A key's column with the length of its longest text, which an index may not have room for. */
    private StoredColumn measured(Assignment key) {
        return key.field().type().kind().isText()
                ? warehouse.column(
                        key.column().name(), DataType.varchar(key.field().length()))
                : key.column();
    }

    private StoredColumn newColumn(LoadField field, String name) {
        StoredColumn column = warehouse.column(name, field.columnType());
        if (field.type().kind() != Kind.JSON
                || !field.hasValues()
                || fit().find(column, field).isPresent()) {
            return column;
        }
        return new StoredColumn(
                column.column(), warehouse.verbatimJson().orElseThrow(() -> misfit(field, column)), column.form());
    }

    private void follow(StoredTable table, TableRules rules) {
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
        track(table.info().name());
        for (LoadField field : job.fields()) {
            Optional<StoredColumn> match = LoadTarget.match(
                            field.source().name(), field.name(), List.copyOf(unmatched.keySet()))
                    .map(unmatched::remove);
            match.ifPresentOrElse(column -> keep(field, column), () -> add(field));
        }
        if (job.missingColumns() == LoadOptions.MissingColumns.ERROR && !unmatched.isEmpty()) {
            throw LoadJob.invalid("The query lacks " + String.join(", ", unmatched.keySet())
                    + ", which the table has, and missing_columns is 'error'.");
        }
        if (job.missingColumns() == LoadOptions.MissingColumns.DROP) {
            unmatched.values().forEach(column -> changes.add(new TableChange.Drop(column)));
        }
        changes.stream()
                .filter(change -> !(change instanceof TableChange.Comment))
                .findFirst()
                .ifPresent(change -> checkAllowed(change, rules));
    }

    private void checkAllowed(TableChange change, TableRules rules) {
        if (job.hasFixedLayout()) {
            throw LoadJob.invalid("The load would have to " + describe(change) + ", and layout is 'fixed'.");
        }
        if (rules.has(TableRules.TableTrait.HAS_HEIRS)) {
            throw LoadJob.invalid(
                    "The load would have to " + describe(change)
                            + ", which would also change the tables that inherit from this one. Alter it yourself, or change the query.");
        }
    }

    private static String describe(TableChange change) {
        if (change instanceof TableChange.Add add) {
            return "add the column " + add.column().name();
        }
        if (change instanceof TableChange.Widen widen) {
            return "widen the column " + widen.column().name() + " from "
                    + widen.column().declared() + " to " + widen.to().declared();
        }
        return change instanceof TableChange.Retype retype
                ? "change the type of the column " + retype.column().name()
                : "drop the column " + ((TableChange.Drop) change).column().name();
    }

    private void add(LoadField field) {
        if (job.options().get(LoadOptions.NEW_COLUMNS) == LoadOptions.NewColumns.ERROR) {
            throw LoadJob.invalid("The query gives " + field.source().name()
                    + ", which the table lacks, and new_columns is 'error'.");
        }
        StoredColumn column = newColumn(field, field.name());
        changes.add(new TableChange.Add(column));
        assignments.add(new Assignment(field, column));
    }

    private void keep(LoadField field, StoredColumn column) {
        matches.put(field, column);
        // NULL suits any type, and a source that sent only NULLs may have had to guess one.
        StoredColumn result = field.hasValues() ? changed(field, column) : column;
        if (field.hasValues()
                && result.form() == StoredColumn.StorageForm.CONVERTED
                && result.type().kind() == Kind.VARCHAR) {
            values.altered(field, result).ifPresent(value -> {
                throw new SluiceException(
                        ErrorCode.OUT_OF_RANGE,
                        "The column " + column.name() + " is " + column.declared() + ", which would cut or round "
                                + Values.toSql(value) + ". Change the value in the query, or widen the column.");
            });
        }
        assignments.add(new Assignment(field, result));
    }

    private StoredColumn changed(LoadField field, StoredColumn column) {
        Optional<StoredColumn> fitting = fit().find(column, field);
        boolean dictated = follows()
                && field.isOverridden()
                && !warehouse
                        .sql()
                        .typeName(field.columnType())
                        .equals(warehouse.sql().typeName(column.type()));
        if (fitting.isPresent() && !fitting.get().equals(column)) {
            changes.add(new TableChange.Widen(column, fitting.get()));
        } else if (follows() && (fitting.isEmpty() || dictated)) {
            fitting = Optional.of(newColumn(field, column.name()));
            changes.add(new TableChange.Retype(column, fitting.get()));
        }
        return fitting.orElseThrow(() -> misfit(field, column));
    }

    private boolean follows() {
        return job.isStaging() && !job.hasFixedLayout();
    }

    private ColumnFit fit() {
        return new ColumnFit(warehouse, values, follows());
    }

    private static SluiceException misfit(LoadField field, StoredColumn column) {
        String start = "The column " + column.name() + " is " + column.declared();
        if (column.type().kind() == Kind.JSON && field.type().kind().isText()) {
            return new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    start
                            + ", which cannot hold one of the values: it is not JSON, or it repeats a member's name, or it has a character or a number that the type lacks. Load it into a text column, with OPTIONS (types = '"
                            + field.source().name() + " VARCHAR').");
        }
        return new SluiceException(
                ErrorCode.INVALID_VALUE,
                start + ", and the query gives " + field.columnType()
                        + " values that it cannot hold as they are. Changing it could lose data: CAST or ROUND them in the query, or alter the table.");
    }
}
