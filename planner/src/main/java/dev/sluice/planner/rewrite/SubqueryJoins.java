package dev.sluice.planner.rewrite;

import static dev.sluice.planner.rewrite.Correlation.concat;

import com.google.common.collect.Streams;
import dev.sluice.planner.algebra.BindingFunction;
import dev.sluice.planner.algebra.CollectRows;
import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Failures;
import dev.sluice.planner.algebra.MemberTest;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.SubqueryFunction.SubqueryResult;
import dev.sluice.planner.algebra.ValueRows;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.function.aggregate.Aggregates;
import dev.sluice.planner.rewrite.Correlation.KeyedInput;
import dev.sluice.spi.Execution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Turns subqueries that meet their outer row by equalities into joins, which send their keys to the source in batches.
 *
 * <p>IN, EXISTS, an aggregate and LATERAL become plain joins when the equalities are all that ties them to the row. Any
 * other subquery stays one, but a join fetches the rows for its equalities and hands them to it. Without an equality it is
 * left alone, and runs once for each distinct outer value.
 */
final class SubqueryJoins {
    /** The rows that the expressions in hand read. Each join adds fields after the first ones, and keeps every row once. */
    private RelNode rows;

    private final Map<RexNode, RexNode> replaced = new HashMap<>();

    private SubqueryJoins(RelNode rows) {
        this.rows = rows;
    }

    static RelNode apply(RelNode original, Execution execution) {
        execution.checkRunning();
        RelNode rel = Rels.mapInputs(original, input -> apply(input, execution));
        if (Rels.expressions(rel).stream().noneMatch(RexTrees::hasSubquery)) {
            return rel;
        } else if (rel instanceof Filter filter) {
            return filter(RexTrees.conjuncts(filter.getCondition()), plain -> Rels.filter(filter.getInput(), plain));
        } else if (rel instanceof Join join && join.getJoinType() == JoinRelType.INNER) {
            return filter(
                    RexTrees.conjuncts(join.getCondition()),
                    plain -> Rels.join(join.getLeft(), join.getRight(), JoinRelType.INNER, plain));
        } else if (rel instanceof Project project) {
            SubqueryJoins joins = new SubqueryJoins(project.getInput());
            List<RexNode> fields = joins.rewrite(project.getProjects());
            return Rels.project(joins.rows, fields);
        }
        return rel instanceof Expansion expansion ? lateralJoin(expansion).orElseGet(() -> expansion(expansion)) : rel;
    }

    private static RelNode filter(List<RexNode> conditions, Function<List<RexNode>, RelNode> filtered) {
        SubqueryJoins joins = new SubqueryJoins(filtered.apply(conditions.stream()
                .filter(condition -> !RexTrees.hasSubquery(condition))
                .toList()));
        int width = Rels.width(joins.rows);
        List<RexNode> rest = new ArrayList<>();
        for (RexNode condition :
                conditions.stream().filter(RexTrees::hasSubquery).toList()) {
            matches(condition)
                    .ifPresentOrElse(
                            keyed -> joins.join(distinctKeys(keyed), JoinRelType.INNER),
                            () -> rest.add(asExists(condition)));
        }
        List<RexNode> rewritten = joins.rewrite(rest);
        return Rels.narrow(Rels.filter(joins.rows, rewritten), width);
    }

    /** For EXISTS or IN, the rows of which one must match for the condition to be true. */
    private static Optional<KeyedInput> matches(RexNode condition) {
        if (isCall(condition, SubqueryResult.EXISTS)) {
            Correlation correlation = Correlation.of((RexCall) condition);
            return correlation
                    .lift(correlation.subquery().rel())
                    .filter(keyed -> !keyed.outerKeys().isEmpty());
        }
        List<RexNode> operands =
                BindingFunction.ANY.isCall(condition) ? ((RexCall) condition).getOperands() : List.of();
        if (operands.isEmpty()
                || !isCall(operands.get(0), SubqueryResult.ROWS)
                || !RexTrees.isDeterministic(condition)
                || !RexTrees.readsRow(condition)) {
            return Optional.empty();
        }
        Correlation correlation = Correlation.of((RexCall) operands.get(0));
        return MemberTest.of((RexCall) condition)
                .flatMap(test -> correlation
                        .lift(correlation.subquery().rel())
                        .map(keyed -> new KeyedInput(
                                Rels.extend(keyed.rel(), test.memberSides()),
                                concat(keyed.outerKeys(), test.outerSides()))));
    }

    /**
     * An IN over a correlated subquery is true just where an EXISTS is that has the equalities inside. That can look its one
     * row up, where the IN would list all of the members for each outer row.
     */
    private static RexNode asExists(RexNode condition) {
        Optional<MemberTest> test = BindingFunction.ANY.isCall(condition) && RexTrees.isDeterministic(condition)
                ? MemberTest.of((RexCall) condition)
                : Optional.empty();
        if (test.isEmpty()) {
            return condition;
        }
        Correlation correlation =
                Correlation.of((RexCall) ((RexCall) condition).getOperands().get(0));
        RelNode rel = correlation.subquery().rel();
        if (correlation.subquery().result() != SubqueryResult.ROWS
                || correlation.own().isEmpty()
                || Rels.takesInputs(rel)) {
            return condition;
        }
        Map<Variable, RexNode> values = new HashMap<>(correlation.own());
        List<RexNode> equalities = Streams.zip(
                        test.get().memberSides().stream(), test.get().outerSides().stream(), (member, outer) -> {
                            Variable wanted = new Variable(Rels.newId(rel), outer.getType(), "the value that IN seeks");
                            values.put(wanted, outer);
                            return RexTrees.call("=", member, wanted);
                        })
                .toList();
        return SubqueryFunction.call(
                SubqueryResult.EXISTS,
                Rels.filter(rel, equalities),
                variable -> values.getOrDefault(variable, variable));
    }

    private static RelNode expansion(Expansion expansion) {
        SubqueryJoins joins = new SubqueryJoins(expansion.getInput());
        List<RexNode> arrays = joins.rewrite(expansion.arrays());
        RelNode expanded = expansion.with(joins.rows, arrays);
        List<RexNode> fields = Rels.fields(expanded);
        return Rels.project(
                expanded,
                concat(
                        fields.subList(0, Rels.width(expansion.getInput())),
                        fields.subList(Rels.width(joins.rows), fields.size())));
    }

    private static Optional<RelNode> lateralJoin(Expansion expansion) {
        RexNode array = expansion.arrays().get(0);
        if (expansion.arrays().size() > 1
                || expansion.isNumbered()
                || !isCall(array, SubqueryResult.ROWS)
                || !RexTrees.readsRow(array)) {
            return Optional.empty();
        }
        Correlation correlation = Correlation.of((RexCall) array);
        return plainValues(correlation)
                .map(values -> Rels.extend(expansion.getInput(), values))
                .or(() -> correlation
                        .lift(correlation.subquery().rel())
                        .filter(unused -> RexTrees.isDeterministic(array))
                        .map(keyed -> {
                            SubqueryJoins joins = new SubqueryJoins(expansion.getInput());
                            joins.join(keyed, expansion.isOuter() ? JoinRelType.LEFT : JoinRelType.INNER);
                            return Rels.narrow(joins.rows, Rels.width(expansion));
                        }));
    }

    /** The select list of a subquery that has nothing else, over the outer row. */
    private static Optional<List<RexNode>> plainValues(Correlation correlation) {
        return correlation.subquery().rel() instanceof Project project
                        && project.getInput() instanceof ValueRows values
                        && values.rows().size() == 1
                        && !project.containsOver()
                        && project.getProjects().stream().noneMatch(RexTrees::readsRow)
                ? Optional.of(project.getProjects().stream()
                        .map(value -> RexTrees.substitute(value, correlation.own()))
                        .toList())
                : Optional.empty();
    }

    private List<RexNode> rewrite(List<RexNode> expressions) {
        return expressions.stream()
                .map(expression -> RexTrees.replace(
                        expression,
                        node -> SubqueryFunction.of(node).isPresent()
                                        && RexTrees.readsRow(node)
                                        && RexTrees.isDeterministic(node)
                                ? replaced.computeIfAbsent(node, call -> rewrite((RexCall) call))
                                : null))
                .toList();
    }

    private RexNode rewrite(RexCall call) {
        Correlation correlation = Correlation.of(call);
        Optional<RexNode> plain = switch (correlation.subquery().result()) {
            // A key that has matched is not NULL.
            case EXISTS ->
                matches(call)
                        .map(keyed -> RexTrees.call(
                                "IS NOT NULL",
                                join(distinctKeys(keyed), JoinRelType.LEFT).get(0)));
            case VALUE ->
                plainValues(correlation)
                        .map(values -> values.get(0))
                        .or(() -> aggregate(correlation, correlation.subquery().rel())
                                .map(values -> values.get(0)));
            case ARRAY, ROWS -> Optional.empty();
        };
        return plain.orElseGet(() -> withRowsFetched(correlation));
    }

    /** The fields of a subquery that is one row of aggregates. An outer row with no group gets those of no rows. */
    private Optional<List<RexNode>> aggregate(Correlation correlation, RelNode rel) {
        if (rel instanceof Project project && !project.containsOver()) {
            return aggregate(correlation, project.getInput())
                    .map(fields -> project.getProjects().stream()
                            .map(value -> RexTrees.replace(
                                    value,
                                    part -> part instanceof RexInputRef ref
                                            ? fields.get(ref.getIndex())
                                            : part instanceof Variable
                                                    ? correlation.own().get(part)
                                                    : null))
                            .toList());
        }
        if (!(rel instanceof Aggregate aggregate) || aggregate.getGroupCount() > 0) {
            return Optional.empty();
        }
        return correlation
                .liftGrouping(aggregate)
                .filter(keyed -> !keyed.outerKeys().isEmpty())
                .map(keyed -> Streams.zip(
                                aggregate.getAggCallList().stream(),
                                join(keyed, JoinRelType.LEFT).stream(),
                                SubqueryJoins::orOfNoRows)
                        .toList());
    }

    private static RexNode orOfNoRows(AggregateCall call, RexNode value) {
        Object empty = Aggregates.ofNoRows(call.getAggregation(), call.getType());
        return empty == null ? value : RexTrees.call("COALESCE", value, Calls.constant(empty, call.getType()));
    }

    /** The same subquery, in which each table that it filters by outer keys has become a further parameter. */
    private RexNode withRowsFetched(Correlation correlation) {
        Map<Variable, RexNode> values = new HashMap<>(correlation.own());
        RelNode rel = fetchRows(correlation.subquery().rel(), correlation, values);
        return SubqueryFunction.call(
                correlation.subquery().result(), rel, variable -> values.getOrDefault(variable, variable));
    }

    private RelNode fetchRows(RelNode rel, Correlation correlation, Map<Variable, RexNode> values) {
        if (!(rel instanceof Filter filter) || !correlation.isIndependent(filter.getInput())) {
            return Rels.mapInputs(rel, input -> fetchRows(input, correlation, values));
        }
        RelNode input = filter.getInput();
        List<Correlation.CorrelationKey> keys = new ArrayList<>();
        List<RexNode> plain = new ArrayList<>();
        List<RexNode> rest = new ArrayList<>();
        for (RexNode condition : RexTrees.conjuncts(filter.getCondition())) {
            correlation
                    .asKey(condition)
                    .ifPresentOrElse(
                            keys::add,
                            () -> (correlation.isIndependent(condition) && Failures.cannotFail(condition)
                                            ? plain
                                            : rest)
                                    .add(condition));
        }
        // A table may need as an input what one of the remaining conditions gives it.
        if (keys.isEmpty() || (!rest.isEmpty() && Rels.takesInputs(input))) {
            return rel;
        }
        RelNode keyed = Rels.project(
                Rels.filter(input, plain),
                concat(keys.stream().map(Correlation.CorrelationKey::inner).toList(), Rels.fields(input)));
        List<Integer> collected =
                ImmutableBitSet.range(keys.size(), Rels.width(keyed)).asList();
        RelNode groups = Rels.group(
                keyed, keys.size(), List.of(Rels.aggregateCall(CollectRows.FUNCTION, collected, Rels.rowsType(input))));
        List<RexNode> fields = Rels.fields(groups);
        RelNode keysLast = Rels.project(
                groups, concat(fields.subList(keys.size(), fields.size()), fields.subList(0, keys.size())));
        Variable fetched = new Variable(Rels.newId(rel), Rels.rowsType(input), "the rows that the join fetched");
        values.put(
                fetched,
                join(
                                new KeyedInput(
                                        keysLast,
                                        keys.stream()
                                                .map(Correlation.CorrelationKey::outer)
                                                .toList()),
                                JoinRelType.LEFT)
                        .get(0));
        return Rels.filter(Rels.rowsOf(fetched, rel.getCluster()), rest);
    }

    private static KeyedInput distinctKeys(KeyedInput keyed) {
        return new KeyedInput(Rels.distinct(Rels.project(keyed.rel(), keyed.keys())), keyed.outerKeys());
    }

    /** Joins a rel to the rows by its keys, and gives its fields as they now lie. */
    private List<RexNode> join(KeyedInput right, JoinRelType type) {
        int width = Rels.width(rows);
        List<RexNode> conditions = Streams.zip(
                        right.outerKeys().stream(),
                        right.keys().stream(),
                        (outer, key) -> RexTrees.call("=", outer, RexUtil.shift(key, width)))
                .toList();
        rows = Rels.join(rows, right.rel(), type, conditions);
        return Rels.fields(rows).subList(width, Rels.width(rows));
    }

    private static boolean isCall(RexNode node, SubqueryResult result) {
        return SubqueryFunction.of(node)
                .filter(subquery -> subquery.result() == result)
                .isPresent();
    }
}
