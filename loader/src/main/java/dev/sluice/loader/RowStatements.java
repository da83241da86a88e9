package dev.sluice.loader;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.TableRules.TableTrait;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.RowStatement.RowEffect;
import dev.sluice.loader.TableLayout.Assignment;
import dev.sluice.loader.field.StagedLoad;
import dev.sluice.spi.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The DML that moves staged rows into a table, in SQL that every warehouse takes. Staged columns have reserved names, so
 * no column needs its table's name.
 */
final class RowStatements {
    private final LoadJob job;
    private final Warehouse warehouse;
    private final DatabaseSession session;
    private final TableState table;
    private final TableRules rules;
    private final TableLayout layout;
    private final OldRows old;
    private final String staged;

    /** The time that is written in the tracking columns, in SQL. */
    private final String now;

    /** The columns by which staged rows find the old ones; none if they do not. */
    private final List<Assignment> key;

    private final List<Assignment> written;

    /** The conditions on the old rows that go. No row meets two. */
    private final List<String> gone;

    /** Takes the conditions on the old rows that go with the rows of a parent table. */
    RowStatements(LoadJob job, TableState table, StagedLoad load, List<String> goneWithParent, Instant now) {
        this.job = job;
        this.warehouse = load.table().warehouse();
        this.session = load.table().session();
        this.table = table;
        this.rules = table.rules();
        this.layout = table.layout();
        this.old = table.rowsInScope();
        this.staged = load.rows().from();
        this.now = warehouse.sql().literal(now);
        this.key = job.replaces()
                ? replacementKey()
                : assignments(assignment -> assignment.field().isKey());
        this.written = assignments(
                assignment -> !rules.computed().contains(assignment.column().name()));
        this.gone = new ArrayList<>(goneWithParent);
        if (load.gone() == StagedLoad.GoneRows.UNSTAGED && !key.isEmpty()) {
            gone.add("NOT EXISTS (SELECT 1 FROM " + staged + " WHERE " + sameKey() + ")");
        } else {
            load.isGone(key.stream().map(Assignment::column).toList()).ifPresent(gone::add);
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

    /** In the order in which they run. */
    List<RowStatement> statements() {
        List<RowStatement> statements = new ArrayList<>();
        if (job.keepsHistory()) {
            // Rows from before the table had a history begin now.
            String from = name(TrackingColumn.VALID_FROM);
            statements.add(
                    new RowStatement(RowEffect.TIDIES, stamp(old.where(from + " IS NULL"), TrackingColumn.VALID_FROM)));
        }
        gone.forEach(condition -> statements.add(new RowStatement(RowEffect.DELETES, remove(old.where(condition)))));
        if (!key.isEmpty()) {
            statements.addAll(job.keepsHistory() ? supersede() : updates());
        }
        statements.add(new RowStatement(RowEffect.INSERTS, insert()));
        if (rules.has(TableTrait.SELF_REFERRING) && !key.isEmpty() && !job.keepsHistory()) {
            // An old row may come to refer to a new one, and cease to refer to one that goes.
            Collections.reverse(statements);
        }
        return statements;
    }

    RowChanges changes(List<RowStatement> statements) {
        checkStoredKeys();
        return new RowChanges(
                statements.stream().map(RowStatement::sql).toList(),
                staged,
                written.stream().collect(toMap(assignment -> assignment.column().name(), Assignment::value)),
                rules,
                mayMisbehave() ? Optional.of(this::audit) : Optional.empty());
    }

    private void checkStoredKeys() {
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
    }

    /** Whether two texts may be stored as one value, as two spellings of a UUID are. */
    private static boolean mayConflate(Assignment part) {
        return part.field().type().kind().isText() && !part.column().isPlainText();
    }

    private String remove(OldRows rows) {
        if (job.keepsHistory()) {
            return job.marksMissing()
                    ? stamp(rows.live(), TrackingColumn.VALID_TO, TrackingColumn.DELETED_AT)
                    : stamp(rows.live(), TrackingColumn.VALID_TO);
        }
        // Not TRUNCATE, which shows some readers an empty table, and which commits in some warehouses.
        return job.marksMissing() ? stamp(rows.live(), TrackingColumn.DELETED_AT) : "DELETE FROM " + rows.from();
    }

    private String stamp(OldRows rows, TrackingColumn... columns) {
        return "UPDATE " + rows.subject() + " SET "
                + Stream.of(columns).map(column -> name(column) + " = " + now).collect(joining(", ")) + " WHERE "
                + rows.scope();
    }

    private String insert() {
        boolean overrides = written.stream().anyMatch(this::isWriteOnce);
        boolean versioned = job.keepsHistory();
        return "INSERT INTO " + warehouse.sql().quote(table.name())
                + written.stream().map(assignment -> name(assignment.column())).collect(joining(", ", " (", ""))
                + (versioned ? ", " + name(TrackingColumn.VALID_FROM) : "")
                + (overrides ? ") OVERRIDING SYSTEM VALUE" : ")")
                + written.stream().map(Assignment::value).collect(joining(", ", " SELECT ", ""))
                + (versioned ? ", " + now : "")
                + " FROM " + unmatchedIn(versioned ? old.live() : old);
    }

    private List<RowStatement> supersede() {
        List<Assignment> compared = changeable();
        return compared.isEmpty()
                ? List.of()
                : List.of(new RowStatement(
                        RowEffect.SUPERSEDES,
                        update(
                                old.live(),
                                List.of(name(TrackingColumn.VALID_TO) + " = " + now),
                                "NOT " + same(compared))));
    }

    /** Some warehouses refuse to write a unique column of a row that others refer to, even with the value that it has. */
    private List<RowStatement> updates() {
        List<Assignment> all = differing(changeable());
        List<Assignment> unique = all.stream()
                .filter(assignment -> rules.has(TableTrait.REFERRED_TO)
                        && rules.keys().stream()
                                .anyMatch(columns ->
                                        columns.contains(assignment.column().name())))
                .toList();
        List<Assignment> others =
                all.stream().filter(assignment -> !unique.contains(assignment)).toList();
        List<RowStatement> updates = new ArrayList<>();
        if (!others.isEmpty() || isMarkable()) {
            updates.add(assign(others, same(unique) + " AND NOT (" + same(others) + " AND " + old.isLive() + ")"));
        }
        if (!unique.isEmpty()) {
            updates.add(assign(all, "NOT " + same(unique)));
        }
        return updates;
    }

    /** Leaves out the columns that no row changes, where writing a column costs more than finding that out. */
    private List<Assignment> differing(List<Assignment> columns) {
        if (!warehouse.updatesByColumn()
                || columns.isEmpty()
                || !table.exists()
                || !layout.changes().isEmpty()) {
            return columns;
        }
        String query = columns.stream()
                .map(column -> "COUNT(CASE WHEN NOT " + same(List.of(column)) + " THEN 1 END)")
                .collect(joining(
                        ", ",
                        "SELECT ",
                        " FROM " + staged + ", " + old.where(sameKey()).from()));
        @Nullable
        Object[] counts = session.list(query, Collections.nCopies(columns.size(), DataType.BIGINT))
                .get(0);
        return IntStream.range(0, columns.size())
                .filter(i -> !Objects.equals(counts[i], 0L))
                .mapToObj(columns::get)
                .toList();
    }

    private RowStatement assign(List<Assignment> columns, String condition) {
        List<String> set = new ArrayList<>();
        columns.forEach(assignment -> set.add(name(assignment.column()) + " = " + assignment.value()));
        if (isMarkable()) {
            set.add(name(TrackingColumn.DELETED_AT) + " = NULL");
        }
        return new RowStatement(RowEffect.UPDATES, update(old, set, condition));
    }

    private String update(OldRows rows, List<String> set, String condition) {
        return "UPDATE " + rows.subject() + " SET " + String.join(", ", set) + " FROM " + staged + " WHERE "
                + rows.scope() + " AND " + sameKey() + " AND " + condition;
    }

    private List<Assignment> changeable() {
        return written.stream()
                .filter(assignment -> !key.contains(assignment) && !isWriteOnce(assignment))
                .toList();
    }

    private boolean isMarkable() {
        return layout.tracking().contains(TrackingColumn.DELETED_AT);
    }

    /** Whether the statements can succeed and still not leave the staged rows in the table. */
    private boolean mayMisbehave() {
        boolean keyed = !key.isEmpty();
        return rules.has(TableTrait.INTERCEPTED)
                || (rules.has(TableTrait.SECURED) && (keyed || !gone.isEmpty()))
                || (rules.has(TableTrait.SELF_REFERRING) && keyed && !gone.isEmpty())
                || layout.assignments().stream()
                        .anyMatch(assignment ->
                                rules.computed().contains(assignment.column().name())
                                        || (keyed && isWriteOnce(assignment) && !key.contains(assignment)));
    }

    private Runnable audit() {
        OldRows live = old.live();
        return new RowAudit(warehouse, session, layout.assignments(), staged, live)
                .begin(
                        gone.stream()
                                .mapToLong(condition ->
                                        session.count(live.where(condition).from()))
                                .sum(),
                        session.count(unmatchedIn(live)),
                        !key.isEmpty());
    }

    /** The staged rows that match none of these, as a FROM clause. */
    private String unmatchedIn(OldRows rows) {
        return staged
                + (key.isEmpty()
                        ? ""
                        : " WHERE NOT EXISTS (SELECT 1 FROM "
                                + rows.where(sameKey()).from() + ")");
    }

    private String sameKey() {
        return key.stream()
                .map(part -> warehouse.keysEqual(
                        name(part.column()), part.value(), part.column().type()))
                .collect(joining(" AND "));
    }

    private String same(List<Assignment> columns) {
        return columns.isEmpty()
                ? "TRUE"
                : columns.stream()
                        .map(assignment -> warehouse.holds(assignment.column(), assignment.value()))
                        .collect(joining(" AND ", "(", ")"));
    }

    private boolean isWriteOnce(Assignment assignment) {
        return rules.writeOnce().contains(assignment.column().name());
    }

    private List<Assignment> assignments(Predicate<Assignment> wanted) {
        return layout.assignments().stream().filter(wanted).toList();
    }

    private String name(StoredColumn column) {
        return warehouse.sql().quote(column.name());
    }

    private String name(TrackingColumn column) {
        return warehouse.sql().quote(column.columnName());
    }
}
