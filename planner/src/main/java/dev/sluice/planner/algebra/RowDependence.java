package dev.sluice.planner.algebra;

import dev.sluice.planner.catalog.SourceScan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Finds what lets a new source row change an old row of a query without raising that row's cursor, so that an incremental
 * load would never read it again. It follows the cursor down to the tables that it comes from.
 */
public final class RowDependence {
    private final Set<List<Object>> visited = new HashSet<>();
    private final Set<String> cursorTables = new HashSet<>();
    private final Set<String> otherTables = new HashSet<>();
    private Optional<String> cause = Optional.empty();

    private RowDependence() {}

    /** A few words for the cause, such as "a window function", if there is one. */
    public static Optional<String> find(RelNode rel, int cursor) {
        RowDependence search = new RowDependence();
        search.visit(rel, ImmutableBitSet.of(cursor));
        return search.cause.or(() -> search.cursorTables.stream()
                .filter(search.otherTables::contains)
                .findFirst()
                .map(table -> "a second reading of " + table));
    }

    /** Takes the rel's fields from which the cursor is computed. */
    private void visit(RelNode rel, ImmutableBitSet cursor) {
        if (cause.isPresent() || !visited.add(List.of(rel.getId(), cursor))) {
            return;
        }
        for (RexNode expression : Rels.expressions(rel)) {
            if (RexTrees.contains(expression, RexOver.class::isInstance)) {
                cause = Optional.of("a window function");
            }
            RexTrees.walk(expression, part -> {
                SubqueryFunction.of(part).ifPresent(subquery -> visit(subquery.rel(), ImmutableBitSet.of()));
                return true;
            });
        }
        if (rel instanceof SourceScan scan) {
            (cursor.isEmpty() ? otherTables : cursorTables).add(scan.source().name());
        } else if (rel instanceof RecursiveUnion) {
            cause = Optional.of("WITH RECURSIVE");
        } else if (rel instanceof Aggregate aggregate && !advances(aggregate, cursor)) {
            cause = Optional.of("an aggregate whose cursor is neither a MAX nor a time that it groups by");
        }
        for (int i = 0; i < rel.getInputs().size(); i++) {
            visit(rel.getInput(i), inInput(rel, i, cursor));
        }
    }

    /** Whether a new row of the input can change only those groups that the next load reads. */
    private static boolean advances(Aggregate aggregate, ImmutableBitSet cursor) {
        if (aggregate.getAggCallList().isEmpty()
                || Rels.tree(aggregate).stream().noneMatch(SourceScan.class::isInstance)) {
            return true;
        }
        return cursor.asList().stream().anyMatch(field -> {
            if (field < aggregate.getGroupCount()) {
                return SqlTypeUtil.isDatetime(Rels.types(aggregate).get(field));
            }
            AggregateCall call = aggregate.getAggCallList().get(field - aggregate.getGroupCount());
            return call.getAggregation().getName().equals("MAX") && !call.hasFilter();
        });
    }

    private static ImmutableBitSet inInput(RelNode rel, int input, ImmutableBitSet cursor) {
        ImmutableBitSet.Builder fields = ImmutableBitSet.builder();
        int start = rel instanceof Join && input == 1 ? Rels.width(rel.getInput(0)) : 0;
        for (int field : cursor) {
            if (rel instanceof Project project) {
                fields.addAll(RexTrees.fields(project.getProjects().get(field)));
            } else if (rel instanceof Aggregate aggregate) {
                int call = field - aggregate.getGroupCount();
                fields.addAll(
                        call < 0
                                ? List.of(aggregate.getGroupSet().nth(field))
                                : aggregate.getAggCallList().get(call).getArgList());
            } else if ((input == 0 || rel instanceof Join || rel instanceof Union)
                    && field >= start
                    && field - start < Rels.width(rel.getInput(input))) {
                fields.set(field - start);
            }
        }
        return fields.build();
    }
}
