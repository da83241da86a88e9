package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.TextForms;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some of the rows of one of the catalog's tables: one for each item that a search finds. A column that is given no value
 * is NULL, or where PostgreSQL has no NULL, zero, false or empty.
 */
final class CatalogRows<T> {
    private final Function<CatalogSearch, Iterable<T>> items;
    private final Map<String, BiFunction<T, CatalogSnapshot, @Nullable Object>> getters = new HashMap<>();

    private CatalogRows(Function<CatalogSearch, Iterable<T>> items) {
        this.items = items;
    }

    static <T> CatalogRows<T> of(Function<CatalogSearch, Iterable<T>> items) {
        return new CatalogRows<>(items);
    }

    static CatalogRows<PgSettings> one() {
        return of(search -> List.of(search.snapshot().settings()));
    }

    /** The rows that PostgreSQL itself has, with the columns that were exported. */
    static CatalogRows<Map<String, String>> exported(String table) {
        CatalogRows<Map<String, String>> rows = of(search -> ExportedRows.of(table));
        ExportedRows.of(table).stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .forEach(column -> rows.with(column, row -> row.get(column)));
        return rows;
    }

    /** Gives a value to columns, whose names have spaces between them. An array is a List. */
    CatalogRows<T> with(String columns, Function<T, @Nullable Object> getter) {
        return define(columns, (item, snapshot) -> getter.apply(item));
    }

    CatalogRows<T> fixed(String columns, Object value) {
        return with(columns, item -> value);
    }

    CatalogRows<T> user(String columns) {
        return define(columns, (item, snapshot) -> snapshot.settings().user());
    }

    private CatalogRows<T> define(String columns, BiFunction<T, CatalogSnapshot, @Nullable Object> getter) {
        Splitter.on(' ').split(columns).forEach(column -> getters.put(column, getter));
        return this;
    }

    Iterable<@Nullable Object[]> read(CatalogSearch search, List<Column> columns) {
        List<BiFunction<T, CatalogSnapshot, @Nullable Object>> wanted =
                columns.stream().map(this::getter).toList();
        return Iterables.transform(items.apply(search), item -> {
            @Nullable Object[] row = new @Nullable Object[columns.size()];
            for (int i = 0; i < row.length; i++) {
                Object value = wanted.get(i).apply(item, search.snapshot());
                row[i] = value == null ? null : stored(value, columns.get(i).type());
            }
            return row;
        });
    }

    private BiFunction<T, CatalogSnapshot, @Nullable Object> getter(Column column) {
        Object absent = column.nullable() ? null : column.type().kind().isText() ? "" : Integer.valueOf(0);
        return getters.getOrDefault(column.name(), (item, snapshot) -> absent);
    }

    private static Object stored(Object value, DataType type) {
        return value instanceof List<?> elements
                ? TextForms.write(elements, Types.arrayOf(Types.TEXT))
                : Casts.cast(value, type);
    }
}
