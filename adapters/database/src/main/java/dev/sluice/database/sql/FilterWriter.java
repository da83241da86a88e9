package dev.sluice.database.sql;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.StoredColumn;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Verdict;
import dev.sluice.spi.engine.Declined;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Writes a request's filters as conditions that pass the same rows or more, as far as the dialect can vouch for it. */
public final class FilterWriter {
    /** Some databases take no more than a megabyte of SQL. */
    private static final int MAX_LENGTH = 400_000;

    /** A condition, and whether it passes only the rows that its filter does. */
    public record WrittenFilter(String sql, boolean exact) {
        public Verdict verdict() {
            return exact ? Verdict.exact() : Verdict.recheck("the database may match more rows");
        }
    }

    private final SqlDialect dialect;
    private final PredicateWriter predicates;
    private final ScanRequest request;
    private final Map<String, StoredColumn> columns = new HashMap<>();

    public FilterWriter(SqlDialect dialect, List<StoredColumn> columns, ScanRequest request) {
        this.dialect = dialect;
        this.predicates = new PredicateWriter(dialect);
        this.request = request;
        columns.forEach(column -> this.columns.put(column.name(), column));
    }

    public StoredColumn stored(Column column) {
        return Objects.requireNonNull(columns.get(column.name()));
    }

    /** An item of ORDER BY, if the database orders the column as Sluice does, or is trusted to. */
    public Optional<String> sortKey(ScanRequest.SortKey key) {
        Column column = key.column();
        return unlessDeclined(() -> isTrusted(column) ? dialect.quote(column.name()) : dialect.sortable(term(column)))
                .map(sql -> dialect.sortKey(sql, key.descending(), key.nullsFirst(), column.nullable()));
    }

    public Optional<WrittenFilter> write(Filter filter) {
        Optional<WrittenFilter> condition;
        if (filter instanceof Filter.And and) {
            condition = join(and.terms(), true);
        } else if (filter instanceof Filter.Or or) {
            condition = join(or.terms(), false);
        } else {
            condition = leaf((Filter.Leaf) filter);
        }
        return condition.filter(written -> written.sql().length() <= MAX_LENGTH);
    }

    /** An AND only grows wider by losing a term, but an OR needs them all. */
    private Optional<WrittenFilter> join(List<Filter> terms, boolean and) {
        if (terms.isEmpty()) {
            return Optional.of(new WrittenFilter(and ? "1 = 1" : "1 = 0", true));
        }
        List<WrittenFilter> written =
                terms.stream().flatMap(term -> write(term).stream()).toList();
        boolean whole = written.size() == terms.size();
        if (written.isEmpty() || written.size() > dialect.maxTerms() || !(whole || and)) {
            return Optional.empty();
        }
        return Optional.of(new WrittenFilter(
                written.stream().map(WrittenFilter::sql).collect(joining(and ? " AND " : " OR ", "(", ")")),
                whole && written.stream().allMatch(WrittenFilter::exact)));
    }

    /** Prefers the wider condition, which can use an index. The exact one is added only if a limit depends on it. */
    private Optional<WrittenFilter> leaf(Filter.Leaf leaf) {
        Column column = leaf.column();
        List<Object> values = PredicateWriter.values(leaf);
        if (values.size() > dialect.maxTerms()
                || !values.stream().allMatch(value -> predicates.canWrite(value) && fits(value, column.type()))) {
            return Optional.empty();
        }
        if (isTrusted(column) || (values.isEmpty() && stored(column).form() != StoredColumn.StorageForm.CONVERTED)) {
            return Optional.of(new WrittenFilter(predicates.asItStands(dialect.quote(column.name()), leaf), true));
        }
        Optional<String> exact = unlessDeclined(() -> predicates.exact(term(column), leaf));
        Optional<String> wider = dialect.wider(stored(column), leaf);
        if (wider.isEmpty()) {
            return exact.map(sql -> new WrittenFilter(sql, true));
        }
        return Optional.of(
                exact.isPresent() && request.limit().isPresent()
                        ? new WrittenFilter("(" + wider.get() + " AND " + exact.get() + ")", true)
                        : new WrittenFilter(wider.get(), false));
    }

    private boolean isTrusted(Column column) {
        return request.pushdown() == Pushdown.TRUST
                && stored(column).form() != StoredColumn.StorageForm.CONVERTED
                && column.type().kind() != DataType.Kind.JSON;
    }

    /** Whether the database can compare a decimal with the column without rounding either. */
    private static boolean fits(Object value, DataType column) {
        return !(value instanceof BigDecimal decimal)
                || column.scale() == DataType.UNSPECIFIED
                || (decimal.scale() <= column.scale()
                        && Math.max(1, decimal.precision() - decimal.scale()) + column.scale()
                                <= PredicateWriter.MAX_DIGITS);
    }

    private SqlTerm term(Column column) throws Declined {
        if (column.type().kind() == DataType.Kind.JSON || column.type().kind() == DataType.Kind.BINARY) {
            throw new Declined("it compares JSON or binary values");
        }
        return dialect.term(stored(column));
    }

    private static Optional<String> unlessDeclined(SqlTerm.DeclinableSql attempt) {
        try {
            return Optional.of(attempt.write());
        } catch (Declined e) {
            return Optional.empty();
        }
    }
}
