package dev.sluice.planner.algebra;

import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;

/** Finds the source column whose values a field holds unchanged. */
public final class Lineage {
    private Lineage() {}

    /** A column, with its table unless its values come from several. */
    public record TableColumn(Optional<SourceTable> table, Column column) {}

    public static Optional<Column> of(RelNode rel, int field) {
        return origin(rel, field).map(TableColumn::column);
    }

    public static Optional<TableColumn> origin(RelNode rel, int field) {
        if (rel instanceof SourceScan scan) {
            return Optional.of(
                    new TableColumn(Optional.of(scan.source()), scan.columns().get(field)));
        }
        if (rel instanceof Project project && project.getProjects().get(field) instanceof RexInputRef ref) {
            return origin(project.getInput(), ref.getIndex());
        }
        if (rel instanceof Filter || rel instanceof Sort) {
            return origin(rel.getInput(0), field);
        }
        if (rel instanceof Aggregate aggregate && field < aggregate.getGroupCount()) {
            return origin(aggregate.getInput(), aggregate.getGroupSet().nth(field));
        }
        if (rel instanceof Expansion && field < Rels.width(rel.getInput(0))) {
            return origin(rel.getInput(0), field);
        }
        if (rel instanceof Join) {
            int leftWidth = rel.getInput(0).getRowType().getFieldCount();
            return field < leftWidth ? origin(rel.getInput(0), field) : origin(rel.getInput(1), field - leftWidth);
        }
        if (rel instanceof SetOp) {
            List<Optional<Column>> origins =
                    rel.getInputs().stream().map(input -> of(input, field)).toList();
            return origins.stream()
                                    .map(origin -> origin.map(Column::type))
                                    .distinct()
                                    .count()
                            == 1
                    ? origins.get(0).map(column -> new TableColumn(Optional.empty(), column))
                    : Optional.empty();
        }
        return Optional.empty();
    }
}
