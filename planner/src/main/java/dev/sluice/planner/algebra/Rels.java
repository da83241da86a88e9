package dev.sluice.planner.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Ways to build rels just as they are asked for, and to look into them. */
public final class Rels {
    private Rels() {}

    /** A number that nothing else in the rel's statement has. */
    public static int newId(RelNode rel) {
        return rel.getCluster().createCorrel().getId();
    }

    public static int width(RelNode rel) {
        return rel.getRowType().getFieldCount();
    }

    public static List<RelDataType> types(RelNode rel) {
        return RelOptUtil.getFieldTypeList(rel.getRowType());
    }

    public static RexNode field(RelNode rel, int index) {
        return RexInputRef.of(index, rel.getRowType());
    }

    public static List<RexNode> fields(RelNode rel) {
        return IntStream.range(0, width(rel)).mapToObj(i -> field(rel, i)).toList();
    }

    public static RelDataType rowType(List<RelDataType> types) {
        return Types.FACTORY.createStructType(types, fieldNames(types.size()));
    }

    /** The type of a value that holds a rel's rows. */
    public static RelDataType rowsType(RelNode rel) {
        return rowsType(types(rel));
    }

    static RelDataType rowsType(List<RelDataType> fields) {
        return Types.arrayOf(Types.rowOf(fieldNames(fields.size()), fields));
    }

    private static List<String> fieldNames(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> "column" + i).toList();
    }

    public static RelNode project(RelNode input, List<RexNode> fields) {
        return fields.equals(fields(input))
                ? input
                : LogicalProject.create(input, List.of(), fields, rowType(RexUtil.types(fields)), Set.of());
    }

    /** The rel with some more fields after its own. */
    public static RelNode extend(RelNode input, List<RexNode> more) {
        return project(
                input, Stream.concat(fields(input).stream(), more.stream()).toList());
    }

    /** The rel with only its first fields. */
    public static RelNode narrow(RelNode input, int width) {
        return project(input, fields(input).subList(0, width));
    }

    public static RelNode filter(RelNode input, List<RexNode> conditions) {
        List<RexNode> terms = conditions.stream()
                .flatMap(condition -> RexTrees.conjuncts(condition).stream())
                .toList();
        return terms.isEmpty()
                ? input
                : LogicalFilter.create(input, RexUtil.removeNullabilityCast(Types.FACTORY, RexTrees.and(terms)));
    }

    public static RelNode join(RelNode left, RelNode right, JoinRelType type, List<RexNode> conditions) {
        return LogicalJoin.create(left, right, List.of(), RexTrees.and(conditions), Set.of(), type);
    }

    /** Whether a condition is true, as the boolean that is never NULL which Calcite demands of an aggregate's FILTER. */
    public static RexNode certain(RexNode condition) {
        return Calls.REX.makeCall(SqlStdOperatorTable.IS_TRUE, condition);
    }

    /** Groups by the input's first fields. */
    public static RelNode group(RelNode input, int keys, List<AggregateCall> calls) {
        return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keys), null, calls);
    }

    public static RelNode distinct(RelNode input) {
        return group(input, width(input), List.of());
    }

    /** A call with no DISTINCT, FILTER or order. */
    public static AggregateCall aggregateCall(SqlAggFunction function, List<Integer> arguments, RelDataType type) {
        return AggregateCall.create(
                function, false, false, false, List.of(), arguments, -1, null, RelCollations.EMPTY, type, null);
    }

    /** The rows that a value of a {@link #rowsType} holds. */
    public static RelNode rowsOf(RexNode rows, RelOptCluster cluster) {
        RelNode expanded = new Expansion(ValueRows.one(cluster), List.of(rows), false, false);
        return project(expanded, fields(expanded).subList(1, width(expanded)));
    }

    /** The rel over its inputs as a function rewrites them. */
    public static RelNode mapInputs(RelNode rel, UnaryOperator<RelNode> rewrite) {
        List<RelNode> inputs = new ArrayList<>();
        for (RelNode input : rel.getInputs()) {
            inputs.add(rewrite.apply(input));
        }
        return areSame(inputs, rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
    }

    @SuppressWarnings("ReferenceEquality") // It asks whether a rewrite left each one alone.
    static boolean areSame(List<?> after, List<?> before) {
        return IntStream.range(0, after.size()).allMatch(i -> after.get(i) == before.get(i));
    }

    /** The rel's own expressions, without those of its inputs. */
    public static List<RexNode> expressions(RelNode rel) {
        List<RexNode> found = new ArrayList<>();
        rel.accept(RexTrees.replacing(node -> {
            found.add(node);
            return node;
        }));
        return found;
    }

    /** The rel and all that are below it, parents first. */
    public static List<RelNode> tree(RelNode rel) {
        return ImmutableList.copyOf(
                Traverser.<RelNode>forTree(RelNode::getInputs).depthFirstPreOrder(rel));
    }

    /** As {@link #tree}, with the rels of all of the subqueries too. */
    public static List<RelNode> treeWithSubqueries(RelNode rel) {
        return ImmutableList.copyOf(
                Traverser.<RelNode>forGraph(parent -> Iterables.concat(parent.getInputs(), subqueries(parent)))
                        .depthFirstPreOrder(rel));
    }

    private static List<RelNode> subqueries(RelNode rel) {
        List<RelNode> found = new ArrayList<>();
        expressions(rel)
                .forEach(expression -> RexTrees.walk(expression, part -> {
                    SubqueryFunction.of(part).ifPresent(subquery -> found.add(subquery.rel()));
                    return true;
                }));
        return found;
    }

    /** The variables that must have values for the rel to run. */
    public static Set<Variable> freeVariables(RelNode rel) {
        Set<Variable> free = new LinkedHashSet<>();
        for (RelNode input : rel.getInputs()) {
            free.addAll(freeVariables(input));
        }
        expressions(rel).forEach(expression -> free.addAll(RexTrees.variables(expression)));
        if (rel instanceof RecursiveUnion recursion) {
            free.remove(recursion.lastRound());
        }
        return free;
    }

    /** Whether two runs over the same tables give the same rows. */
    public static boolean isDeterministic(RelNode rel) {
        return tree(rel).stream().flatMap(part -> expressions(part).stream()).allMatch(RexTrees::isDeterministic);
    }

    /** Whether the rel reads a table that is given some of its columns' values, and so may not be readable whole. */
    public static boolean takesInputs(RelNode rel) {
        return tree(rel).stream().anyMatch(part -> part instanceof SourceScan scan && scan.takesInputs());
    }

    /** Whether a rel's form shows that it cannot have two rows. */
    public static boolean hasAtMostOneRow(RelNode rel) {
        if (rel instanceof Aggregate aggregate) {
            return aggregate.getGroupCount() == 0;
        }
        return (rel instanceof Sort sort && SortLimits.fetch(sort) <= 1)
                || (rel instanceof ValueRows values && values.rows().size() == 1)
                || ((rel instanceof Project || rel instanceof Filter) && hasAtMostOneRow(rel.getInput(0)));
    }
}
