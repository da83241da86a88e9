package dev.sluice.planner.bind;

import com.google.common.collect.Iterables;
import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.GroupingBits;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.function.AggregateBinding;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Puts a SELECT's groups under it, and makes its expressions read the groups' keys and aggregates. */
final class GroupBinder {
    private final Scope scope;
    private final TextPosition at;
    private final List<List<RexNode>> sets;

    /** What is computed for each row before grouping, each with its position: the keys, and then what aggregates read. */
    private final Map<RexNode, Integer> inputs = new LinkedHashMap<>();

    private final List<AggregateCall> calls = new ArrayList<>();
    private final Map<RexNode, RexNode> results = new HashMap<>();
    private int keyCount;

    GroupBinder(Scope scope, List<List<RexNode>> sets, TextPosition at) {
        this.scope = scope;
        this.sets = sets;
        this.at = at;
    }

    void apply(SelectStage stage) {
        List<RexNode> keys = expandRowsIn(stage);
        keys.forEach(this::input);
        List<RexNode> dependent = dependentColumns(stage.carried());
        dependent.forEach(this::input);
        keyCount = inputs.size();
        inputs.forEach((key, position) -> results.put(key, new RexInputRef(position, key.getType())));
        // A constant key stands for a whole entry of the select list, and not for that constant wherever it appears.
        stage.rewrite(value ->
                results.containsKey(value) ? results.get(value) : RexTrees.replace(value, this::afterGrouping));

        Iterator<RexNode> remaining = keys.iterator();
        Map<ImmutableBitSet, Integer> repeats = new TreeMap<>(ImmutableBitSet.ORDERING);
        for (List<RexNode> set : sets) {
            Stream<RexNode> own = Stream.generate(remaining::next).limit(set.size());
            repeats.merge(
                    ImmutableBitSet.of(Stream.concat(own, dependent.stream())
                            .map(this::input)
                            .toList()),
                    1,
                    Integer::sum);
        }
        Optional<RexNode> copies = repeats.size() < sets.size() ? Optional.of(copies(repeats)) : Optional.empty();
        if (keyCount == 0 && calls.isEmpty()) {
            AggregateBinding count = Calls.aggregate("COUNT", List.of());
            calls.add(Rels.aggregateCall(count.function(), List.of(), count.type()));
        }
        RelNode rows = inputs.isEmpty() ? stage.rel() : Rels.project(stage.rel(), List.copyOf(inputs.keySet()));
        RelNode groups = LogicalAggregate.create(
                rows, List.of(), ImmutableBitSet.range(keyCount), List.copyOf(repeats.keySet()), calls);
        stage.replace(copies.<RelNode>map(count -> new Expansion(groups, List.of(count), false, false))
                .orElse(groups));
    }

    /** The keys of all of the sets in turn. A function that gives rows, as in {@code GROUP BY UNNEST(tags)}, comes first. */
    private List<RexNode> expandRowsIn(SelectStage stage) {
        List<RexNode> written = sets.stream().flatMap(List::stream).toList();
        SelectStage before = new SelectStage(stage.rel());
        List<RexNode> keys = before.carry(written);
        before.expandRows();
        Map<RexNode, RexNode> expanded = new HashMap<>();
        IntStream.range(0, keys.size())
                .filter(i -> !keys.get(i).equals(written.get(i)))
                .forEach(i -> expanded.put(written.get(i), keys.get(i)));
        stage.replace(before.rel());
        stage.rewrite(value -> RexTrees.substitute(value, expanded));
        return keys;
    }

    /** The ungrouped columns in use whose table has its primary key in every set. They are grouped by as well. */
    private List<RexNode> dependentColumns(List<RexNode> expressions) {
        List<RexNode> ungrouped = expressions.stream()
                .flatMap(value -> RexTrees.find(
                        value,
                        part -> inputs.containsKey(part)
                                || PendingCall.needsGroups(part)
                                || part instanceof RexInputRef)
                        .stream())
                .filter(part -> part instanceof RexInputRef && !inputs.containsKey(part))
                .toList();
        List<RexNode> dependent = new ArrayList<>();
        for (BoundFrom.NamedTable table : scope.from().tables()) {
            List<RexNode> columns = NamedValue.values(table.columns());
            List<RexNode> own = ungrouped.stream().filter(columns::contains).toList();
            List<RexNode> key = own.isEmpty()
                    ? List.of()
                    : table.key().get().stream().map(columns::get).toList();
            if (!key.isEmpty() && sets.stream().allMatch(set -> set.containsAll(key))) {
                dependent.addAll(own);
            }
        }
        return dependent;
    }

    private @Nullable RexNode afterGrouping(RexNode node) {
        if (PendingCall.needsGroups(node)) {
            return results.computeIfAbsent(node, unused -> aggregate((RexCall) node));
        }
        if (results.containsKey(node) && RexTrees.readsRow(node)) {
            return results.get(node);
        }
        if (node instanceof RexInputRef) {
            String name = Stream.concat(
                            scope.from().columns().stream(),
                            scope.from().tables().stream().flatMap(table -> table.columns().stream()))
                    .filter(column -> RexTrees.contains(column.value(), node::equals))
                    .map(column -> column.name().label())
                    .findFirst()
                    .orElse("A column");
            throw at.error(
                    ErrorCode.GROUPING,
                    name + " is not being grouped. Add it to GROUP BY, or put it inside an aggregate such as MAX.");
        }
        return null;
    }

    private RexNode aggregate(RexCall call) {
        List<Integer> fields = call.getOperands().stream().map(this::input).toList();
        Optional<PendingCall.AggregateUse> use = PendingCall.aggregateOf(call);
        if (use.isEmpty()) {
            if (fields.isEmpty()
                    || fields.size() >= Integer.SIZE
                    || fields.stream().anyMatch(field -> field >= keyCount)) {
                throw at.invalid("GROUPING takes from 1 to 31 of the keys of GROUP BY.");
            }
            return Calls.cast(grouping(fields), "integer", List.of(), 0, false);
        }
        PendingCall.AggregateUse how = use.get();
        Map<Integer, RelFieldCollation> order = new LinkedHashMap<>();
        how.order()
                .forEach(key -> order.putIfAbsent(
                        fields.get(key.getFieldIndex()), key.withFieldIndex(fields.get(key.getFieldIndex()))));
        return add(AggregateCall.create(
                how.function(),
                how.distinct(),
                false,
                false,
                List.of(),
                fields.subList(0, how.arguments()),
                how.filtered() ? input(Rels.certain(Iterables.getLast(call.getOperands()))) : -1,
                null,
                RelCollations.of(List.copyOf(order.values())),
                call.getType(),
                null));
    }

    private RexNode grouping(List<Integer> keys) {
        return add(Rels.aggregateCall(GroupingBits.FUNCTION, keys, Types.BIGINT));
    }

    private RexNode add(AggregateCall call) {
        calls.add(call);
        return new RexInputRef(keyCount + calls.size() - 1, call.getType());
    }

    /** Calcite has each grouping set once. This is an array with a member for each time that a group's set was written. */
    private RexNode copies(Map<ImmutableBitSet, Integer> repeats) {
        List<RexNode> absent = IntStream.range(0, keyCount)
                .mapToObj(key -> grouping(List.of(key)))
                .toList();
        List<RexNode> branches = new ArrayList<>();
        repeats.forEach((set, count) -> {
            branches.add(RexTrees.and(IntStream.range(0, keyCount)
                    .mapToObj(
                            key -> RexTrees.call("=", absent.get(key), ExpressionBinder.literal(set.get(key) ? 0 : 1)))
                    .toList()));
            branches.add(ExpressionBinder.literal(count));
        });
        branches.add(ExpressionBinder.literal(1));
        return RexTrees.call("GENERATE_SERIES", ExpressionBinder.literal(1), Calls.call("CASE", branches));
    }

    private int input(RexNode value) {
        return inputs.computeIfAbsent(value, unused -> inputs.size());
    }
}
