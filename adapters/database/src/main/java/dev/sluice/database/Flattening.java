package dev.sluice.database;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.sql.SqlDialect;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows each field of a record, at any depth, as a column {@code Parent_Child}. */
public final class Flattening {
    /** For each column that is shown: the stored column, then each field on the way down. */
    private final List<List<StoredColumn>> paths;

    public Flattening(List<StoredColumn> columns) {
        this.paths = columns.stream().flatMap(column -> paths(List.of(column))).toList();
    }

    /** The columns and fields that have no fields of their own, depth first. */
    public List<StoredColumn> columns() {
        return paths.stream()
                .map(path -> path.size() == 1
                        ? path.get(0)
                        : last(path)
                                .asField(path.stream().map(StoredColumn::name).collect(joining("_"))))
                .toList();
    }

    public boolean changesNothing() {
        return paths.stream().allMatch(path -> path.size() == 1);
    }

    /** A query that gives {@link #columns} these names. */
    public String select(List<String> names, String from, SqlDialect dialect) {
        return IntStream.range(0, paths.size())
                .mapToObj(i -> paths.get(i).stream()
                                .map(step -> dialect.quote(step.name()))
                                .collect(joining("."))
                        + " AS " + dialect.quote(names.get(i)))
                .collect(joining(", ", "SELECT ", " FROM " + from));
    }

    private static Stream<List<StoredColumn>> paths(List<StoredColumn> start) {
        List<StoredColumn> fields = last(start).fields();
        return fields.isEmpty()
                ? Stream.of(start)
                : fields.stream()
                        .flatMap(field -> paths(
                                Stream.concat(start.stream(), Stream.of(field)).toList()));
    }

    private static StoredColumn last(List<StoredColumn> path) {
        return path.get(path.size() - 1);
    }
}
