package dev.sluice.jdbc.session;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table with a row for each item of a list. */
final class ListTable<T> implements Table {
    /** Makes the list. It may leave out the items in which a column of text has a value that is not wanted. */
    @FunctionalInterface
    interface RowLister<T> {
        List<T> list(BiPredicate<String, String> wanted, Execution execution);
    }

    private final RowLister<T> items;
    private final Map<Column, Function<T, @Nullable Object>> getters = new LinkedHashMap<>();

    ListTable(RowLister<T> items) {
        this.items = items;
    }

    ListTable<T> with(String name, DataType type, Function<T, @Nullable Object> getter) {
        getters.put(Column.of(name, type), getter);
        return this;
    }

    @Override
    public List<Column> columns() {
        return List.copyOf(getters.keySet());
    }

    @Override
    public Scan plan(ScanRequest request) {
        return new Scan() {
            @Override
            public Verdict verdict(Filter filter) {
                return Verdict.declined("the rows are at hand");
            }

            @Override
            public List<String> requests() {
                return List.of();
            }

            @Override
            public RowStream open(Execution execution) {
                List<@Nullable Object[]> rows = new ArrayList<>();
                for (T item : items.list((name, value) -> mayPass(request, name, value), execution)) {
                    @Nullable
                    Object[] row = new @Nullable Object[request.columns().size()];
                    for (int i = 0; i < row.length; i++) {
                        row[i] = Objects.requireNonNull(
                                        getters.get(request.columns().get(i)))
                                .apply(item);
                    }
                    rows.add(row);
                }
                return RowStream.of(rows);
            }
        };
    }

    private static boolean mayPass(ScanRequest request, String name, String value) {
        return request.filters().stream()
                .noneMatch(filter -> filter instanceof Filter.Leaf leaf
                        && leaf.column().name().equals(name)
                        && !leaf.valueMatcher().test(value));
    }
}
