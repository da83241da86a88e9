package dev.sluice.loader;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The DML that moves staged rows into a table, in SQL that every warehouse takes. Staged columns have reserved names, so
 * no column needs its table's name.
 */
final class RowStatements {
    private static final String ALIAS = " AS s" + Warehouse.RESERVED;
    private static final String RANK = "r" + Warehouse.RESERVED;

    private final LoadJob job;
    private final Warehouse warehouse;
    private final SqlDialect sql;

    /** The rows to publish, with one for each key. */
    private final String from;

    /** Throws if the staged rows repeat a key that the cursor does not settle. */
    RowStatements(LoadJob job, Warehouse warehouse, DatabaseSession session, String stagingTable) {
        this.job = job;
        this.warehouse = warehouse;
        this.sql = warehouse.sql();
        String rows = stagingTable;
        Optional<String> repeated = job.keys().isEmpty() ? Optional.empty() : repeatedKey(session, rows);
        if (repeated.isPresent() && job.cursor().isPresent()) {
            rows = latest(rows, job.cursor().get().field());
            repeated = repeatedKey(session, rows);
        }
        if (repeated.isPresent()) {
            throw new SluiceException(
                    ErrorCode.BAD_KEY,
                    "The query gives duplicate keys, such as " + repeated.get()
                            + job.cursor()
                                    .map(by -> ", in rows that differ but have the same "
                                            + by.field().source().name() + ".")
                                    .orElse(". Make the key unique, or let INCREMENTAL BY choose the latest row."));
        }
        this.from = rows + ALIAS;
    }

    List<String> publish(TableName table, List<TableLayout.Assignment> assignments) {
        String subject = warehouse.subject(table);
        String insert = "INSERT INTO " + sql.quote(table)
                + assignments.stream().map(TableLayout.Assignment::column).collect(joining(", ", " (", ")"))
                + assignments.stream()
                        .map(TableLayout.Assignment::value)
                        .collect(joining(", ", " SELECT ", " FROM " + from));
        if (job.keys().isEmpty()) {
            // Not TRUNCATE, which shows some readers an empty table, and which commits in some warehouses.
            return job.replaces() ? List.of("DELETE FROM " + subject + " WHERE TRUE", insert) : List.of(insert);
        }
        String sameKey = assignments.stream()
                .filter(assignment -> assignment.field().isKey())
                .flatMap(this::equalities)
                .collect(joining(" AND "));
        String updates = assignments.stream()
                .filter(assignment -> !assignment.field().isKey())
                .map(assignment -> assignment.column() + " = " + assignment.value())
                .collect(joining(", "));
        List<String> statements = new ArrayList<>();
        if (job.deletesMissing()) {
            statements.add("DELETE FROM " + subject + whereNone(from, sameKey));
        }
        if (!updates.isEmpty()) {
            statements.add("UPDATE " + subject + " SET " + updates + " FROM " + from + " WHERE " + sameKey);
        }
        statements.add(insert + whereNone(subject, sameKey));
        return statements;
    }

    private static String whereNone(String rows, String condition) {
        return " WHERE NOT EXISTS (SELECT 1 FROM " + rows + " WHERE " + condition + ")";
    }

    private Stream<String> equalities(TableLayout.Assignment key) {
        List<String> stored = warehouse.keyTerms(key.column(), key.field().type());
        List<String> staged = warehouse.keyTerms(key.value(), key.field().type());
        return IntStream.range(0, stored.size()).mapToObj(i -> stored.get(i) + " = " + staged.get(i));
    }

    private Optional<String> repeatedKey(DatabaseSession session, String rows) {
        List<LoadField> keys = job.keys();
        String items = keys.stream()
                .map(key -> sql.readable(staged(key), key.staged().type()))
                .collect(joining(", "));
        return session
                .list(
                        "SELECT " + items + " FROM " + rows + ALIAS + " GROUP BY " + stagedKey()
                                + " HAVING COUNT(*) > 1 LIMIT 1",
                        keys.stream().map(key -> key.staged().type()).toList())
                .stream()
                .findFirst()
                .map(row -> IntStream.range(0, keys.size())
                        .mapToObj(
                                i -> keys.get(i).source().name() + " = " + Values.toSql(Objects.requireNonNull(row[i])))
                        .collect(joining(", ")));
    }

    /** For each key, the distinct rows that have its highest cursor. Paging can deliver one row twice. */
    private String latest(String rows, LoadField cursor) {
        String order = warehouse.cast(
                staged(cursor), cursor.columnType(), warehouse.sql().typeName(cursor.columnType()));
        String columns = job.fields().stream().map(this::staged).collect(joining(", "));
        String distinct = job.fields().stream()
                .flatMap(field -> warehouse.keyTerms(staged(field), field.type()).stream())
                .collect(joining(", "));
        return "(SELECT " + columns + " FROM (SELECT " + columns + ", RANK() OVER (PARTITION BY " + stagedKey()
                + " ORDER BY " + order + " DESC NULLS LAST) AS " + RANK + " FROM " + rows + ")" + ALIAS + " WHERE "
                + RANK + " = 1 GROUP BY " + distinct + ")";
    }

    private String stagedKey() {
        return job.keys().stream()
                .flatMap(key -> warehouse.keyTerms(staged(key), key.type()).stream())
                .collect(joining(", "));
    }

    private String staged(LoadField field) {
        return sql.quote(field.staged().name());
    }
}
