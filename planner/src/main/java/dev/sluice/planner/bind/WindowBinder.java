package dev.sluice.planner.bind;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.WindowedFunction;
import dev.sluice.planner.function.AggregateBinding;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.WindowNode;
import dev.sluice.planner.syntax.WindowNode.Frame;
import dev.sluice.planner.syntax.WindowNode.Unit;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Binds a call with OVER. */
record WindowBinder(ExpressionBinder binder, FunctionCall call) {
    private static final Map<String, SqlAggFunction> WINDOW_FUNCTIONS = Maps.uniqueIndex(
            List.of(
                    SqlStdOperatorTable.ROW_NUMBER,
                    SqlStdOperatorTable.RANK,
                    SqlStdOperatorTable.DENSE_RANK,
                    SqlStdOperatorTable.PERCENT_RANK,
                    SqlStdOperatorTable.CUME_DIST,
                    SqlStdOperatorTable.NTILE,
                    SqlStdOperatorTable.LAG,
                    SqlStdOperatorTable.LEAD,
                    SqlStdOperatorTable.FIRST_VALUE,
                    SqlStdOperatorTable.LAST_VALUE,
                    SqlStdOperatorTable.NTH_VALUE),
            SqlAggFunction::getName);

    static boolean needsWindow(String function) {
        return WINDOW_FUNCTIONS.containsKey(function);
    }

    /** ROW_NUMBER, or RANK if peers are to tie. */
    static RexNode numbering(boolean ties, List<RexNode> partition, List<RexFieldCollation> order) {
        return Calls.REX.makeOver(
                Types.BIGINT,
                new WindowedFunction(ties ? SqlStdOperatorTable.RANK : SqlStdOperatorTable.ROW_NUMBER, false, false),
                List.of(),
                partition,
                ImmutableList.copyOf(order),
                RexWindowBounds.UNBOUNDED_PRECEDING,
                RexWindowBounds.CURRENT_ROW,
                RexWindowExclusion.EXCLUDE_NO_OTHER,
                false,
                true,
                false,
                false,
                false);
    }

    RexNode bind(WindowNode written) {
        ExpressionNode.CallClauses clauses = call.clauses();
        if (!clauses.order().isEmpty()) {
            throw call.at().error(ErrorCode.NOT_SUPPORTED, "A call with OVER takes its ORDER BY inside the OVER.");
        }
        WindowNode window = resolve(written);
        Frame frame = window.frame().orElse(Frame.DEFAULT);
        List<RexNode> arguments = binder.bind(call.arguments());
        AggregateBinding function = call.at().locating(() -> function(arguments));
        List<RexNode> operands = new ArrayList<>(function.arguments());
        clauses.filter().ifPresent(filter -> operands.add(binder.as(Types.BOOLEAN, filter)));
        List<RexNode> partition = window.partition().stream().map(binder::typed).toList();
        List<RexFieldCollation> order = window.order().stream()
                .map(key -> OrderBinder.windowKey(key, binder.typed(key.value())))
                .toList();
        Streams.concat(operands.stream(), partition.stream(), order.stream().map(key -> key.left))
                .forEach(part -> PendingCall.refuse(
                        part,
                        node -> node instanceof RexOver || PendingCall.ROWS.isCall(node),
                        "a window function",
                        call.at()));
        if (frame.unit() == Unit.GROUPS && order.isEmpty()) {
            throw window.at().invalid("A frame of GROUPS needs an ORDER BY.");
        }
        return Calls.REX.makeOver(
                function.type(),
                new WindowedFunction(
                        function.function(),
                        frame.unit() == Unit.GROUPS,
                        clauses.filter().isPresent()),
                operands,
                partition,
                ImmutableList.copyOf(order),
                bound(frame.start(), frame.unit(), order),
                bound(frame.end(), frame.unit(), order),
                switch (frame.exclusion()) {
                    case NO_OTHERS -> RexWindowExclusion.EXCLUDE_NO_OTHER;
                    case CURRENT_ROW -> RexWindowExclusion.EXCLUDE_CURRENT_ROW;
                    case GROUP -> RexWindowExclusion.EXCLUDE_GROUP;
                    case TIES -> RexWindowExclusion.EXCLUDE_TIES;
                },
                frame.unit() == Unit.ROWS,
                true,
                false,
                clauses.distinct(),
                clauses.ignoreNulls());
    }

    /** The window with what it takes from the one that it names. */
    private WindowNode resolve(WindowNode window) {
        if (window.base().isEmpty()) {
            return window;
        }
        String name = window.base().get();
        WindowNode base = resolve(
                binder.scope().window(name).orElseThrow(() -> window.at().invalid("There is no window " + name + ".")));
        if (!window.partition().isEmpty()
                || (!window.order().isEmpty() && !base.order().isEmpty())
                || (window.frame().isPresent() && base.frame().isPresent())) {
            throw window.at()
                    .invalid("A window can add an order or a frame to " + name + ", but cannot change what it has.");
        }
        return new WindowNode(
                window.at(),
                Optional.empty(),
                base.partition(),
                window.order().isEmpty() ? base.order() : window.order(),
                window.frame().or(base::frame));
    }

    private AggregateBinding function(List<RexNode> arguments) {
        SqlAggFunction function = WINDOW_FUNCTIONS.get(call.function());
        if (function == null && !Calls.isAggregate(call.function())) {
            throw new SluiceException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    "There is no aggregate or window function " + call.function() + "."
                            + Names.suggestion(call.function(), WINDOW_FUNCTIONS.keySet()));
        }
        if (function == null) {
            return Calls.aggregate(call.function(), arguments);
        }
        if (call.clauses().distinct() || call.clauses().filter().isPresent()) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, call.function() + " takes no DISTINCT or FILTER.");
        }
        // The first argument is the value, and the third is what LAG and LEAD give past the partition's edge.
        Supplier<RelDataType> value = () -> Types.common(
                call.function(),
                IntStream.range(0, arguments.size())
                        .filter(i -> i != 1)
                        .mapToObj(i -> arguments.get(i).getType())
                        .toList());
        return switch (function.getKind()) {
            case ROW_NUMBER, RANK, DENSE_RANK -> typed(function, Types.BIGINT, arguments, 0);
            case PERCENT_RANK, CUME_DIST -> typed(function, Types.DOUBLE, arguments, 0);
            case NTILE -> typed(function, Types.BIGINT, arguments, 1, Types.INTEGER);
            case LAG, LEAD -> typed(function, value.get(), arguments, 1, value.get(), Types.INTEGER, value.get());
            case NTH_VALUE -> typed(function, value.get(), arguments, 2, value.get(), Types.INTEGER);
            default -> typed(function, value.get(), arguments, 1, value.get());
        };
    }

    private static AggregateBinding typed(
            SqlAggFunction function,
            RelDataType result,
            List<RexNode> arguments,
            int fewest,
            RelDataType... parameters) {
        if (arguments.size() < fewest || arguments.size() > parameters.length) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY, function.getName() + " does not take " + arguments.size() + " arguments.");
        }
        return new AggregateBinding(
                function,
                IntStream.range(0, arguments.size())
                        .mapToObj(i -> parameters[i].equals(Types.INTEGER)
                                        && SqlTypeUtil.isIntType(
                                                arguments.get(i).getType())
                                ? Calls.cast(arguments.get(i), "integer", List.of(), 0, false)
                                : Calls.coerce(arguments.get(i), parameters[i]))
                        .toList(),
                result);
    }

    private RexWindowBound bound(WindowNode.FrameBound bound, Unit unit, List<RexFieldCollation> order) {
        return switch (bound.side()) {
            case UNBOUNDED_PRECEDING -> RexWindowBounds.UNBOUNDED_PRECEDING;
            case PRECEDING -> RexWindowBounds.preceding(offset(bound.offset().orElseThrow(), unit, order));
            case CURRENT_ROW -> RexWindowBounds.CURRENT_ROW;
            case FOLLOWING -> RexWindowBounds.following(offset(bound.offset().orElseThrow(), unit, order));
            case UNBOUNDED_FOLLOWING -> RexWindowBounds.UNBOUNDED_FOLLOWING;
        };
    }

    private RexNode offset(ExpressionNode written, Unit unit, List<RexFieldCollation> order) {
        RexNode offset = PendingCall.requirePlain(binder.bind(written), "a frame", written.at());
        if (RexTrees.readsRow(offset)) {
            throw written.at().invalid("A frame's offset is the same for every row, so it cannot read a column.");
        }
        if (unit == Unit.RANGE && order.size() != 1) {
            throw written.at().invalid("RANGE with an offset needs exactly one key after ORDER BY.");
        }
        RelDataType key = unit == Unit.RANGE ? order.get(0).left.getType() : Types.BIGINT;
        if (!SqlTypeUtil.isNumeric(key) && !SqlTypeUtil.isDatetime(key) && !SqlTypeUtil.isInterval(key)) {
            throw written.at().invalid("RANGE with an offset needs a number or a time after ORDER BY.");
        }
        RelDataType wanted = SqlTypeUtil.isNumeric(key) ? Types.DECIMAL : Types.INTERVAL;
        return SqlTypeUtil.isNumeric(offset.getType()) && SqlTypeUtil.isNumeric(key)
                ? offset
                : written.at().locating(() -> Calls.coerce(offset, wanted));
    }
}
