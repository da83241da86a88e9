package dev.sluice.planner.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * The test of an IN over a subquery: equalities between each of its rows and the row outside.
 *
 * @param memberSides over the fields of the subquery's row
 * @param outerSides over the fields of the row outside
 */
public record MemberTest(List<RexNode> memberSides, List<RexNode> outerSides) {
    /** The equalities of a call of {@link BindingFunction#ANY}, if that is all that it tests. */
    public static Optional<MemberTest> of(RexCall any) {
        Variable member = BindingFunction.ANY.variable(any.getOperands().get(0));
        if (SubqueryFunction.of(any.getOperands().get(0)).isEmpty()) {
            return Optional.empty();
        }
        MemberTest test = new MemberTest(new ArrayList<>(), new ArrayList<>());
        for (RexNode term : RexTrees.conjuncts(any.getOperands().get(1))) {
            if (!term.isA(SqlKind.EQUALS)) {
                return Optional.empty();
            }
            // The binder puts the member's field on the right, with at most a cast around it.
            List<RexNode> sides = ((RexCall) term).getOperands();
            test.outerSides.add(sides.get(0));
            test.memberSides.add(RexTrees.replace(
                    sides.get(1),
                    part -> part instanceof RexFieldAccess access
                                    && access.getReferenceExpr().equals(member)
                            ? new RexInputRef(access.getField().getIndex(), access.getType())
                            : null));
        }
        return test.memberSides.stream().allMatch(RexTrees::readsRow) && !test.memberSides.isEmpty()
                ? Optional.of(test)
                : Optional.empty();
    }
}
