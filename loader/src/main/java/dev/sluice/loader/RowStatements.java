package dev.sluice.loader;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.TableRules.TableTrait;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.TableLayout.Assignment;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The DML that moves staged rows into a table, in SQL that every warehouse takes, and the checks around it. Staged
 * columns have reserved names, so no column needs its table's name.
 */
final class RowStatements {
    /** A smaller table may lose any share of its rows to {@code delete_missing}. */
    private static final int FEWEST_GUARDED_ROWS = 100;

    private final LoadJob job;
    private final Warehouse warehouse;
    private final DatabaseSession session;
    private final TableName table;
    private final TableRules rules;
    private final TableLayout layout;
    private final String staged;
    private final String subject;

    /** The columns by which staged rows find the old ones; none if they do not. */
    private final List<Assignment> key;

    /** Takes the staged rows as a FROM clause. */
    RowStatements(
            LoadJob job, StagingTable staging, String staged, TableName table, TableRules rules, TableLayout layout) {
        this.job = job;
        this.warehouse = staging.warehouse();
        this.session = staging.session();
        this.table = table;
        this.rules = rules;
        this.layout = layout;
        this.staged = staged;
        this.subject = subject(warehouse, table, rules);
        this.key = job.replaces()
                ? replacementKey()
                : assignments(assignment -> assignment.field().isKey());
    }

    /** A table's own rows, without those of its heirs, as the subject of a statement. */
    static String subject(Warehouse warehouse, TableName table, TableRules rules) {
        return (rules.has(TableTrait.HAS_HEIRS) ? "ONLY " : "") + warehouse.subject(table);
    }

    /** Throws if rows that this user cannot see would stay when they should go, or be loaded a second time. */
    static void checkVisible(LoadJob job, TableRules rules, TableLayout layout) {
        List<String> mergeKey = job.keys().stream()
                .flatMap(field -> layout.existing(field).stream())
                .map(StoredColumn::name)
                .toList();
        boolean safe =
                !job.deletes() && (job.keys().isEmpty() || rules.keys().stream().anyMatch(mergeKey::containsAll));
        if (rules.has(TableTrait.HIDES_ROWS) && !safe) {
            throw new SluiceException(
                    ErrorCode.PERMISSION,
                    "The table's row-level security may hide old rows from this user, and the load would leave those as they are. Load as a user who bypasses it.");
        }
    }

    /** Rows that others refer to must stay, so such a table is replaced by a key of its own, if the query gives one. */
    private List<Assignment> replacementKey() {
        return rules.keys().stream()
                .filter(any -> rules.has(TableTrait.REFERRED_TO))
                .map(columns -> Map.entry(
                        columns.size(),
                        assignments(assignment ->
                                columns.contains(assignment.column().name()))))
                .filter(given -> given.getKey() == given.getValue().size())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(List.of());
    }

    RowChanges changes() {
        if (!key.isEmpty()
                && (job.replaces() || key.stream().anyMatch(RowStatements::mayConflate))
                && key.stream().allMatch(part -> part.field().hasValues())) {
            new StagedKeys(warehouse, session)
                    .checkUnique(
                            staged,
                            key.stream()
                                    .map(part -> new StagedKeys.KeyPart(
                                            part.field().source().name(),
                                            part.value(),
                                            part.column().type()))
                                    .toList());
        }
        List<Assignment> written = assignments(
                assignment -> !rules.computed().contains(assignment.column().name()));
        boolean overrides = written.stream().anyMatch(this::isWriteOnce);
        String insert = "INSERT INTO " + warehouse.sql().quote(table)
                + written.stream()
                        .map(this::name)
                        .collect(joining(", ", " (", overrides ? ") OVERRIDING SYSTEM VALUE" : ")"))
                + written.stream().map(Assignment::value).collect(joining(", ", " SELECT ", " FROM " + staged));
        List<String> statements = new ArrayList<>();
        if (job.deletes()) {
            // Not TRUNCATE, which shows some readers an empty table, and which commits in some warehouses.
            statements.add("DELETE FROM " + gone());
        }
        if (key.isEmpty()) {
            statements.add(insert);
        } else {
            statements.addAll(updates(written));
            statements.add(insert + " WHERE " + isNew());
            if (rules.has(TableTrait.SELF_REFERRING)) {
                // An old row may come to refer to a new one, and cease to refer to one that goes.
                Collections.reverse(statements);
            }
        }

        return new RowChanges(
                statements,
                staged,
                written.stream().collect(toMap(assignment -> assignment.column().name(), Assignment::value)),
                rules,
                mayMisbehave() ? Optional.of(this::audit) : Optional.empty());
    }

    /** Whether the statements can succeed and still not leave the staged rows in the table. */
    private boolean mayMisbehave() {
        boolean keyed = !key.isEmpty();
        return rules.has(TableTrait.INTERCEPTED)
                || (rules.has(TableTrait.SECURED) && (keyed || job.deletes()))
                || (rules.has(TableTrait.SELF_REFERRING) && keyed && job.deletes())
                || layout.assignments().stream()
                        .anyMatch(assignment ->
                                rules.computed().contains(assignment.column().name())
                                        || (keyed && isWriteOnce(assignment) && !key.contains(assignment)));
    }

    /** Whether two texts may be stored as one value, as two spellings of a UUID are. */
    private static boolean mayConflate(Assignment part) {
        return part.field().type().kind().isText() && !part.column().isPlainText();
    }

    /** Some warehouses refuse to write a unique column of a row that others refer to, even with the value that it has. */
    private List<String> updates(List<Assignment> written) {
        List<Assignment> all = written.stream()
                .filter(assignment -> !key.contains(assignment) && !isWriteOnce(assignment))
                .toList();
        List<Assignment> unique = all.stream()
                .filter(assignment -> rules.has(TableTrait.REFERRED_TO)
                        && rules.keys().stream()
                                .anyMatch(columns ->
                                        columns.contains(assignment.column().name())))
                .toList();
        if (unique.isEmpty()) {
            return update(all, "").toList();
        }
        String same = equal(unique, " IS NOT DISTINCT FROM ");
        return Stream.concat(
                        update(
                                all.stream()
                                        .filter(assignment -> !unique.contains(assignment))
                                        .toList(),
                                " AND " + same),
                        update(all, " AND NOT (" + same + ")"))
                .toList();
    }

    private Stream<String> update(List<Assignment> columns, String andCondition) {
        String set = columns.stream()
                .map(assignment -> name(assignment) + " = " + assignment.value())
                .collect(joining(", "));
        return columns.isEmpty()
                ? Stream.empty()
                : Stream.of("UPDATE " + subject + " SET " + set + " FROM " + staged + " WHERE " + rules.everyRow()
                        + " AND " + equal(key, " = ") + andCondition);
    }

    /** Throws if {@code delete_missing} would remove more rows than it may. It runs before the table's layout changes. */
    void checkDeletions() {
        long old = countOldRows();
        Optional<Integer> allowed = job.options().find(LoadOptions.MAX_DELETED);
        long most = allowed.map(Integer::longValue).orElse(old < FEWEST_GUARDED_ROWS ? old : old / 2);
        if (old <= most) {
            return;
        }
        long gone =
                key.stream().allMatch(part -> layout.existing(part.field()).isPresent()) ? session.count(gone()) : old;
        if (gone > most) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "delete_missing would remove " + gone + " of the table's " + old + " rows, which is more than "
                            + (allowed.isPresent() ? "max_deleted" : "half")
                            + ". If the query is right, set OPTIONS (max_deleted = " + gone + ").");
        }
    }

    /** Works out how many rows the table should end with, and gives the check that it has those and every staged row. */
    private Runnable audit() {
        long added = session.count(key.isEmpty() ? staged : staged + " WHERE " + isNew());
        long expected = countOldRows() - (job.deletes() ? session.count(gone()) : 0) + added;
        String given = "SELECT " + rowDigest(Assignment::value) + " FROM " + staged;
        String stored = "SELECT " + rowDigest(this::name) + " FROM " + oldRows();
        // An old row that is like an appended one must not stand in for it.
        boolean appends = key.isEmpty() && !job.deletes();
        long alikeBefore = appends ? countAlike(stored, given) : 0;
        return () -> {
            long found = countOldRows();
            long wrong = appends
                    ? Math.abs(alikeBefore + added - countAlike(stored, given))
                    : session.count("(" + given + " EXCEPT ALL " + stored + ") q");
            if (found != expected || wrong > 0) {
                throw new SluiceException(
                        ErrorCode.REMOTE_ERROR,
                        "The table did not take the rows as they were given: "
                                + (found != expected
                                        ? "it would have " + found + " rows and not " + expected
                                        : wrong + " of them would be missing or have other values")
                                + ". Look at its triggers, rules, policies and foreign keys, and leave out of the query any column that the table fills for itself.");
            }
        };
    }

    private long countAlike(String stored, String given) {
        return session.count("(" + stored + ") q WHERE digest IN (" + given + ")");
    }

    /** A digest of a row's values as text. Each follows its length, so that two rows cannot run together alike. */
    private String rowDigest(Function<Assignment, String> sql) {
        String row = layout.assignments().stream()
                .map(assignment -> warehouse.cast(
                        sql.apply(assignment), assignment.column().type(), DataType.VARCHAR))
                .map(text -> "COALESCE(LENGTH(" + text + ") || ':' || "
                        + warehouse.keyTerms(text, DataType.VARCHAR).get(1) + ", '-')")
                .collect(joining(" || "));
        return "MD5(" + row + ") AS digest";
    }

    long countOldRows() {
        return session.count(oldRows());
    }

    private String oldRows() {
        return subject + " WHERE " + rules.everyRow();
    }

    /** The old rows that a load which deletes does not bring again. */
    private String gone() {
        return oldRows()
                + (key.isEmpty()
                        ? ""
                        : " AND NOT EXISTS (SELECT 1 FROM " + staged + " WHERE " + equal(key, " = ") + ")");
    }

    private String isNew() {
        return "NOT EXISTS (SELECT 1 FROM " + oldRows() + " AND " + equal(key, " = ") + ")";
    }

    private String equal(List<Assignment> columns, String operator) {
        return columns.stream()
                .flatMap(assignment -> {
                    DataType type = assignment.column().type();
                    List<String> stored = warehouse.keyTerms(name(assignment), type);
                    List<String> given = warehouse.keyTerms(assignment.value(), type);
                    return IntStream.range(0, stored.size()).mapToObj(i -> stored.get(i) + operator + given.get(i));
                })
                .collect(joining(" AND "));
    }

    private boolean isWriteOnce(Assignment assignment) {
        return rules.writeOnce().contains(assignment.column().name());
    }

    private List<Assignment> assignments(Predicate<Assignment> wanted) {
        return layout.assignments().stream().filter(wanted).toList();
    }

    private String name(Assignment assignment) {
        return warehouse.sql().quote(assignment.column().name());
    }
}
