package dev.sluice.planner.algebra;

import dev.sluice.planner.catalog.SourceScan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;

/** Finds the tables' primary keys that are still keys of a rel: held unchanged, and with no row repeated. */
public final class TableKeys {
    private TableKeys() {}

    /** Each such key as positions among the rel's fields, that of the leftmost table first. */
    public static List<List<Integer>> of(RelNode rel) {
        if (rel instanceof SourceScan scan) {
            List<Integer> key = scan.source().table().key().stream()
                    .map(scan.columns()::indexOf)
                    .toList();
            return key.isEmpty() || key.contains(-1) ? List.of() : List.of(key);
        }
        if (rel instanceof Project project) {
            RelNode input = project.getInput();
            return moved(of(input), field -> project.getProjects().indexOf(Rels.field(input, field)));
        }
        if (rel instanceof Filter || rel instanceof Sort) {
            return of(rel.getInput(0));
        }
        if (rel instanceof Aggregate aggregate && Aggregate.isSimple(aggregate)) {
            return moved(of(aggregate.getInput()), aggregate.getGroupSet()::indexOf);
        }
        return rel instanceof Join join ? ofJoin(join) : List.of();
    }

    /** A side keeps its keys if it is never filled out with NULL, and each of its rows has at most one partner. */
    private static List<List<Integer>> ofJoin(Join join) {
        List<List<Integer>> left = of(join.getLeft());
        if (!join.getJoinType().projectsRight()) {
            return left;
        }
        List<List<Integer>> right = of(join.getRight());
        JoinInfo equal = join.analyzeCondition();
        List<List<Integer>> kept = new ArrayList<>();
        if (!join.getJoinType().generatesNullsOnLeft() && matchesOnce(join.getRight(), right, equal.rightKeys)) {
            kept.addAll(left);
        }
        if (!join.getJoinType().generatesNullsOnRight() && matchesOnce(join.getLeft(), left, equal.leftKeys)) {
            kept.addAll(moved(right, field -> field + Rels.width(join.getLeft())));
        }
        return kept;
    }

    private static boolean matchesOnce(RelNode side, List<List<Integer>> keys, List<Integer> compared) {
        return Rels.hasAtMostOneRow(side) || keys.stream().anyMatch(compared::containsAll);
    }

    /** The keys at their new positions, without those that have a field whose position is -1. */
    private static List<List<Integer>> moved(List<List<Integer>> keys, IntUnaryOperator position) {
        return keys.stream()
                .map(key -> key.stream().map(position::applyAsInt).toList())
                .filter(key -> !key.contains(-1))
                .toList();
    }
}
