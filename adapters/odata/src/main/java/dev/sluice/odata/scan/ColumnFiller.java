package dev.sluice.odata.scan;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.Setback;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.UrlLiterals;
import dev.sluice.odata.vendor.ODataVendor;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the columns that a plan's own request cannot bring: those that there is no room to name, by a second read that
 * is held in memory, and those that the vendor gives only for one entity at a time.
 */
final class ColumnFiller {
    private final ScanContext scan;
    private final CollectionPlan plan;
    private final ODataAddress base;
    private final List<Column> unnamed;
    private final Map<List<Object>, @Nullable Object[]> secondRead = new HashMap<>();
    private final MemoryReservation memory;

    private ColumnFiller(ScanContext scan, Execution holder, CollectionPlan plan, ODataAddress base) {
        this.scan = scan;
        this.plan = plan;
        this.base = base;
        this.unnamed = plan.selection().columnsOf(plan.unnamed());
        this.memory = holder.reserve("read of more columns than one URL can name");
    }

    /** @param holder the execution whose end gives back the memory */
    static RowSink before(RowSink sink, ScanContext scan, Execution holder, CollectionPlan plan, ODataAddress base) {
        if (plan.unnamed().isEmpty() && plan.selection().singleReads().isEmpty()) {
            return sink;
        }
        ColumnFiller filler = new ColumnFiller(scan, holder, plan, base);
        return (List<@Nullable Object[]> rows) -> sink.accept(filler.fill(rows));
    }

    private List<@Nullable Object[]> fill(List<@Nullable Object[]> rows) {
        List<@Nullable Object[]> filled = unnamed.isEmpty() ? rows : fillUnnamed(rows);
        for (ODataVendor.SingleRead read : plan.selection().singleReads()) {
            scan.<@Nullable Object[]>sideBySide(filled, row -> fill(row, read));
        }
        return filled;
    }

    /** Returns the rows that the second read has too. Any other has been deleted since it came. */
    private synchronized List<@Nullable Object[]> fillUnnamed(List<@Nullable Object[]> rows) {
        CollectionPlan second = plan.forUnnamed();
        if ((plan.resource().many() && plan.resource().key().isEmpty())
                || second.unnamed().size() >= plan.unnamed().size()) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The service sends " + Setback.names(unnamed)
                            + " only by name, and one request cannot name them."
                            + " Select fewer columns, or raise maxUrlLength.");
        }
        if (!rows.stream().allMatch(row -> secondRead.containsKey(key(plan, row)))) {
            secondRead.clear();
            memory.clear();
            new CollectionReader(scan, second).readOrFail(base, found -> hold(second, found));
        }
        List<@Nullable Object[]> filled = new ArrayList<>();
        for (@Nullable Object[] row : rows) {
            @Nullable Object[] rest = secondRead.get(key(plan, row));
            if (rest != null) {
                copy(unnamed, second, rest, row);
                filled.add(row);
            }
        }
        return filled;
    }

    private boolean hold(CollectionPlan second, List<@Nullable Object[]> rows) {
        synchronized (secondRead) {
            for (@Nullable Object[] row : rows) {
                memory.hold(row);
                if (secondRead.put(key(second, row), row) != null) {
                    throw new SluiceException(
                            ErrorCode.BAD_REPLY,
                            "Two rows have one key, so a second read cannot bring " + Setback.names(unnamed) + ".");
                }
            }
        }
        return true;
    }

    private void fill(@Nullable Object[] row, ODataVendor.SingleRead read) {
        List<Column> columns = plan.selection().columnsOf(read.properties());
        ScanRequest request = new ScanRequest(columns, List.of(), Optional.empty(), Pushdown.OFF);
        CollectionPlan one = new CollectionPlan(plan.dialect(), plan.resource().one(), request, null);
        List<?> values = plan.resource().key().stream()
                .map(column -> row[plan.columns().indexOf(column)])
                .toList();
        String key = UrlLiterals.key(
                        plan.resource().shape().key(), values, plan.dialect().version())
                .orElseThrow();
        ODataAddress address = ODataAddress.of(ODataAddress.segment(read.set() + key))
                .with("$select", String.join(",", read.properties()));
        PageChain entity = new PageChain(scan, one, address);
        entity.sample().forEach(found -> copy(columns, one, found, row));
        // An entity that is not in that set is of another type, or has nothing there, and so its columns are NULL.
        RefusalException refusal = entity.refusal();
        if (refusal != null && refusal.status() != Setback.NOT_FOUND) {
            throw refusal.adding(
                    "The request is for " + Setback.names(columns) + ". Name only the columns that you need.");
        }
    }

    private void copy(List<Column> columns, CollectionPlan from, @Nullable Object[] source, @Nullable Object[] row) {
        columns.forEach(column ->
                row[plan.columns().indexOf(column)] = source[from.columns().indexOf(column)]);
    }

    private static List<Object> key(CollectionPlan plan, @Nullable Object[] row) {
        return plan.resource().key().stream()
                .flatMap(column -> Stream.ofNullable(row[plan.columns().indexOf(column)]))
                .map(Values::key)
                .toList();
    }
}
