package dev.sluice.database.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.Trimming;
import dev.sluice.database.sql.FilterWriter;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Verdict;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Engine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** One SELECT, with the request's columns and as many of its filters and its limit as mean the same in the database. */
final class DatabaseScan implements Scan {
    private static final Verdict OFF = Verdict.declined("pushdown is off");

    private final DatabaseTable table;
    private final SqlDialect dialect;
    private final ScanRequest request;
    private final FilterWriter conditions;
    private final Map<Filter, Verdict> verdicts = new HashMap<>();
    private final String from;

    DatabaseScan(DatabaseTable table, ScanRequest request) {
        this.table = table;
        this.dialect = table.gateway().dialect();
        this.request = request;
        this.conditions = new FilterWriter(dialect, table.stored(), request);
        List<String> sent = new ArrayList<>();
        if (request.pushdown() != Pushdown.OFF) {
            for (Filter filter : request.filters()) {
                Optional<FilterWriter.WrittenFilter> condition = conditions.write(filter);
                condition.ifPresent(written -> sent.add(written.sql()));
                verdicts.put(
                        filter,
                        condition
                                .map(FilterWriter.WrittenFilter::verdict)
                                .orElse(Verdict.declined("the database may compare these values otherwise")));
            }
        }
        this.from = table.from() + (sent.isEmpty() ? "" : " WHERE " + String.join(" AND ", sent));
    }

    @Override
    public Verdict verdict(Filter filter) {
        return verdicts.getOrDefault(filter, OFF);
    }

    @Override
    public Verdict limitVerdict() {
        if (request.pushdown() == Pushdown.OFF) {
            return OFF;
        }
        if (verdicts.values().stream().anyMatch(verdict -> verdict.kind() != Verdict.Kind.EXACT)) {
            return Verdict.declined("a filter is checked locally");
        }
        boolean sameOrder = request.limit().stream()
                .flatMap(limit -> limit.order().stream())
                .allMatch(key -> conditions.sortKey(key).isPresent());
        if (request.limit().isPresent()
                && limitClause(request.limit().get().rows()).isEmpty()) {
            return Verdict.declined("the database takes no such limit");
        }
        return sameOrder ? Verdict.exact() : Verdict.declined("the database may order these values otherwise");
    }

    @Override
    public List<String> requests() {
        return List.of(select());
    }

    @Override
    public RowStream open(Execution execution) {
        int maxRows = sentLimit()
                .filter(limit -> !dialect.has(SqlDialect.Feature.LIMIT) && limit.rows() <= Integer.MAX_VALUE)
                .map(limit -> (int) limit.rows())
                .orElse(0);
        List<DataType> types = request.columns().stream().map(Column::type).toList();
        RowStream rows = read(select(), types, maxRows, execution);
        return columns().stream().anyMatch(StoredColumn::trimmed)
                ? Trimming.pick(
                        rows, columns(), IntStream.range(0, types.size()).toArray())
                : rows;
    }

    @Override
    public Optional<Count> count() {
        if (request.pushdown() == Pushdown.OFF) {
            return Optional.empty();
        }
        return Optional.of(new Count() {
            @Override
            public String request() {
                return "SELECT COUNT(*) FROM " + from;
            }

            @Override
            public OptionalLong fetch(Execution execution) {
                try (RowStream rows = read(request(), List.of(DataType.BIGINT), 0, execution)) {
                    long count = (Long) requireNonNull(requireNonNull(rows.next())[0]);
                    // A result that is read to its end need not be cancelled.
                    rows.next();
                    return OptionalLong.of(count);
                }
            }
        });
    }

    private RowStream read(String sql, List<DataType> types, int maxRows, Execution execution) {
        return table.gateway().read(new Engine.Statement(sql, table.arguments()), types, maxRows, execution);
    }

    private List<StoredColumn> columns() {
        return request.columns().stream().map(conditions::stored).toList();
    }

    private Optional<ScanRequest.Limit> sentLimit() {
        return request.limit().filter(any -> limitVerdict().kind() == Verdict.Kind.EXACT);
    }

    private String select() {
        return table.select(columns()) + " FROM " + from
                + sentLimit().map(this::orderAndLimit).orElse("");
    }

    private String orderAndLimit(ScanRequest.Limit limit) {
        String order = limit.order().stream()
                .map(key -> conditions.sortKey(key).orElseThrow())
                .collect(joining(", "));
        return (order.isEmpty() ? "" : " ORDER BY " + order)
                + limitClause(limit.rows()).orElseThrow();
    }

    /** Empty text where the driver applies the limit. */
    private Optional<String> limitClause(long rows) {
        try {
            return Optional.of(dialect.has(SqlDialect.Feature.LIMIT) ? dialect.limit(OptionalLong.of(rows), 0) : "");
        } catch (Declined e) {
            return Optional.empty();
        }
    }
}
