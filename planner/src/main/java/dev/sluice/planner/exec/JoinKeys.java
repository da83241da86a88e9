package dev.sluice.planner.exec;

import com.google.common.collect.Lists;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import java.util.List;
import java.util.stream.IntStream;

/** The distinct values, in some columns of a table, that a join can match. */
public record JoinKeys(List<Column> columns, List<List<Object>> values) {
    public List<JoinKeys> batches(int size) {
        return Lists.partition(values, size).stream()
                .map(batch -> new JoinKeys(columns, batch))
                .toList();
    }

    public Filter filter() {
        if (columns.size() == 1) {
            return new Filter.In(
                    columns.get(0), values.stream().map(key -> key.get(0)).toList());
        }
        return new Filter.Or(values.stream().map(this::equalTo).toList());
    }

    private Filter equalTo(List<Object> key) {
        return new Filter.And(IntStream.range(0, columns.size())
                .<Filter>mapToObj(i -> new Filter.Comparison(columns.get(i), Filter.Operator.EQ, key.get(i)))
                .toList());
    }
}
