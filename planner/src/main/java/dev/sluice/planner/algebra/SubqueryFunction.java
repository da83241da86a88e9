package dev.sluice.planner.algebra;

import dev.sluice.planner.type.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * A subquery, as a function of the outer values that it reads. Each operand of a call gives a value to one parameter, and
 * the rel has no other free variable. So a rewrite may move the call wherever it could move any function, and running
 * the rel once for each distinct list of operands is always right.
 */
public final class SubqueryFunction extends PlannerFunction {
    public enum SubqueryResult {
        /** The first field of the only row, or NULL if there is none. */
        VALUE,
        EXISTS,
        /** An array of each row's first field. */
        ARRAY,
        /** All of the rows, for an {@link Expansion} or for ANY. */
        ROWS
    }

    private final int id;
    private final SubqueryResult result;
    private final RelNode rel;
    private final List<Variable> parameters;
    private final boolean deterministic;

    private SubqueryFunction(int id, SubqueryResult result, RelNode rel, List<Variable> parameters) {
        super("subquery" + id);
        this.id = id;
        this.result = result;
        this.rel = rel;
        this.parameters = parameters;
        // One that reads no outer value runs only once, so even a RANDOM() in it has one value.
        this.deterministic = parameters.isEmpty() || Rels.isDeterministic(rel);
    }

    /** Makes a call, in which each of the rel's free variables is given the value that a function names for it. */
    public static RexCall call(SubqueryResult result, RelNode rel, Function<Variable, RexNode> values) {
        List<Variable> parameters = List.copyOf(Rels.freeVariables(rel));
        RelDataType first = Rels.types(rel).get(0);
        RelDataType type = switch (result) {
            case VALUE -> first;
            case EXISTS -> Types.BOOLEAN;
            case ARRAY -> Types.arrayOf(first);
            case ROWS -> Rels.rowsType(rel);
        };
        return new SubqueryFunction(Rels.newId(rel), result, rel, parameters)
                .call(type, parameters.stream().map(values).toList());
    }

    /** The subquery that an expression is a call of, if it is one. */
    public static Optional<SubqueryFunction> of(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof SubqueryFunction subquery
                ? Optional.of(subquery)
                : Optional.empty();
    }

    /** The same subquery, with a rel that gives the same rows and has no further free variable. */
    public SubqueryFunction with(RelNode equivalent) {
        return new SubqueryFunction(id, result, equivalent, parameters);
    }

    public SubqueryResult result() {
        return result;
    }

    public RelNode rel() {
        return rel;
    }

    public List<Variable> parameters() {
        return parameters;
    }

    /** The value that a call gives to each parameter. */
    public Map<Variable, RexNode> arguments(RexCall call) {
        Map<Variable, RexNode> arguments = new LinkedHashMap<>();
        parameters.forEach(
                parameter -> arguments.put(parameter, call.getOperands().get(arguments.size())));
        return arguments;
    }

    @Override
    public boolean isDeterministic() {
        return deterministic;
    }
}
