package dev.sluice.loader;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.sluice.database.sql.SelectWriter;
import dev.sluice.database.warehouse.TableArrangement;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.LoadOptions.MissingColumns;
import dev.sluice.loader.field.IncrementalCursor;
import dev.sluice.loader.field.LoadField;
import dev.sluice.loader.request.LoadQuery;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A LOAD INTO statement, checked as far as it can be without the warehouse. Its fields and its cursor gather figures
 * as rows pass, so it serves one load.
 *
 * @param fields one for each column of the query
 * @param arrangedBy the fields given to each of the warehouse's {@link Warehouse#arrangements}
 * @param parentKey in the child of a table that is loaded by its key, the fields that repeat that key; else none
 */
record LoadJob(
        LoadRequest request,
        LoadQuery query,
        Settings options,
        List<LoadField> fields,
        Optional<IncrementalCursor> cursor,
        Map<String, List<LoadField>> arrangedBy,
        List<LoadField> parentKey) {

    static LoadJob of(LoadRequest request, LoadQuery query, Warehouse warehouse) {
        List<Setting<List<String>>> arrangements =
                warehouse.arrangements().stream().map(LoadOptions::columns).toList();
        List<Setting<?>> declared = new ArrayList<>(LoadOptions.ALL);
        declared.addAll(arrangements);
        declared.addAll(warehouse.options());
        Settings options;
        try {
            options = Settings.parse(declared, request.options(), ErrorCode.INVALID_QUERY);
        } catch (SluiceException e) {
            throw e.in("OPTIONS");
        }

        Optional<LoadRequest.Keyed> keyed =
                request.mode() instanceof LoadRequest.Keyed mode ? Optional.of(mode) : Optional.empty();
        List<String> names = query.columns().stream().map(Column::name).toList();
        List<LoadField> fields = fields(
                query,
                keyed.map(mode -> keyNames(mode, query)).orElse(List.of()),
                request.mode() instanceof LoadRequest.History ? "HISTORY ON" : "MERGE ON",
                options,
                warehouse);
        Optional<IncrementalCursor> cursor = keyed.flatMap(LoadRequest.Keyed::incremental)
                .filter(LoadRequest.ByColumn.class::isInstance)
                .map(LoadRequest.ByColumn.class::cast)
                .map(by -> new IncrementalCursor(
                        fields.get(indexOf(by.column(), names, "INCREMENTAL BY")), by.lookback()));
        Map<String, List<LoadField>> arrangement = new HashMap<>();
        for (Setting<List<String>> option : arrangements) {
            options.find(option)
                    .ifPresent(columns -> arrangement.put(
                            option.name(),
                            columns.stream()
                                    .map(column -> fields.get(indexOf(column, names, option.name())))
                                    .toList()));
        }
        LoadJob job = new LoadJob(request, query, options, fields, cursor, arrangement, List.of());
        job.validate();
        warehouse.check(job.arrangement(), cursor.isEmpty() ? List.of() : columns(job.keys()));
        return job;
    }

    /** This job as the child of a table, with the columns that repeat the key by which that table is loaded, if any. */
    LoadJob asChild(List<Column> key) {
        List<LoadField> repeated = key.stream()
                .map(column -> fields.get(query.columns().indexOf(column)))
                .toList();
        return new LoadJob(request, query, options, fields, cursor, arrangedBy, repeated);
    }

    private static List<String> keyNames(LoadRequest.Keyed mode, LoadQuery query) {
        if (mode.keys().isEmpty() && query.key().isEmpty()) {
            throw invalid("The query has no known key: its table declares none, or the query leaves it out or can"
                    + " repeat a row. Name one with ON (column, ...).");
        }
        return mode.keys().isEmpty() ? query.key().stream().map(Column::name).toList() : mode.keys();
    }

    private static List<LoadField> fields(
            LoadQuery query, List<String> keys, String clause, Settings options, Warehouse warehouse) {
        List<String> names = query.columns().stream().map(Column::name).toList();
        List<Integer> keyIndexes =
                keys.stream().map(key -> indexOf(key, names, clause)).toList();
        Map<Integer, DataType> overrides = new HashMap<>();
        options.find(LoadOptions.TYPES)
                .ifPresent(types -> types.forEach((name, type) -> overrides.put(indexOf(name, names, "types"), type)));
        List<String> targetNames = new WarehouseNames(warehouse).columns(names);
        List<LoadField> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            fields.add(new LoadField(
                    i,
                    query.columns().get(i),
                    targetNames.get(i),
                    Optional.ofNullable(overrides.get(i)),
                    keyIndexes.contains(i),
                    warehouse));
        }
        return fields;
    }

    private static int indexOf(String name, List<String> names, String clause) {
        return names.indexOf(Names.match(name, names)
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.UNKNOWN_COLUMN,
                        clause + " names " + name + ", which the query does not give."
                                + Names.suggestion(name, names))));
    }

    static void checkName(String table) {
        if (Names.fold(table).startsWith(Warehouse.RESERVED)) {
            throw invalid("Names that start with " + Warehouse.RESERVED + " are kept for Sluice's own tables.");
        }
    }

    private void validate() {
        checkName(request.table());
        if (cursor.isPresent() && query.isLimited()) {
            throw invalid("INCREMENTAL BY cannot go with LIMIT or OFFSET: the rows left out would never be loaded.");
        }
        cursor.flatMap(by -> query.rowDependence(by.field().index())).ifPresent(cause -> {
            throw invalid(
                    "INCREMENTAL BY cannot go with " + cause
                            + ": new rows can change old ones, which would not be loaded again. Load the plain rows incrementally, and compute the rest from that table.");
        });
        if (!deletesMissing()
                && !followsFeed()
                && options.find(LoadOptions.MAX_DELETED).isPresent()) {
            throw invalid("max_deleted needs delete_missing.");
        }
        if (deletesMissing() && keys().isEmpty()) {
            throw invalid("delete_missing needs MERGE or HISTORY.");
        }
        if (hasChildren() && request.mode() instanceof LoadRequest.ReplaceWhere) {
            throw invalid(
                    "children cannot go with REPLACE WHERE. Use MERGE, which replaces the children of the rows that it loads.");
        }
        for (LoadField key : keys()) {
            if (key.type().kind() == DataType.Kind.JSON) {
                throw invalid(key.source().name() + " is JSON, which cannot be a key.");
            }
        }
    }

    static SluiceException invalid(String message) {
        return new SluiceException(ErrorCode.INVALID_QUERY, message);
    }

    List<LoadField> keys() {
        return fields.stream().filter(LoadField::isKey).toList();
    }

    boolean isStaging() {
        return request.mode() instanceof LoadRequest.Staging;
    }

    boolean replaces() {
        return isStaging()
                || request.mode() instanceof LoadRequest.Replace
                || request.mode() instanceof LoadRequest.ReplaceWhere;
    }

    boolean hasChildren() {
        return options.get(LoadOptions.CHILDREN);
    }

    boolean keepsHistory() {
        return request.mode() instanceof LoadRequest.History;
    }

    boolean isIncremental() {
        return request.mode() instanceof LoadRequest.Keyed keyed
                && keyed.incremental().isPresent();
    }

    boolean followsFeed() {
        return isIncremental() && cursor.isEmpty();
    }

    /** The columns that the job needs in its table, besides the query's. */
    Set<TrackingColumn> tracking() {
        Set<TrackingColumn> columns = EnumSet.noneOf(TrackingColumn.class);
        if (keepsHistory()) {
            columns.addAll(List.of(TrackingColumn.VALID_FROM, TrackingColumn.VALID_TO));
        }
        if (marksMissing()) {
            columns.add(TrackingColumn.DELETED_AT);
        }
        return columns;
    }

    SelectWriter.SqlPurpose sqlPurpose() {
        return query.pushdown() == Pushdown.TRUST
                ? SelectWriter.SqlPurpose.TRUSTED_QUERY
                : SelectWriter.SqlPurpose.QUERY;
    }

    boolean hasFixedLayout() {
        return options.get(LoadOptions.LAYOUT) == LoadOptions.LayoutPolicy.FIXED;
    }

    TableArrangement arrangement() {
        return new TableArrangement(
                arrangedBy.keySet().stream()
                        .collect(
                                toMap(option -> option, option -> columns(arrangedBy.getOrDefault(option, List.of())))),
                Optional.of(options));
    }

    private static List<Column> columns(List<LoadField> fields) {
        return fields.stream()
                .map(field -> Column.of(field.name(), field.columnType()))
                .toList();
    }

    /** Whether old rows can go. */
    boolean deletes() {
        return replaces() || deletesMissing() || followsFeed() || !parentKey.isEmpty();
    }

    /** Whether the old rows that the query does not give are deleted, marked or closed. */
    boolean deletesMissing() {
        return options.get(LoadOptions.DELETE_MISSING) != LoadOptions.MissingRows.KEEP;
    }

    boolean marksMissing() {
        return options.get(LoadOptions.DELETE_MISSING) == LoadOptions.MissingRows.MARK;
    }

    MissingColumns missingColumns() {
        return options.find(LoadOptions.MISSING_COLUMNS)
                .orElse(isStaging() && !hasFixedLayout() ? MissingColumns.DROP : MissingColumns.KEEP);
    }

    /** The mode, as the log has it. */
    String mode() {
        return parentKey.isEmpty() ? word(request.mode()) : "children";
    }

    static String word(LoadRequest.Mode mode) {
        if (mode instanceof LoadRequest.Merge merge) {
            return merge.incremental().isPresent() ? "incremental" : "merge";
        }
        if (mode instanceof LoadRequest.History) {
            return "history";
        }
        return mode instanceof LoadRequest.Staging
                ? "staging"
                : mode instanceof LoadRequest.Append ? "append" : "replace";
    }

    /**
     * The same for two loads exactly when the second may start from the first one's bound. Users' logs hold these digests,
     * so the text that goes into one can never change.
     */
    String identity() {
        return identity(query.fingerprint());
    }

    /** The identity under which release 0.1.0 logged the same job. */
    Optional<String> formerIdentity() {
        return query.formerFingerprint().map(this::identity);
    }

    private String identity(String fingerprint) {
        return WarehouseNames.digest(fingerprint + "\n"
                + cursor.map(by -> by.field().name()).orElse("") + "\n"
                + fields.stream()
                        .map(field -> field.name() + " " + inIdentity(field.type()) + (field.isKey() ? " key" : ""))
                        .collect(joining("\n"))
                + (keepsHistory() ? "\nhistory" : "")
                + (hasChildren() ? "\nchildren" : ""));
    }

    private static String inIdentity(DataType type) {
        String name = switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case SMALLINT -> "SMALLINT";
            case INTEGER -> "INTEGER";
            case BIGINT -> "BIGINT";
            case DECIMAL -> "DECIMAL";
            case REAL -> "REAL";
            case DOUBLE -> "DOUBLE";
            case VARCHAR -> "VARCHAR";
            case JSON -> "JSON";
            case BINARY -> "BINARY";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case TIMESTAMP -> "TIMESTAMP";
            case INSTANT -> "TIMESTAMP WITH TIME ZONE";
        };
        return type.precision() < 0
                ? name
                : name + "(" + type.precision() + (type.scale() < 0 ? "" : "," + type.scale()) + ")";
    }

    /** Passes a row of the query through the fields and the cursor, and returns it as it is staged. */
    @Nullable
    Object[] check(@Nullable Object[] row, long number) {
        @Nullable Object[] staged = LoadField.acceptRow(fields, row, number);
        if (request.mode() instanceof LoadRequest.ReplaceWhere part
                && !part.test().test(row)) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    "Row " + number + " does not meet REPLACE WHERE " + part.text()
                            + ". Give the query the same condition.");
        }
        if (cursor.isPresent()) {
            cursor.get().observe(row[cursor.get().field().index()]);
        }
        return staged;
    }
}
