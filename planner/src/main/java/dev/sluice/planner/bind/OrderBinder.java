package dev.sluice.planner.bind;

import com.google.common.collect.Streams;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.SortItem;
import dev.sluice.spi.ErrorCode;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Applies DISTINCT ON, ORDER BY, OFFSET and LIMIT. What a plain sort with constant limits cannot do is done by numbering
 * the rows and keeping some of the numbers.
 *
 * @param keys the field behind each key of the order
 */
record OrderBinder(Environment environment, QueryNode.Ordered ordered, List<RexNode> keys) {
    static RelFieldCollation collation(SortItem key, int field) {
        return new RelFieldCollation(
                field,
                key.descending() ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                key.nullsFirst() ? RelFieldCollation.NullDirection.FIRST : RelFieldCollation.NullDirection.LAST);
    }

    static RexFieldCollation windowKey(SortItem key, RexNode value) {
        SqlKind nulls = key.nullsFirst() ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST;
        return new RexFieldCollation(value, key.descending() ? Set.of(SqlKind.DESCENDING, nulls) : Set.of(nulls));
    }

    /** The result has the input's fields, and perhaps more after them. */
    RelNode apply(RelNode input, List<RexNode> distinctOn) {
        RelNode rel = input;
        if (!distinctOn.isEmpty()) {
            rel = keep(
                    rel,
                    WindowBinder.numbering(false, distinctOn, windowKeys()),
                    number -> RexTrees.call("=", number, ExpressionBinder.literal(1)));
        }
        Optional<RexNode> offset = ordered.offset().map(this::count);
        Optional<RexNode> limit = ordered.limit().map(this::count);
        if (ordered.withTies() && keys.isEmpty()) {
            throw ordered.at().invalid("WITH TIES needs an ORDER BY.");
        }
        if (!ordered.withTies()
                && Stream.of(offset, limit).flatMap(Optional::stream).allMatch(OrderBinder::isKnown)) {
            return sort(rel, offset, limit);
        }
        RexNode skipped = RexTrees.call("COALESCE", offset.orElse(Calls.untyped(null)), ExpressionBinder.literal(0L));
        if (limit.isPresent()) {
            RexNode number = WindowBinder.numbering(ordered.withTies(), List.of(), windowKeys());
            rel = keep(
                    rel,
                    number,
                    place -> RexTrees.call(
                            "IS NOT FALSE", RexTrees.call("<=", RexTrees.call("-", place, skipped), limit.get())));
            if (ordered.withTies()) {
                rel = Rels.filter(
                        rel,
                        List.of(RexTrees.call(
                                "IS NOT FALSE", RexTrees.call(">", limit.get(), ExpressionBinder.literal(0)))));
            }
        }
        if (offset.isPresent()) {
            rel = keep(
                    rel,
                    WindowBinder.numbering(false, List.of(), windowKeys()),
                    place -> RexTrees.call(">", place, skipped));
        }
        return sort(rel, Optional.empty(), Optional.empty());
    }

    private static RelNode keep(RelNode input, RexNode number, UnaryOperator<RexNode> test) {
        RelNode numbered = Rels.extend(input, List.of(number));
        return Rels.filter(numbered, List.of(test.apply(Rels.field(numbered, Rels.width(input)))));
    }

    private List<RexFieldCollation> windowKeys() {
        return Streams.zip(ordered.order().stream(), keys.stream(), OrderBinder::windowKey)
                .toList();
    }

    private RelNode sort(RelNode input, Optional<RexNode> offset, Optional<RexNode> limit) {
        Map<RexNode, RelFieldCollation> order = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            order.putIfAbsent(keys.get(i), collation(ordered.order().get(i), ((RexInputRef) keys.get(i)).getIndex()));
        }
        RexNode skipped = offset.flatMap(this::literal).orElse(null);
        RexNode kept = limit.flatMap(this::literal).orElse(null);
        return order.isEmpty() && skipped == null && kept == null
                ? input
                : LogicalSort.create(input, RelCollations.of(List.copyOf(order.values())), skipped, kept);
    }

    private RexNode count(ExpressionNode written) {
        environment.analyzer().noteLimit();
        RexNode count = PendingCall.requirePlain(
                new ExpressionBinder(Scope.empty(environment)).bind(written), "LIMIT", written.at());
        RexNode bounded = SqlTypeUtil.isDecimal(count.getType())
                ? RexTrees.call("LEAST", count, ExpressionBinder.literal(Long.MAX_VALUE))
                : count;
        return written.at().locating(() -> Calls.cast(bounded, "bigint", List.of(), 0, false));
    }

    private static boolean isKnown(RexNode count) {
        return RexTrees.variables(count).isEmpty() && !RexTrees.hasSubquery(count);
    }

    /** NULL is no limit. */
    private Optional<RexNode> literal(RexNode count) {
        Object value = environment.analyzer().evaluate(List.of(count)).get(0);
        if (value instanceof Long rows && rows < 0) {
            throw ordered.at()
                    .error(ErrorCode.INVALID_VALUE, "LIMIT and OFFSET take a number from 0 up, not " + rows + ".");
        }
        return Optional.ofNullable(value).map(rows -> Calls.REX.makeBigintLiteral(BigDecimal.valueOf((Long) rows)));
    }
}
