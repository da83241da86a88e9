package dev.sluice.planner.bind;

import com.google.common.collect.Iterables;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.ValueRows;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;

/**
 * The rows of a FROM clause or of a part of one, and the names that they give.
 *
 * @param columns what {@code *} stands for, and what a name without a table's can mean
 */
record BoundFrom(RelNode rel, List<NamedValue> columns, List<NamedTable> tables) {
    /**
     * What can stand before a column's name and a dot.
     *
     * @param name an alias, or a table's name in full
     * @param key the positions among the columns of those in the table's primary key, which a source may have to be asked for
     */
    record NamedTable(List<String> name, List<NamedValue> columns, Supplier<List<Integer>> key) {
        /** Whether it is meant by a name that may leave out some schemas, or name some that the FROM clause left out. */
        boolean isCalled(List<String> written) {
            return Iterables.getLast(written).equalsIgnoreCase(Iterables.getLast(name))
                    && (written.size() == 1 || name.size() > 1);
        }

        String path() {
            return Names.fold(String.join(".", name));
        }
    }

    /** Rows that no table's name stands for. */
    static BoundFrom of(BoundQuery query) {
        return new BoundFrom(query.rel(), NamedValue.zip(query.names(), Rels.fields(query.rel())), List.of());
    }

    static BoundFrom nothing(RelOptCluster cluster) {
        return new BoundFrom(ValueRows.one(cluster), List.of(), List.of());
    }

    /** The same rows as one table, which hides any that they were made of. */
    BoundFrom called(List<String> name, List<ColumnName> columnNames, Supplier<List<Integer>> key) {
        List<NamedValue> renamed = NamedValue.zip(columnNames, NamedValue.values(columns));
        return new BoundFrom(rel, renamed, List.of(new NamedTable(name, renamed, key)));
    }

    BoundFrom over(RelNode rows) {
        return new BoundFrom(rows, columns, tables);
    }

    /** The same names, for when the fields come after others. */
    BoundFrom shifted(int offset) {
        return new BoundFrom(
                rel,
                NamedValue.shifted(columns, offset),
                tables.stream()
                        .map(table ->
                                new NamedTable(table.name(), NamedValue.shifted(table.columns(), offset), table.key()))
                        .toList());
    }
}
