package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** A query's rel, which has one field for each name. A field that is a bare NULL or text in quotes has no type yet. */
record BoundQuery(RelNode rel, List<ColumnName> names) {
    /** The same, with text as the type of each field that had none. */
    BoundQuery typed() {
        return as(Rels.types(rel).stream()
                .map(type -> type.equals(Types.UNKNOWN) ? Types.TEXT : type)
                .toList());
    }

    /** The same, with its fields cast to these types. */
    BoundQuery as(List<RelDataType> types) {
        RelNode input = rel instanceof Project project ? project.getInput() : rel;
        List<RexNode> fields = rel instanceof Project project ? project.getProjects() : Rels.fields(rel);
        return new BoundQuery(
                Rels.project(
                        input,
                        IntStream.range(0, types.size())
                                .mapToObj(i -> Calls.coerce(fields.get(i), types.get(i)))
                                .toList()),
                names);
    }
}
