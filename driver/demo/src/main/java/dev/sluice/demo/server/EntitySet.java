package dev.sluice.demo.server;

import dev.sluice.spi.Column;
import java.util.AbstractList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table to serve. Its values have the Java classes of their columns' types.
 *
 * @param key the names of the key's columns
 * @param rows read at each request, and never copied unless a request sorts them
 */
public record EntitySet(String name, List<Column> columns, List<String> key, List<@Nullable Object[]> rows) {
    /** A table whose rows are made when they are asked for, from their index. */
    public static EntitySet generated(
            String name, List<Column> columns, List<String> key, int size, IntFunction<@Nullable Object[]> row) {
        return new EntitySet(name, columns, key, new AbstractList<>() {
            @Override
            public @Nullable Object[] get(int index) {
                return row.apply(index);
            }

            @Override
            public int size() {
                return size;
            }
        });
    }

    public int indexOf(String column) {
        return columns.stream().map(Column::name).toList().indexOf(column);
    }

    public String typeName() {
        return name + "Type";
    }
}
