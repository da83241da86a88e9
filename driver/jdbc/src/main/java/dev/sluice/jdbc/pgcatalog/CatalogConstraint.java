package dev.sluice.jdbc.pgcatalog;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.function.text.Quoting;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A table's primary key, or with a target one of its foreign keys. */
record CatalogConstraint(CatalogRelation table, String name, List<String> columns, Optional<ReferencedKey> target) {
    record ReferencedKey(CatalogRelation table, List<String> columns) {}

    /** One of a key's columns, by its index from 0. */
    record ConstraintColumn(CatalogConstraint constraint, int index) {
        String column() {
            return constraint.columns.get(index);
        }
    }

    long oid() {
        return new ObjectKey(ObjectKey.ObjectKind.CONSTRAINT, table.schema(), table.name(), name).oid();
    }

    boolean isPrimary() {
        return target.isEmpty();
    }

    /** The primary key that it is, or that it refers to. */
    ReferencedKey referenced() {
        return target.orElse(new ReferencedKey(table, columns));
    }

    List<ConstraintColumn> parts() {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> new ConstraintColumn(this, index))
                .toList();
    }

    /** As it would stand in CREATE TABLE. */
    String definition(Function<CatalogRelation, String> naming) {
        return target.map(other -> "FOREIGN KEY " + list(columns) + " REFERENCES " + naming.apply(other.table)
                        + list(other.columns))
                .orElse("PRIMARY KEY " + list(columns));
    }

    static String list(List<String> names) {
        return names.stream().map(Quoting::identifier).collect(joining(", ", "(", ")"));
    }
}
