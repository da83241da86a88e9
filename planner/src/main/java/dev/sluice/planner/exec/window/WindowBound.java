package dev.sluice.planner.exec.window;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.WindowedFunction;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.exec.index.Bisection;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.time.ZoneId;
import java.util.Objects;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;

/** One edge of a row's frame: the index of its first row, or of the row after its last. */
@FunctionalInterface
interface WindowBound {
    int at(WindowPartition partition, int index);

    static WindowBound of(RexOver over, boolean isEnd, Compiler compiler) {
        RexWindow window = over.getWindow();
        RexWindowBound bound = isEnd ? window.getUpperBound() : window.getLowerBound();
        if (bound.isUnbounded()) {
            return (partition, index) -> bound.isPreceding() ? 0 : partition.size();
        }
        WindowBound peers = isEnd ? WindowPartition::afterPeers : WindowPartition::firstPeer;
        RexNode offset = bound.getOffset();
        if (offset == null) {
            return window.isRows() ? (partition, index) -> isEnd ? index + 1 : index : peers;
        }
        Expr valid = compiler.compile(RexTrees.call(">=", offset, RexTrees.call("-", offset, offset)));
        WindowBound moved = window.isRows() || WindowedFunction.of(over).countsGroups()
                ? counted(compiler.compile(offset, Types.BIGINT), bound.isPreceding(), isEnd, window.isRows())
                : range(window.orderKeys.get(0), bound.isPreceding(), offset, isEnd, peers, compiler);
        return (partition, index) -> {
            if (!valid.isTrue(Expr.NO_ROW)) {
                throw new SluiceException(ErrorCode.INVALID_VALUE, "A frame's offset cannot be NULL or negative.");
            }
            return moved.at(partition, index);
        };
    }

    /** So many rows, or groups of peers, from the row's own. */
    private static WindowBound counted(Expr offset, boolean preceding, boolean isEnd, boolean rows) {
        return (partition, index) -> {
            long count = Math.min((Long) Objects.requireNonNull(offset.eval(Expr.NO_ROW)), Integer.MAX_VALUE);
            long place = (rows ? index : partition.group(index)) + (preceding ? -count : count) + (isEnd ? 1 : 0);
            int within = (int) Math.max(0, Math.min(place, partition.size()));
            return rows ? within : partition.startOfGroup(within);
        };
    }

    /** Searches for the place of the row's own key, moved by an amount. A NULL key reaches only its peers. */
    private static WindowBound range(
            RexFieldCollation order,
            boolean preceding,
            RexNode offset,
            boolean isEnd,
            WindowBound peers,
            Compiler compiler) {
        // In these types the edge can neither overflow nor wrap around midnight.
        TypeKind own = TypeKind.of(order.left);
        RexNode roomy = own.isDated()
                ? order.left
                : Calls.coerce(
                        order.left,
                        own.isFloatingPoint() ? Types.DOUBLE : own.isNumber() ? Types.DECIMAL : Types.INTERVAL);
        RexNode key = own == TypeKind.DATE ? Calls.coerce(roomy, Types.toCalcite(DataType.TIMESTAMP)) : roomy;
        RelFieldCollation direction = WindowFunction.collation(order, 0);
        RexNode moved = RexTrees.call(preceding != direction.direction.isDescending() ? "-" : "+", key, offset);
        Expr edges = compiler.compile(ScalarFunction.zoneOf(offset)
                .map(zone -> inZone((RexCall) moved, zone))
                .orElse(moved));
        Expr keys = compiler.compile(key, moved.getType());
        int[] last = {0};
        return (partition, index) -> {
            Object edge = edges.eval(partition.row(index));
            if (edge == null) {
                return peers.at(partition, index);
            }
            last[0] = Bisection.firstNear(
                    last[0],
                    partition.size(),
                    other -> Ordering.compare(keys.eval(partition.row(other)), edge, direction) >= (isEnd ? 1 : 0));
            return last[0];
        };
    }

    /** An offset that has a zone counts that zone's days. */
    private static RexNode inZone(RexCall sum, ZoneId zone) {
        return Calls.REX.makeCall(sum.getType(), ((ScalarFunction) sum.getOperator()).inZone(zone), sum.getOperands());
    }
}
