package dev.sluice.planner.remote;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SortLimits;
import dev.sluice.planner.algebra.ValueRows;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;
import dev.sluice.spi.engine.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Converts optimized relational algebra. */
public final class Relations {
    private static final Set<JoinRelType> JOINS =
            Set.of(JoinRelType.INNER, JoinRelType.LEFT, JoinRelType.RIGHT, JoinRelType.FULL);

    private final Expressions expressions;

    public Relations(Compiler compiler) {
        this(new Expressions(compiler, List.of()));
    }

    Relations(Expressions expressions) {
        this.expressions = expressions;
    }

    /** The one source that a rel reads, if it reads exactly one. */
    public static Optional<Mount> soleMount(RelNode rel) {
        List<Mount> mounts = Rels.treeWithSubqueries(rel).stream()
                .flatMap(part -> part instanceof SourceScan scan
                        ? Stream.of(scan.source().mount())
                        : Stream.empty())
                .distinct()
                .toList();
        return mounts.stream().findFirst().filter(mount -> mounts.size() == 1);
    }

    public Relation convert(RelNode rel) throws Declined {
        if (rel instanceof SourceScan scan) {
            return new Relation.Read(scan.source().table(), scan.columns());
        } else if (rel instanceof Filter filter) {
            return new Relation.Selection(convert(filter.getInput()), expressions.convert(filter.getCondition()));
        } else if (rel instanceof Project project) {
            return new Relation.Project(convert(project.getInput()), expressions.convert(project.getProjects()));
        } else if (rel instanceof Join join && JOINS.contains(join.getJoinType())) {
            if (RexTrees.hasSubquery(join.getCondition())) {
                throw new Declined("a join's condition has a subquery");
            }
            return new Relation.Join(
                    Relation.Join.Kind.valueOf(join.getJoinType().name()),
                    convert(join.getLeft()),
                    convert(join.getRight()),
                    expressions.convert(join.getCondition()));
        } else if (rel instanceof Aggregate aggregate) {
            return group(aggregate);
        } else if (rel instanceof Sort sort) {
            return top(sort);
        } else if (rel instanceof SetOp set) {
            return setOperation(set);
        } else if (rel instanceof ValueRows values) {
            return values(values);
        }
        throw new Declined("it has an UNNEST, a recursion, or a subquery that runs for each row");
    }

    public Expression convert(RexNode expression) throws Declined {
        return expressions.convert(expression);
    }

    private Relation group(Aggregate aggregate) throws Declined {
        if (!Aggregate.isSimple(aggregate)) {
            throw new Declined("it has grouping sets");
        }
        RelNode input = aggregate.getInput();
        List<Expression.Field> keys = new ArrayList<>();
        for (int key : aggregate.getGroupSet()) {
            keys.add(field(input, key));
        }
        List<Expression.Aggregate> measures = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            measures.add(measure(call, input));
        }
        return new Relation.Group(convert(input), keys, measures);
    }

    private static Expression.Aggregate measure(AggregateCall call, RelNode input) throws Declined {
        if (!call.getCollation().getKeys().isEmpty() || call.distinctKeys != null) {
            throw new Declined("it orders the rows of " + call.getAggregation().getName());
        }
        List<Expression> arguments = new ArrayList<>();
        for (int argument : call.getArgList()) {
            arguments.add(field(input, argument));
        }
        return new Expression.Aggregate(
                call.getAggregation().getName(),
                arguments,
                call.isDistinct(),
                call.hasFilter() ? Optional.of(field(input, call.filterArg)) : Optional.empty(),
                Expressions.type(call.getType()));
    }

    private Relation top(Sort sort) throws Declined {
        Relation input = convert(sort.getInput());
        List<Expression.RemoteSortKey> order = new ArrayList<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            order.add(new Expression.RemoteSortKey(
                    field(sort.getInput(), key.getFieldIndex()),
                    key.direction.isDescending(),
                    Ordering.nullsFirst(key)));
        }
        return sort.offset == null && sort.fetch == null
                ? input
                : new Relation.Top(
                        input,
                        order,
                        SortLimits.offset(sort),
                        sort.fetch == null ? OptionalLong.empty() : OptionalLong.of(SortLimits.fetch(sort)));
    }

    private Relation setOperation(SetOp set) throws Declined {
        List<RelDataType> types = RelOptUtil.getFieldTypeList(set.getRowType());
        List<Relation> inputs = new ArrayList<>();
        for (RelNode input : set.getInputs()) {
            List<Expression> fields = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                fields.add(expressions.convert(RexInputRef.of(i, input.getRowType()), types.get(i)));
            }
            inputs.add(new Relation.Project(convert(input), fields));
        }
        return new Relation.Combination(Relation.Combination.Kind.valueOf(set.kind.name()), set.all, inputs);
    }

    private Relation values(ValueRows values) throws Declined {
        List<RelDataType> types = RelOptUtil.getFieldTypeList(values.getRowType());
        List<List<Expression.RemoteConstant>> rows = new ArrayList<>();
        for (List<RexNode> tuple : values.rows()) {
            List<Expression.RemoteConstant> row = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                if (!(expressions.convert(tuple.get(i), types.get(i)) instanceof Expression.RemoteConstant constant)) {
                    throw new Declined("its VALUES are not all constants");
                }
                row.add(constant);
            }
            rows.add(row);
        }
        List<DataType> shown = types.stream().map(Types::of).toList();
        return new Relation.ConstantRows(shown, rows);
    }

    private static Expression.Field field(RelNode rel, int index) throws Declined {
        return new Expression.Field(
                index,
                Expressions.type(rel.getRowType().getFieldList().get(index).getType()));
    }
}
