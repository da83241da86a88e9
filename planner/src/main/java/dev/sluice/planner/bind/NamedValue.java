package dev.sluice.planner.bind;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** A column that can be named, and its value as an expression over the fields of the rel that it belongs to. */
record NamedValue(ColumnName name, RexNode value) {
    /** Those with a name in any letter case. Where several have it, those that are spelt exactly so come alone. */
    static List<NamedValue> matching(List<NamedValue> columns, String name) {
        List<NamedValue> matches = columns.stream()
                .filter(column -> column.name.name().equalsIgnoreCase(name))
                .toList();
        List<NamedValue> exact = matches.stream()
                .filter(column -> column.name.name().equals(name))
                .toList();
        return exact.isEmpty() ? matches : exact;
    }

    static List<RexNode> values(List<NamedValue> columns) {
        return columns.stream().map(NamedValue::value).toList();
    }

    static List<ColumnName> names(List<NamedValue> columns) {
        return columns.stream().map(NamedValue::name).toList();
    }

    static List<NamedValue> zip(List<ColumnName> names, List<RexNode> values) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> new NamedValue(names.get(i), values.get(i)))
                .toList();
    }

    static List<NamedValue> shifted(List<NamedValue> columns, int offset) {
        return columns.stream()
                .map(column -> new NamedValue(column.name, RexUtil.shift(column.value, offset)))
                .toList();
    }
}
