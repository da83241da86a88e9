package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.function.Calls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * The rel of a SELECT as its steps are stacked, and the expressions that are still to be computed from it. Each step
 * rewrites those expressions, so that they read the new rel's fields.
 */
final class SelectStage {
    private final List<List<RexNode>> carried = new ArrayList<>();
    private RelNode rel;

    SelectStage(RelNode rel) {
        this.rel = rel;
    }

    RelNode rel() {
        return rel;
    }

    /** Gives a list that from now on holds these expressions as they stand after each step. */
    List<RexNode> carry(List<RexNode> expressions) {
        List<RexNode> list = new ArrayList<>(expressions);
        carried.add(list);
        return list;
    }

    List<RexNode> carried() {
        return carried.stream().flatMap(List::stream).toList();
    }

    /** Goes on with a rel that has the same fields, and perhaps more after them. */
    void replace(RelNode next) {
        rel = next;
    }

    void rewrite(UnaryOperator<RexNode> rewrite) {
        carried.forEach(list -> list.replaceAll(rewrite));
    }

    /** Applies carried conditions, which are then no longer carried. */
    void filter(List<RexNode> conditions) {
        rel = Rels.filter(rel, conditions);
        conditions.clear();
    }

    void computeWindows() {
        List<RexNode> calls = find(RexOver.class::isInstance);
        int width = Rels.width(rel);
        rel = Rels.extend(rel, calls);
        substitute(calls, Rels.fields(rel).subList(width, Rels.width(rel)));
    }

    /** The functions that give rows go side by side. One among the arguments of another goes first. */
    void expandRows() {
        for (List<RexNode> calls = innermostRows(); !calls.isEmpty(); calls = innermostRows()) {
            int next = Rels.width(rel);
            List<RexNode> arrays = calls.stream()
                    .map(call -> ((RexCall) call).getOperands().get(0))
                    .toList();
            rel = new Expansion(rel, arrays, false, false);
            List<RexNode> members = new ArrayList<>();
            for (int i = 0; i < calls.size(); i++) {
                RelDataType type = calls.get(i).getType();
                List<RexNode> fields = Rels.fields(rel)
                        .subList(next, next + Expansion.fieldsOf(arrays.get(i)).size());
                members.add(
                        type.isStruct() ? Calls.REX.makeCall(type, SqlStdOperatorTable.ROW, fields) : fields.get(0));
                next += fields.size();
            }
            substitute(calls, members);
        }
    }

    private List<RexNode> innermostRows() {
        return find(node -> PendingCall.ROWS.isCall(node)
                && !RexTrees.contains(((RexCall) node).getOperands().get(0), PendingCall.ROWS::isCall));
    }

    /** Computes the expressions, so that each is then a field. One with no type yet stays as it is. */
    void project() {
        Map<RexNode, Integer> places = new HashMap<>();
        List<RexNode> fields = new ArrayList<>();
        for (List<RexNode> list : carried) {
            Set<RexNode> seen = new HashSet<>();
            list.replaceAll(value -> {
                // RANDOM() twice in one list is two values. In a later list it means the first of them.
                if (!places.containsKey(value) || (!seen.add(value) && !RexTrees.isDeterministic(value))) {
                    seen.add(value);
                    places.put(value, fields.size());
                    fields.add(value);
                }
                return new RexInputRef(Objects.requireNonNull(places.get(value)), value.getType());
            });
        }
        rel = Rels.project(rel, fields);
    }

    private List<RexNode> find(Predicate<RexNode> test) {
        return carried().stream()
                .flatMap(value -> RexTrees.find(value, test).stream())
                .distinct()
                .toList();
    }

    private void substitute(List<RexNode> old, List<RexNode> replacements) {
        Map<RexNode, RexNode> map = new HashMap<>();
        old.forEach(node -> map.put(node, replacements.get(map.size())));
        if (!map.isEmpty()) {
            rewrite(value -> RexTrees.substitute(value, map));
        }
    }
}
