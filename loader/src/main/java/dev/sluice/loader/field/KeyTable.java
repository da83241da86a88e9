package dev.sluice.loader.field;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.DataType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Staged keys, by which other rows are looked up.
 *
 * @param from a FROM clause
 * @param parts the fields of the key, in the order of the query's columns
 */
public record KeyTable(Warehouse warehouse, String from, List<LoadField> parts) {
    /** A condition that the stored row at hand has one of the keys. */
    public String has(List<StoredColumn> columns) {
        return exists(matches(columns));
    }

    /** A condition that the key at hand in another staged table is one of these. */
    public String has(KeyTable other) {
        return exists(IntStream.range(0, parts.size())
                .mapToObj(i -> warehouse.keysEqual(
                        other.parts.get(i).typed(),
                        parts.get(i).typed(),
                        parts.get(i).type()))
                .collect(joining(" AND ")));
    }

    /** A condition that the stored row at hand has the key at hand. */
    public String matches(List<StoredColumn> columns) {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> warehouse.keysEqual(
                        warehouse.sql().quote(columns.get(i).name()),
                        value(parts.get(i), columns.get(i)),
                        columns.get(i).type()))
                .collect(joining(" AND "));
    }

    private String exists(String condition) {
        return "EXISTS (SELECT 1 FROM " + from + " WHERE " + condition + ")";
    }

    /** The column was not made to fit these keys, so a cast to its size could turn one key into another. */
    private static String value(LoadField part, StoredColumn column) {
        boolean comparable =
                column.isPlainText() ? part.type().kind().isText() : isExact(column.type()) && isExact(part.type());
        return comparable ? part.typed() : part.valueFor(column);
    }

    private static boolean isExact(DataType type) {
        return type.kind().isNumber() && !type.kind().isFloatingPoint();
    }
}
