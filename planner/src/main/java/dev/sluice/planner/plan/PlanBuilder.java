package dev.sluice.planner.plan;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.RecursiveUnion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SortLimits;
import dev.sluice.planner.algebra.ValueRows;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.CountOperator;
import dev.sluice.planner.exec.DistinctOperator;
import dev.sluice.planner.exec.ExpandOperator;
import dev.sluice.planner.exec.Explanation;
import dev.sluice.planner.exec.FilterOperator;
import dev.sluice.planner.exec.LimitOperator;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.OverlapOperator;
import dev.sluice.planner.exec.ProjectOperator;
import dev.sluice.planner.exec.RecursionOperator;
import dev.sluice.planner.exec.SortOperator;
import dev.sluice.planner.exec.TableRead;
import dev.sluice.planner.exec.UnionAllOperator;
import dev.sluice.planner.exec.ValuesOperator;
import dev.sluice.planner.exec.group.CompiledAggregate;
import dev.sluice.planner.exec.group.GroupOperator;
import dev.sluice.planner.exec.join.JoinBuilder;
import dev.sluice.planner.exec.window.WindowFunction;
import dev.sluice.planner.exec.window.WindowOperator;
import dev.sluice.planner.filter.FilterTranslator;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.engine.Declined;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;

/** Turns optimized relational algebra into operators, carrying each LIMIT down as far as it holds. */
final class PlanBuilder {
    private final PlanContext context;
    private final Map<Variable, VariableCell> variables;
    private final Compiler compiler;

    /** What is built with variables runs again whenever they change. */
    PlanBuilder(PlanContext context, Map<Variable, VariableCell> variables) {
        this.context = context;
        this.variables = variables;
        this.compiler = new Compiler(
                Optional.of(context.execution().start()),
                context.execution(),
                new SubqueryCompiler(context, variables));
    }

    Operator buildRoot(RelNode rel) {
        return build(rel, RowDemand.ALL).operator();
    }

    PlanStep build(RelNode rel, RowDemand demand) {
        if (!variables.isEmpty()) {
            return new ReuseBuilder(this, new PlanBuilder(context, Map.of()))
                    .build(rel, demand)
                    .orElseGet(() -> local(rel, demand));
        }
        PlanStep local = local(rel, demand);
        return Delegation.of(rel, compiler)
                .map(delegation -> {
                    try {
                        SourceTable table = delegation.table(local.names());
                        return step(read(table, table.columns(), List.of(), demand), local.names());
                    } catch (Declined e) {
                        return new PlanStep(delegation.explaining(e, local.operator()), local.names());
                    }
                })
                .orElse(local);
    }

    /** The rel's own step, neither kept between runs nor sent to a database. */
    PlanStep local(RelNode rel, RowDemand demand) {
        if (rel instanceof SourceScan scan) {
            return scan(scan, List.of(), demand);
        } else if (rel instanceof Filter filter) {
            return filter(filter, demand, this);
        } else if (rel instanceof Project project) {
            return project.containsOver() ? window(project) : project(project, demand);
        } else if (rel instanceof Sort sort) {
            return sort(sort, demand);
        } else if (rel instanceof Aggregate aggregate) {
            return aggregate(aggregate, demand);
        } else if (rel instanceof Join join) {
            return join(join, demand);
        } else if (rel instanceof SetOp set) {
            return setOperation(set, demand);
        } else if (rel instanceof Expansion expansion) {
            return expansion(expansion, demand);
        } else if (rel instanceof RecursiveUnion union) {
            return recursion(union);
        }
        ValueRows values = (ValueRows) rel;
        Describer describer = new Describer(List.of(), compiler, context);
        return step(
                new ValuesOperator(values.rows().stream().map(compiler::compile).toList()),
                values.rows().size() == 1
                        ? values.rows().get(0).stream().map(describer::describe).toList()
                        : rel.getRowType().getFieldNames());
    }

    private PlanStep scan(SourceScan scan, List<RexNode> conditions, RowDemand demand) {
        return step(read(scan.source(), scan.columns(), conditions, demand), names(scan.columns()));
    }

    private TableRead read(SourceTable source, List<Column> columns, List<RexNode> conditions, RowDemand demand) {
        List<ScanRequest.SortKey> order = demand.order().stream()
                .map(key -> new ScanRequest.SortKey(
                        columns.get(key.getFieldIndex()), key.direction.isDescending(), Ordering.nullsFirst(key)))
                .toList();
        return new TableRead(
                source,
                new Describer(names(columns), compiler, context).conditions(conditions),
                new FilterTranslator(columns, source.table().inputs().columns(), compiler),
                demand.binding() ? Optional.of(new ScanRequest.Limit(demand.rows(), order)) : Optional.empty(),
                demand.loosened().rows(),
                context.isBulk());
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** A table is offered the conditions on its rows. Any other input is built by {@code below}. */
    PlanStep filter(Filter filter, RowDemand demand, PlanBuilder below) {
        List<RexNode> conditions = RexTrees.conjuncts(filter.getCondition());
        if (!(filter.getInput() instanceof SourceScan scan)) {
            return filter(below.build(filter.getInput(), demand.loosened()), conditions);
        }
        Predicate<RexNode> waits = condition -> FilterOperator.isRowless(condition) && !compiler.isFixed(condition);
        return filter(
                scan(scan, conditions.stream().filter(waits.negate()).toList(), demand),
                conditions.stream().filter(waits).toList());
    }

    private PlanStep filter(PlanStep input, List<RexNode> conditions) {
        return conditions.isEmpty()
                ? input
                : step(new FilterOperator(input.operator(), describer(input).conditions(conditions)), input.names());
    }

    private PlanStep project(Project project, RowDemand demand) {
        List<RexNode> fields = project.getProjects();
        return project(
                build(
                        project.getInput(),
                        demand.mapped(field -> fields.get(field) instanceof RexInputRef ref ? ref.getIndex() : -1)),
                fields);
    }

    private PlanStep project(PlanStep input, List<RexNode> fields) {
        if (fields.size() == input.names().size()
                && IntStream.range(0, fields.size())
                        .allMatch(i -> fields.get(i) instanceof RexInputRef ref && ref.getIndex() == i)) {
            return input;
        }
        List<String> names = fields.stream().map(describer(input)::describe).toList();
        List<Expr> compiled = compiler.compile(fields);
        Set<String> given = new HashSet<>(input.names());
        String computed = IntStream.range(0, fields.size())
                .filter(i -> !given.contains(names.get(i)) && !(compiled.get(i) instanceof Expr.Constant))
                .mapToObj(names::get)
                .collect(joining(", "));
        String description = computed.isEmpty() ? "" : "Compute locally: " + Explanation.shorten(computed);
        return step(new ProjectOperator(input.operator(), fields, compiled, description), names);
    }

    /** Computes the calls with OVER as further fields, and then the projection over those. */
    private PlanStep window(Project project) {
        PlanStep input = build(project.getInput(), RowDemand.ALL);
        Map<RexOver, RexNode> calls = new LinkedHashMap<>();
        List<RexNode> fields = RexTrees.replacing(node -> node instanceof RexOver over
                        ? calls.computeIfAbsent(
                                over, call -> new RexInputRef(input.names().size() + calls.size(), call.getType()))
                        : null)
                .apply(project.getProjects());
        List<String> names =
                calls.keySet().stream().map(describer(input)::describe).toList();
        Operator windowing = new WindowOperator(
                input.operator(),
                calls.keySet().stream()
                        .map(over -> new WindowFunction(over, compiler))
                        .toList(),
                "Compute locally, over all the rows: " + String.join(", ", names));
        return project(step(windowing, concat(input.names(), names)), fields);
    }

    private PlanStep sort(Sort sort, RowDemand outer) {
        long offset = SortLimits.offset(sort);
        long own = SortLimits.fetch(sort);
        long needed = outer.binding() && outer.order().isEmpty() ? Math.min(own, outer.rows()) : own;
        List<RelFieldCollation> order = sort.getCollation().getFieldCollations();
        PlanStep sorted = sorted(sort.getInput(), order, RowDemand.first(offset, needed, order));
        return offset == 0 && own == Long.MAX_VALUE
                ? sorted
                : step(new LimitOperator(sorted.operator(), offset, own), sorted.names());
    }

    private PlanStep sorted(RelNode rel, List<RelFieldCollation> order, RowDemand demand) {
        PlanStep input = build(rel, demand);
        return order.isEmpty()
                ? input
                : step(
                        new SortOperator(
                                input.operator(),
                                Ordering.of(order, rel.getRowType()),
                                demand.rows(),
                                describer(input).describe(order)),
                        input.names());
    }

    private PlanStep aggregate(Aggregate aggregate, RowDemand demand) {
        List<AggregateCall> calls = aggregate.getAggCallList();
        List<Integer> keys = aggregate.getGroupSet().asList();
        RelNode source = aggregate.getInput();
        if (calls.isEmpty() && !keys.isEmpty() && Aggregate.isSimple(aggregate)) {
            PlanStep input = project(
                    build(source, demand.loosened()),
                    keys.stream().map(key -> Rels.field(source, key)).toList());
            return step(new DistinctOperator(input.operator()), input.names());
        }
        boolean countsRows = keys.isEmpty() && calls.size() == 1 && isCountStar(calls.get(0));
        PlanStep input = build(countsRows ? withoutProjections(source) : source, RowDemand.ALL);
        Describer describer = describer(input);
        List<String> measures = calls.stream().map(describer::describe).toList();
        Operator grouping = new GroupOperator(
                Extremes.narrow(aggregate, input.operator(), this),
                aggregate.getGroupSet(),
                aggregate.getGroupSets(),
                calls.stream()
                        .map(call -> CompiledAggregate.of(call, source.getRowType()))
                        .toList(),
                (keys.isEmpty() ? "Total locally" : "Group locally by " + describer.fields(keys))
                        + (calls.isEmpty() ? "" : ": " + String.join(", ", measures)));
        Optional<TableRead> counted = input.operator().asTableRead().filter(unused -> countsRows);
        return step(
                counted.<Operator>map(read -> new CountOperator(read, context.metered(grouping)))
                        .orElse(grouping),
                concat(keys.stream().map(input.names()::get).toList(), measures));
    }

    private static boolean isCountStar(AggregateCall call) {
        return call.getAggregation().getName().equals("COUNT")
                && call.getArgList().isEmpty()
                && !call.hasFilter()
                && !call.isDistinct()
                && call.getCollation().getKeys().isEmpty();
    }

    private static RelNode withoutProjections(RelNode rel) {
        return rel instanceof Project project ? withoutProjections(project.getInput()) : rel;
    }

    /** Each row of a left join's left side gives at least one row, so a limit on the join is one on that side too. */
    private PlanStep join(Join join, RowDemand demand) {
        int leftWidth = Rels.width(join.getLeft());
        RowDemand onLeft = join.getJoinType() == JoinRelType.LEFT
                ? demand.mapped(field -> field < leftWidth ? field : -1)
                : RowDemand.ALL;
        PlanStep left = onLeft.binding() ? limited(join.getLeft(), onLeft) : build(join.getLeft(), demand.loosened());
        PlanStep right = build(join.getRight(), demand.loosened());
        List<String> names = concat(left.names(), right.names());
        Describer describer = new Describer(names, compiler, context);
        return step(
                new JoinBuilder(join, compiler)
                        .build(
                                left.operator(),
                                right.operator(),
                                describer::conditions,
                                demand.loosened().rows()),
                names);
    }

    private PlanStep limited(RelNode rel, RowDemand limit) {
        PlanStep sorted = sorted(rel, limit.order(), limit);
        return step(new LimitOperator(sorted.operator(), 0, limit.rows()), sorted.names());
    }

    private PlanStep setOperation(SetOp set, RowDemand demand) {
        RowDemand each = set.kind != SqlKind.UNION ? RowDemand.ALL : set.all ? demand : demand.loosened();
        List<PlanStep> steps =
                set.getInputs().stream().map(input -> build(input, each)).toList();
        List<Operator> inputs = steps.stream().map(PlanStep::operator).toList();
        Operator result = set.kind == SqlKind.UNION ? context.metered(new UnionAllOperator(inputs)) : inputs.get(0);
        result = set.all ? result : context.metered(new DistinctOperator(result));
        for (int i = 1; set.kind != SqlKind.UNION && i < inputs.size(); i++) {
            result = context.metered(new OverlapOperator(result, inputs.get(i), set.kind == SqlKind.INTERSECT));
        }
        return new PlanStep(result, steps.get(0).names());
    }

    private PlanStep expansion(Expansion expansion, RowDemand demand) {
        PlanStep input = build(expansion.getInput(), demand.loosened());
        List<ExpandOperator.ExpandedValue> arrays = expansion.arrays().stream()
                .map(array -> new ExpandOperator.ExpandedValue(
                        compiler.compile(array),
                        Expansion.fieldsOf(array).size(),
                        Types.elementOf(array.getType()).isStruct()))
                .toList();
        String description = expansion.arrays().stream()
                .map(describer(input)::describe)
                .collect(joining(", ", "Make a row of each of ", ""));
        List<String> added = IntStream.rangeClosed(
                        1, Rels.width(expansion) - input.names().size())
                .mapToObj(i -> "field" + i)
                .toList();
        return step(new ExpandOperator(input.operator(), expansion, arrays, description), concat(input.names(), added));
    }

    private PlanStep recursion(RecursiveUnion union) {
        VariableCell lastRound = new VariableCell(union.lastRound());
        Map<Variable, VariableCell> inStep = new HashMap<>(variables);
        inStep.put(union.lastRound(), lastRound);
        PlanStep seed = build(union.getLeft(), RowDemand.ALL);
        Operator step = new PlanBuilder(context, inStep).buildRoot(union.getRight());
        return step(
                new RecursionOperator(seed.operator(), step, lastRound::set, union.keepsRepeats()),
                union.getRowType().getFieldNames());
    }

    PlanStep step(Operator operator, List<String> names) {
        return new PlanStep(context.metered(operator), names);
    }

    Compiler compiler() {
        return compiler;
    }

    Describer describer(PlanStep step) {
        return new Describer(step.names(), compiler, context);
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
