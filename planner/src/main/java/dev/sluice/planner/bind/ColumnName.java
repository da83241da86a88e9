package dev.sluice.planner.bind;

import dev.sluice.planner.syntax.TextPosition;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a query's column is called.
 *
 * @param name by which a query around it can refer to it; empty if there is none
 * @param label what a result shows; empty if its position has to do
 */
public record ColumnName(String name, String label) {
    static ColumnName of(String name) {
        return new ColumnName(name, name);
    }

    /** The names, with the first ones replaced by those of a list in parentheses. */
    static List<ColumnName> renamed(List<ColumnName> names, List<String> aliases, String table, TextPosition at) {
        if (aliases.size() > names.size()) {
            throw at.invalid(table + " has " + names.size() + " columns, but " + aliases.size() + " are named.");
        }
        return Stream.concat(
                        aliases.stream().map(ColumnName::of), names.stream().skip(aliases.size()))
                .toList();
    }
}
