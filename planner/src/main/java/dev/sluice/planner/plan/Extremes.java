package dev.sluice.planner.plan;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.exec.Explanation;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.TableRead;
import dev.sluice.planner.exec.UnionAllOperator;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Narrows the input of a total that has only MIN and MAX of a table's numbers and times. Each is the first row in some
 * order, so the table is asked for those rows alone, and the total is taken over whatever it sends.
 */
final class Extremes {
    private Extremes() {}

    /** The rows to total: those at the ends, if the table turns out to take every such limit, or else the whole input. */
    static Operator narrow(Aggregate aggregate, Operator whole, PlanBuilder builder) {
        if (aggregate.getGroupCount() > 0 || aggregate.getAggCallList().isEmpty() || !Rels.isDeterministic(aggregate)) {
            return whole;
        }
        Map<RelFieldCollation, RelNode> ends = new LinkedHashMap<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            String name = call.getAggregation().getName();
            Optional<RelNode> known = (name.equals("MIN") || name.equals("MAX")) && !call.hasFilter()
                    ? withoutNulls(aggregate.getInput(), call.getArgList().get(0))
                    : Optional.empty();
            if (known.isEmpty()) {
                return whole;
            }
            Direction direction = name.equals("MIN") ? Direction.ASCENDING : Direction.DESCENDING;
            ends.put(new RelFieldCollation(call.getArgList().get(0), direction, NullDirection.LAST), known.get());
        }
        List<Operator> inputs = new ArrayList<>();
        List<TableRead> reads = new ArrayList<>();
        ends.forEach((order, rel) -> {
            Operator input =
                    builder.build(rel, RowDemand.first(0, 1, List.of(order))).operator();
            inputs.add(input);
            input.origins(order.getFieldIndex()).forEach(origin -> reads.add(origin.read()));
        });
        return reads.size() < inputs.size()
                ? whole
                : new ExtremesPlan(reads, inputs.size() == 1 ? inputs.get(0) : new UnionAllOperator(inputs), whole);
    }

    /** The rel without the rows in which a field is NULL, if that field is a number or a time straight from a table. */
    private static Optional<RelNode> withoutNulls(RelNode rel, int field) {
        if (rel instanceof Project project) {
            return !project.containsOver() && project.getProjects().get(field) instanceof RexInputRef ref
                    ? withoutNulls(project.getInput(), ref.getIndex())
                            .map(input -> project.copy(project.getTraitSet(), List.of(input)))
                    : Optional.empty();
        }
        List<RexNode> conditions =
                new ArrayList<>(rel instanceof Filter filter ? List.of(filter.getCondition()) : List.of());
        // A database is offered the whole total instead.
        if (!((rel instanceof Filter filter ? filter.getInput() : rel) instanceof SourceScan scan)
                || scan.source().mount().schema().engine().isPresent()
                || conditions.stream()
                        .anyMatch(condition -> RexTrees.hasSubquery(condition)
                                || !RexTrees.variables(condition).isEmpty())) {
            return Optional.empty();
        }
        Column column = scan.columns().get(field);
        DataType.Kind kind = column.type().kind();
        if (column.nullable()) {
            conditions.add(RexTrees.call("IS NOT NULL", Rels.field(scan, field)));
        }
        return kind.isNumber() || kind.isDated() || kind == DataType.Kind.TIME
                ? Optional.of(Rels.filter(scan, conditions))
                : Optional.empty();
    }

    /** A table that cannot limit its rows is read once, not once for each end. */
    private record ExtremesPlan(List<TableRead> reads, Operator ends, Operator whole) implements Operator {
        private Operator chosen() {
            return reads.stream().allMatch(TableRead::sendsLimit) ? ends : whole;
        }

        @Override
        public RowStream open(PlanRun run) {
            return chosen().open(run);
        }

        @Override
        public Explanation explain(PlanRun run) {
            return chosen().explain(run);
        }

        @Override
        public Operator.Extent extent(PlanRun run) {
            return whole.extent(run);
        }
    }
}
