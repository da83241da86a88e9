package dev.sluice.odata.feed;

import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.payload.ChangeNote;
import dev.sluice.odata.payload.EntityIds;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.vendor.ODataVendor;
import dev.sluice.spi.Values;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the entries of a round of changes come to for each key: a row, a deletion, or a row that must be asked for. */
final class NetChanges implements RowSink {
    /** The last word on one key. The row counts only if the kind is {@code WHOLE}. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Latest(
            List<Object> key,
            ChangeNote.ChangeKind kind,
            @Nullable Object[] row) {}

    private final ODataResource set;
    private final int[] keyIndexes;
    private final int width;
    private final boolean ordered;
    private final Predicate<@Nullable Object[]> isDeletion;
    private final MemoryReservation memory;
    private final Map<List<Object>, Latest> byKey = new LinkedHashMap<>();
    private @Nullable String obstacle;

    NetChanges(CollectionPlan plan, MemoryReservation memory) {
        ODataVendor vendor = plan.dialect().vendor();
        this.set = plan.resource();
        this.keyIndexes = set.key().stream().mapToInt(plan.columns()::indexOf).toArray();
        this.width = plan.columns().size();
        this.ordered = vendor.ordersChanges();
        this.isDeletion = vendor.deletion(set)
                .map(filter -> filter.matcher(plan.columns()))
                .orElse(row -> false);
        this.memory = memory;
    }

    @Override
    public boolean accept(List<@Nullable Object[]> entries) {
        for (int i = 0; i < entries.size() && obstacle == null; i++) {
            add(entries.get(i));
        }
        return obstacle == null;
    }

    private void add(@Nullable Object[] entry) {
        if (!(entry[width] instanceof ChangeNote note)) {
            obstacle = "the changes did not come as JSON";
            return;
        }
        if (note.kind() == ChangeNote.ChangeKind.LINK) {
            return;
        }
        List<Object> key = keyOf(entry).or(() -> EntityIds.key(note.id(), set)).orElse(null);
        if (key == null) {
            obstacle = "a change did not say which row it was for";
            return;
        }
        ChangeNote.ChangeKind kind = isDeletion.test(entry) ? ChangeNote.ChangeKind.DELETED : note.kind();
        List<Object> identity = identity(key);
        Latest earlier = byKey.get(identity);
        // What follows a deletion may be a new row, or only an earlier change that came twice.
        boolean doubtful = !ordered
                || (earlier != null
                        && earlier.kind != ChangeNote.ChangeKind.WHOLE
                        && kind != ChangeNote.ChangeKind.DELETED);
        byKey.put(
                identity,
                new Latest(key, doubtful ? ChangeNote.ChangeKind.PARTIAL : kind, Arrays.copyOf(entry, width)));
        if (earlier == null && !memory.tryGrow(MemoryReservation.costOf(entry) + 2 * MemoryReservation.costOf(key))) {
            obstacle = "there are more changes than fit in memory";
        }
    }

    /** Why the changes cannot be used, if they cannot. */
    Optional<String> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    List<List<Object>> keys() {
        return byKey.values().stream().map(Latest::key).toList();
    }

    List<@Nullable Object[]> wholeRows() {
        return of(ChangeNote.ChangeKind.WHOLE).map(Latest::row).toList();
    }

    /** The keys whose rows the changes do not settle. */
    List<List<Object>> unsettledKeys() {
        return of(ChangeNote.ChangeKind.PARTIAL).map(Latest::key).toList();
    }

    boolean isUnsettled(@Nullable Object[] row) {
        return keyOf(row)
                .map(key -> byKey.get(identity(key)))
                .filter(latest -> latest.kind == ChangeNote.ChangeKind.PARTIAL)
                .isPresent();
    }

    private Stream<Latest> of(ChangeNote.ChangeKind kind) {
        return byKey.values().stream().filter(latest -> latest.kind == kind);
    }

    private Optional<List<Object>> keyOf(@Nullable Object[] row) {
        List<Object> key = new ArrayList<>(keyIndexes.length);
        for (int index : keyIndexes) {
            Object value = row[index];
            if (value == null) {
                return Optional.empty();
            }
            key.add(value);
        }
        return Optional.of(key);
    }

    private static List<Object> identity(List<Object> key) {
        return key.size() == 1
                ? List.of(Values.key(key.get(0)))
                : key.stream().map(Values::key).toList();
    }
}
