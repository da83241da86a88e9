package dev.sluice.planner.exec;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.filter.FilterTranslation;
import dev.sluice.planner.filter.FilterTranslator;
import dev.sluice.spi.Column;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a source's table: offers it the conditions, the keys and the limit, and checks whatever it does not vouch for. */
public final class TableRead implements Operator {
    /**
     * A condition as it stands now.
     *
     * @param offered the filters that the table is shown
     * @param whole whether those say all that the condition does
     */
    private record Clause(
            String text, Predicate<@Nullable Object[]> test, List<Filter> offered, boolean whole, boolean fromJoin) {
        boolean isSettledBy(Scan scan) {
            return whole
                    && offered.stream().allMatch(filter -> scan.verdict(filter).kind() == Verdict.Kind.EXACT);
        }
    }

    private final SourceTable source;
    private final List<Column> columns;
    private final List<CompiledCondition> conditions;
    private final FilterTranslator translator;
    private final Optional<ScanRequest.Limit> limit;
    private final long likelyRows;
    private final boolean bulk;

    public TableRead(
            SourceTable source,
            List<CompiledCondition> conditions,
            FilterTranslator translator,
            Optional<ScanRequest.Limit> limit,
            long likelyRows,
            boolean bulk) {
        this.source = source;
        this.columns = translator.columns();
        this.conditions = conditions;
        this.translator = translator;
        this.limit = limit;
        this.likelyRows = likelyRows;
        this.bulk = bulk;
    }

    public Table table() {
        return source.table();
    }

    public Pushdown pushdown() {
        return source.mount().pushdown();
    }

    /** The inputs that the table's own conditions give values to. */
    public Set<Column> givenInputs() {
        ScanRequest request = request(clauses(List.of()));
        return table().inputs().columns().stream()
                .filter(input -> request.bindings(List.of(input)).isPresent())
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<TableRead> asTableRead() {
        return Optional.of(this);
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return List.of(new ColumnOrigin(this, columns.get(field), false));
    }

    @Override
    public Extent extent(PlanRun run) {
        List<Clause> clauses = clauses(List.of());
        if (isEmpty(clauses)
                || table().hasFewRows()
                || (!table().key().isEmpty()
                        && request(clauses).bindings(table().key()).isPresent())) {
            return Extent.FEW_ROWS;
        }
        if (source.mount().cheap()) {
            return Extent.CHEAP;
        }
        return conditions.isEmpty() && run.keysFor(this).isEmpty() ? Extent.WHOLE : Extent.FILTERED;
    }

    /** The longest list of keys goes in batches. No two share a row, since each is checked against its own keys. */
    @Override
    public RowStream open(PlanRun run) {
        List<JoinKeys> keys = new ArrayList<>(run.keysFor(this));
        if (keys.isEmpty()) {
            return read(run, keys);
        }
        keys.sort(Comparator.comparing(sent -> sent.values().size()));
        if (keys.get(0).values().isEmpty()) {
            return RowStreams.NONE;
        }
        int last = keys.size() - 1;
        return RowStreams.concat(keys.get(last).batches(Math.max(1, table().maxLookupKeys())), batch -> {
            keys.set(last, batch);
            return read(run, keys);
        });
    }

    private RowStream read(PlanRun run, List<JoinKeys> keys) {
        List<Clause> clauses = clauses(keys);
        if (isEmpty(clauses)) {
            return RowStreams.NONE;
        }
        run.execution().checkRunning();
        Scan scan = named(() -> table().plan(request(clauses)));
        RowStream rows = new TableReading(named(() -> scan.open(run.execution())), run);
        return clauses.stream()
                .filter(clause -> !clause.isSettledBy(scan))
                .map(Clause::test)
                .reduce(Predicate::and)
                .map(test -> RowStreams.filter(rows, test))
                .orElse(rows);
    }

    /** The number of rows, if the source can be asked for it and gives one that can be believed. */
    OptionalLong count(Execution execution) {
        return counter().map(count -> named(() -> count.fetch(execution))).orElse(OptionalLong.empty());
    }

    /** Whether the source is asked for only the rows within the limit. */
    public boolean sendsLimit() {
        List<Clause> clauses = clauses(List.of());
        ScanRequest request = request(clauses);
        return !isEmpty(clauses)
                && request.limit().isPresent()
                && named(() -> table().plan(request)).limitVerdict().kind() != Verdict.Kind.DECLINED;
    }

    Optional<Scan.Count> counter() {
        List<Clause> clauses = clauses(List.of());
        if (pushdown() == Pushdown.OFF || isEmpty(clauses)) {
            return Optional.empty();
        }
        Scan scan = named(() -> table().plan(request(clauses)));
        return clauses.stream().allMatch(clause -> clause.isSettledBy(scan)) ? scan.count() : Optional.empty();
    }

    private List<Clause> clauses(List<JoinKeys> keys) {
        List<Clause> clauses = new ArrayList<>();
        for (CompiledCondition condition : conditions) {
            FilterTranslation translation = translator.translate(condition.node());
            List<Filter> offered =
                    translation.conjuncts().stream().filter(this::mayOffer).toList();
            boolean whole = translation.exact()
                    && offered.size() == translation.conjuncts().size();
            clauses.add(new Clause(condition.text(), condition.test()::isTrue, offered, whole, false));
        }
        for (JoinKeys sent : keys) {
            Filter filter = sent.filter();
            String text = sent.columns().stream().map(Column::name).collect(joining(", ", "the join's keys for ", ""));
            clauses.add(new Clause(text, filter.matcher(columns), List.of(filter), true, true));
        }
        return clauses;
    }

    private boolean mayOffer(Filter filter) {
        return pushdown() != Pushdown.OFF
                || filter.equals(FilterTranslation.NEVER.filter())
                || filter.columns().anyMatch(table().inputs().columns()::contains);
    }

    private static boolean isEmpty(List<Clause> clauses) {
        return clauses.stream().anyMatch(clause -> clause.offered().contains(FilterTranslation.NEVER.filter()));
    }

    /** A table that does not know every condition cannot tell when it has found enough rows. */
    private ScanRequest request(List<Clause> clauses) {
        boolean mayLimit = pushdown() != Pushdown.OFF && clauses.stream().allMatch(Clause::whole);
        List<Filter> filters = clauses.stream()
                .flatMap(clause -> clause.offered().stream())
                .distinct()
                .toList();
        List<Filter> joinKeys = clauses.stream()
                .filter(Clause::fromJoin)
                .flatMap(clause -> clause.offered().stream())
                .toList();
        return new ScanRequest(
                columns,
                filters,
                mayLimit ? limit : Optional.empty(),
                pushdown(),
                joinKeys,
                pushdown() == Pushdown.OFF ? Long.MAX_VALUE : likelyRows,
                bulk);
    }

    @Override
    public Explanation explain(PlanRun run) {
        List<Clause> clauses = clauses(run.keysFor(this));
        if (isEmpty(clauses)) {
            return Explanation.of("Skip " + source.name() + ": no row can meet its conditions, so nothing is sent");
        }
        ScanRequest request = request(clauses);
        Scan scan = named(() -> table().plan(request));
        boolean madeUp = !run.keysFor(this).isEmpty()
                || conditions.stream()
                        .map(CompiledCondition::node)
                        .anyMatch(node -> RexTrees.hasSubquery(node)
                                || !RexTrees.variables(node).isEmpty());
        String example = madeUp ? " (with an example key)" : "";
        List<String> notes = new ArrayList<>();
        named(scan::requests).forEach(line -> notes.add("request" + example + ": " + line));
        notes.addAll(scan.notes());
        clauses.forEach(clause -> notes.addAll(explain(clause, scan)));
        limit.ifPresent(wanted -> notes.add(note(
                "LIMIT " + wanted.rows(),
                request.limit().isPresent()
                        ? scan.limitVerdict()
                        : Verdict.declined(whyNotOffered("a condition stays local")))));
        String names = columns.isEmpty()
                ? "no columns"
                : columns.stream().map(Column::name).collect(joining(", "));
        return new Explanation("Read " + source.name() + " (" + Explanation.shorten(names) + ")", notes, List.of());
    }

    private List<String> explain(Clause clause, Scan scan) {
        List<String> notes = new ArrayList<>();
        for (Filter filter : clause.offered()) {
            boolean alone = clause.whole() && clause.offered().size() == 1;
            notes.add(note(alone ? clause.text() : Explanation.shorten(filter.toString()), scan.verdict(filter)));
        }
        if (!clause.whole()) {
            notes.add(note(
                    clause.text(),
                    Verdict.declined(whyNotOffered(
                            "a source is sent only =, <, >, IN, LIKE and IS NULL, of a plain column and constants"))));
        }
        return Collections.unmodifiableList(notes);
    }

    private String whyNotOffered(String reason) {
        return pushdown() == Pushdown.OFF ? "pushdown is off" : reason;
    }

    private static String note(String part, Verdict verdict) {
        String fate = switch (verdict.kind()) {
            case EXACT -> "sent";
            case RECHECK -> "sent, and checked again locally";
            case DECLINED -> "local";
        };
        return fate + ": " + part + (verdict.reason().isEmpty() ? "" : " (" + verdict.reason() + ")");
    }

    private <T> T named(Supplier<T> action) {
        try {
            return action.get();
        } catch (SluiceException e) {
            throw e.in(source.name());
        }
    }

    /** The source's rows: counted, stopped with the statement, and with the table named in any failure. */
    private final class TableReading implements RowStream {
        private static final int REPORT_EVERY = 256;

        private final RowStream rows;
        private final Execution execution;
        private final PlanRun.Resource resource;
        private int unreported;

        TableReading(RowStream rows, PlanRun run) {
            this.rows = rows;
            this.execution = run.execution();
            this.resource = run.hold(() -> {
                report();
                rows.close();
            });
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            execution.checkRunning();
            try {
                @Nullable Object[] row = rows.next();
                if (row != null && ++unreported == REPORT_EVERY) {
                    report();
                }
                return row;
            } catch (SluiceException e) {
                throw e.in(source.name());
            }
        }

        private void report() {
            execution.listener().rowsRead(unreported);
            unreported = 0;
        }

        @Override
        public void close() {
            resource.close();
        }
    }
}
