package dev.sluice.loader;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.field.LoadField;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds repeated keys among staged rows. Staged columns have reserved names, so no column needs its table's name. */
record StagedKeys(Warehouse warehouse, DatabaseSession session) {
    private static final String ALIAS = " AS s" + Warehouse.RESERVED;
    private static final String RANK = "r" + Warehouse.RESERVED;

    /** One column of a key: its name in the query, and the SQL for its value. */
    record KeyPart(String name, String sql, DataType type) {}

    /** The rows to publish as a FROM clause, with one for each key. Throws if the cursor does not settle a repeated key. */
    String distinctRows(LoadJob job, String stagingTable) {
        List<KeyPart> key = job.keys().stream().map(StagedKeys::staged).toList();
        String rows = allRows(stagingTable);
        Optional<String> repeated = key.isEmpty() ? Optional.empty() : repeated(rows, key);
        if (repeated.isPresent() && job.hasChildren()) {
            throw duplicate(repeated.get() + ", whose children could not be told apart.");
        }
        if (repeated.isPresent() && job.cursor().isPresent()) {
            rows = latest(job, stagingTable, key) + ALIAS;
            repeated = repeated(rows, key);
        }
        if (repeated.isPresent()) {
            throw duplicate(repeated.get()
                    + job.cursor()
                            .map(by -> ", in rows that differ but have the same "
                                    + by.field().source().name() + ".")
                            .orElse(". Make the key unique, or let INCREMENTAL BY choose the latest row."));
        }
        return rows;
    }

    /** What {@link #distinctRows} gives when no row has to be left out. */
    static String allRows(String stagingTable) {
        return stagingTable + ALIAS;
    }

    /** Throws if two rows have one key. A key with a NULL in it equals no other. */
    void checkUnique(String rows, List<KeyPart> key) {
        repeated(rows, key).ifPresent(example -> {
            throw duplicate(example + ", as the table stores them.");
        });
    }

    private static SluiceException duplicate(String example) {
        return new SluiceException(ErrorCode.BAD_KEY, "The query gives duplicate keys, such as " + example);
    }

    private Optional<String> repeated(String rows, List<KeyPart> key) {
        String query = "SELECT "
                + key.stream()
                        .map(part -> warehouse.sql().readable(part.sql(), part.type()))
                        .collect(joining(", "))
                + " FROM " + rows
                + key.stream().map(part -> part.sql() + " IS NOT NULL").collect(joining(" AND ", " WHERE ", ""))
                + " GROUP BY " + terms(key) + " HAVING COUNT(*) > 1 LIMIT 1";
        return session.list(query, key.stream().map(KeyPart::type).toList()).stream()
                .findFirst()
                .map(row -> IntStream.range(0, key.size())
                        .mapToObj(i -> key.get(i).name() + " = " + Values.toSql(Objects.requireNonNull(row[i])))
                        .collect(joining(", ")));
    }

    /** For each key, the distinct rows that have its highest cursor. Paging can deliver one row twice. */
    private String latest(LoadJob job, String rows, List<KeyPart> key) {
        String columns = job.fields().stream().map(LoadField::stagedName).collect(joining(", "));
        return "(SELECT " + columns + " FROM (SELECT " + columns + ", RANK() OVER (PARTITION BY " + terms(key)
                + " ORDER BY "
                + job.cursor().orElseThrow().field().typed() + " DESC NULLS LAST) AS " + RANK + " FROM " + rows + ")"
                + ALIAS + " WHERE " + RANK + " = 1 GROUP BY "
                + terms(job.fields().stream().map(StagedKeys::staged).toList()) + ")";
    }

    private String terms(List<KeyPart> parts) {
        return parts.stream()
                .flatMap(part -> warehouse.keyTerms(part.sql(), part.type()).stream())
                .collect(joining(", "));
    }

    private static KeyPart staged(LoadField field) {
        return new KeyPart(
                field.source().name(), field.stagedName(), field.staged().type());
    }
}
