package dev.sluice.spi;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;

/**
 * The columns that are a table's arguments: their values choose what is fetched, so reading the table whole and
 * filtering afterwards would give other rows, or is impossible. Filters and join keys on them always reach the table,
 * even with {@code pushdown=off}. {@link Table#plan} reports a missing one, with an example.
 *
 * @param columns every input, required or not
 * @param sufficient the combinations of which one must be given; just the empty set when none is required
 */
public record Inputs(Set<Column> columns, List<Set<Column>> sufficient) {
    public static final Inputs NONE = required(Set.of());

    public Inputs {
        columns = Set.copyOf(columns);
        sufficient = List.copyOf(sufficient);
    }

    public static Inputs required(Set<Column> columns) {
        return new Inputs(columns, List.of(columns));
    }

    public boolean satisfiedBy(Set<Column> given) {
        return sufficient.stream().anyMatch(given::containsAll);
    }

    /** The error for a query that gives no value for these inputs. */
    public static SluiceException missing(String why, List<Column> columns) {
        String example = columns.stream()
                .map(column -> column.name() + (column.type().kind().isText() ? " = '...'" : " = ..."))
                .collect(joining(" AND "));
        return new SluiceException(ErrorCode.MISSING_INPUT, why + ". Add a condition such as WHERE " + example + ".");
    }
}
