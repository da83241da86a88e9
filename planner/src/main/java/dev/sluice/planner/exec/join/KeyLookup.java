package dev.sluice.planner.exec.join;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.JoinKeys;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.Operator.ColumnOrigin;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.TableRead;
import dev.sluice.planner.type.Casts;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Pushdown;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The way that a join's keys reach the tables on one of its sides. */
public final class KeyLookup {
    static final KeyLookup NONE = new KeyLookup(List.of(), Need.NONE);

    /** How much a side depends on being sent keys, least first. */
    enum Need {
        /** The keys would only save reading some rows. */
        NONE,
        /** They are inputs of a table that has been given others. */
        FURTHER_INPUT,
        /** They are inputs of a table that has been given none, and would fall back on its defaults. */
        ONLY_INPUT,
        /** They are inputs of a table that cannot be read without them. */
        REQUIRED_INPUT
    }

    /** One table, and for each of its columns that takes a key, the key's position. */
    private record LookupTarget(TableRead read, Map<Column, Integer> positions, boolean inputs) {}

    private final List<LookupTarget> targets;
    private final Need need;

    private KeyLookup(List<LookupTarget> targets, Need need) {
        this.targets = targets;
        this.need = need;
    }

    /** Traces a side's keys, which are expressions over its fields. */
    static KeyLookup of(List<RexNode> keys, Operator side) {
        Map<TableRead, Map<ColumnOrigin, Integer>> found = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            for (ColumnOrigin origin : side.origins(keys.get(i))) {
                found.computeIfAbsent(origin.read(), read -> new LinkedHashMap<>())
                        .putIfAbsent(origin, i);
            }
        }
        List<LookupTarget> targets = new ArrayList<>();
        List<Need> needs = new ArrayList<>(List.of(Need.NONE));
        found.forEach((read, origins) -> {
            Set<Column> given = read.givenInputs();
            Map<Column, Integer> inputs = new LinkedHashMap<>();
            Map<Column, Integer> others = new LinkedHashMap<>();
            origins.forEach((origin, position) -> {
                if (!origin.isInput()) {
                    others.put(origin.column(), position);
                } else if (!origin.supplied() && !given.contains(origin.column())) {
                    inputs.put(origin.column(), position);
                }
            });
            if (!inputs.isEmpty()) {
                targets.add(new LookupTarget(read, inputs, true));
                needs.add(
                        !read.table().inputs().satisfiedBy(given)
                                ? Need.REQUIRED_INPUT
                                : given.isEmpty() ? Need.ONLY_INPUT : Need.FURTHER_INPUT);
            } else if (!others.isEmpty() && read.pushdown() != Pushdown.OFF) {
                targets.add(new LookupTarget(read, others, false));
            }
        });
        return new KeyLookup(
                targets, needs.stream().max(Comparator.naturalOrder()).orElseThrow());
    }

    Need need() {
        return need;
    }

    /** Whether the keys go to this column as an input. */
    boolean supplies(ColumnOrigin origin) {
        return targets.stream()
                .anyMatch(target -> target.inputs()
                        && target.read() == origin.read()
                        && target.positions().containsKey(origin.column()));
    }

    /** The most keys that are worth sending. */
    int maxKeys() {
        return targets.stream()
                .mapToInt(target -> target.read().table().maxLookupKeys())
                .max()
                .orElse(0);
    }

    /** The run in which the side gives at least its rows with these keys. */
    PlanRun send(PlanRun run, Collection<@Nullable Object[]> keys) {
        PlanRun narrowed = run;
        for (LookupTarget target : targets) {
            Map<Object, List<Object>> values = new LinkedHashMap<>();
            boolean matchesNull = false;
            for (@Nullable Object[] key : keys) {
                matchesNull |= target.positions().values().stream().anyMatch(position -> key[position] == null);
                convert(key, target).ifPresent(value -> values.putIfAbsent(Ordering.key(value.toArray()), value));
            }
            if (target.inputs()
                    || (!matchesNull && values.size() <= target.read().table().maxLookupKeys())) {
                narrowed = narrowed.withKeys(
                        target.read(),
                        new JoinKeys(List.copyOf(target.positions().keySet()), List.copyOf(values.values())));
            }
        }
        return narrowed;
    }

    /** For EXPLAIN: the run in which the side is sent one made-up key. */
    PlanRun sendExample(PlanRun run) {
        PlanRun narrowed = run;
        for (LookupTarget target : targets) {
            List<Column> columns = List.copyOf(target.positions().keySet());
            narrowed = narrowed.withKeys(
                    target.read(),
                    new JoinKeys(
                            columns,
                            List.of(columns.stream()
                                    .map(column -> example(column.type()))
                                    .toList())));
        }
        return narrowed;
    }

    /** A made-up value, for EXPLAIN. */
    public static Object example(DataType type) {
        boolean temporal = type.kind().isDated() || type.equals(DataType.TIME);
        return Casts.cast(temporal ? LocalDate.now(ZoneOffset.UTC) : "0", type);
    }

    /** A key in the columns' own types; empty if the table cannot hold it, and so cannot match it. */
    private static Optional<List<Object>> convert(@Nullable Object[] key, LookupTarget target) {
        List<Object> converted = new ArrayList<>();
        target.positions()
                .forEach((column, position) -> Optional.ofNullable(key[position])
                        .flatMap(value -> Casts.exactly(value, column.type()))
                        .ifPresent(converted::add));
        return converted.size() == target.positions().size() ? Optional.of(converted) : Optional.empty();
    }
}
