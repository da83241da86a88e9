package dev.sluice.planner.function.aggregate;

import dev.sluice.planner.function.aggregate.AggregateFunction.Definition;
import dev.sluice.planner.function.overload.Overloads;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/** Aggregate functions, each declared by a signature as the scalar ones are. */
final class AggregateLibrary {
    private record Named(String name, Definition definition) {}

    private final Overloads<Named> overloads = new Overloads<>();

    void define(String signature, Definition definition) {
        define(signature, null, definition);
    }

    void define(String signature, Overloads.@Nullable ResultType result, Definition definition) {
        overloads.add(signature, result, (name, arity) -> new Named(name, definition));
    }

    Set<String> names() {
        return overloads.names();
    }

    Overloads.Resolved<SqlAggFunction> resolve(String name, List<RexNode> arguments) {
        Overloads.Resolved<Named> resolved = overloads.resolve(name, arguments);
        Named named = resolved.function();
        List<RelDataType> types =
                resolved.arguments().stream().map(RexNode::getType).toList();
        return new Overloads.Resolved<>(
                new AggregateFunction(named.name, types, resolved.type(), named.definition),
                resolved.arguments(),
                resolved.type());
    }
}
