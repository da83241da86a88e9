package dev.sluice.planner.algebra;

import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Ways to look into an expression and to rewrite it. None of them enters a subquery's rel. */
public final class RexTrees {
    private RexTrees() {}

    /** Gives a visitor each node from the top, and the parts of those for which it answers true. */
    public static void walk(RexNode node, Predicate<RexNode> visitor) {
        if (!visitor.test(node)) {
            return;
        }
        if (node instanceof RexFieldAccess access) {
            walk(access.getReferenceExpr(), visitor);
        } else if (node instanceof RexCall call) {
            for (RexNode operand : call.getOperands()) {
                walk(operand, visitor);
            }
        }
        if (node instanceof RexOver over) {
            RexWindow window = over.getWindow();
            window.partitionKeys.forEach(key -> walk(key, visitor));
            window.orderKeys.forEach(key -> walk(key.left, visitor));
            Stream.of(window.getLowerBound(), window.getUpperBound())
                    .flatMap(bound -> Stream.ofNullable(bound.getOffset()))
                    .forEach(offset -> walk(offset, visitor));
        }
    }

    /** The outermost parts that pass a test. */
    public static List<RexNode> find(RexNode node, Predicate<RexNode> test) {
        List<RexNode> found = new ArrayList<>();
        walk(node, part -> !(test.test(part) && found.add(part)));
        return found;
    }

    public static boolean contains(RexNode node, Predicate<RexNode> test) {
        return !find(node, test).isEmpty();
    }

    public static boolean readsRow(RexNode node) {
        return contains(node, RexInputRef.class::isInstance);
    }

    public static boolean hasSubquery(RexNode node) {
        return contains(node, part -> SubqueryFunction.of(part).isPresent());
    }

    /** Whether two evaluations on one row give the same value. */
    public static boolean isDeterministic(RexNode node) {
        return !contains(
                node,
                part -> part instanceof RexCall call && !call.getOperator().isDeterministic());
    }

    /** The variables that come from outside the expression. */
    public static Set<Variable> variables(RexNode node) {
        Set<Variable> found = new LinkedHashSet<>();
        walk(node, part -> {
            if (part instanceof Variable variable && !variable.isLocal()) {
                found.add(variable);
            }
            return true;
        });
        return found;
    }

    public static ImmutableBitSet fields(RexNode node) {
        return RelOptUtil.InputFinder.bits(node);
    }

    public static RexNode substitute(RexNode node, Map<? extends RexNode, RexNode> replacements) {
        return replace(node, replacements::get);
    }

    /** Replaces each field that is read by the expression at its index. */
    public static RexNode inline(RexNode node, List<RexNode> fields) {
        return replace(node, part -> part instanceof RexInputRef ref ? fields.get(ref.getIndex()) : null);
    }

    /** Replaces the outermost parts for which a function gives a replacement. */
    public static RexNode replace(RexNode node, Function<RexNode, @Nullable RexNode> replacement) {
        return node.accept(replacing(replacement));
    }

    public static RexShuttle replacing(Function<RexNode, @Nullable RexNode> replacement) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                RexNode replaced = replacement.apply(call);
                return replaced == null ? super.visitCall(call) : replaced;
            }

            @Override
            public RexNode visitOver(RexOver over) {
                RexNode replaced = replacement.apply(over);
                return replaced == null ? super.visitOver(over) : replaced;
            }

            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                RexNode replaced = replacement.apply(access);
                return replaced == null ? super.visitFieldAccess(access) : replaced;
            }

            @Override
            public RexNode visitInputRef(RexInputRef ref) {
                return Objects.requireNonNullElse(replacement.apply(ref), ref);
            }

            @Override
            public RexNode visitDynamicParam(RexDynamicParam variable) {
                return Objects.requireNonNullElse(replacement.apply(variable), variable);
            }

            @Override
            public RexNode visitLiteral(RexLiteral literal) {
                return Objects.requireNonNullElse(replacement.apply(literal), literal);
            }
        };
    }

    public static RexNode call(String name, RexNode... operands) {
        return Calls.call(name, List.of(operands));
    }

    /** The terms that AND joins. */
    public static List<RexNode> conjuncts(RexNode condition) {
        return find(condition, part -> !part.isA(SqlKind.AND)).stream()
                .filter(term -> !term.isAlwaysTrue() && !term.equals(Calls.constant(true, Types.BOOLEAN)))
                .toList();
    }

    public static RexNode and(List<RexNode> terms) {
        return terms.isEmpty()
                ? Calls.REX.makeLiteral(true)
                : terms.size() == 1 ? terms.get(0) : Calls.call("AND", terms);
    }

    public static RexNode or(List<RexNode> terms) {
        return terms.isEmpty()
                ? Calls.constant(false, Types.BOOLEAN)
                : terms.size() == 1 ? terms.get(0) : Calls.call("OR", terms);
    }
}
