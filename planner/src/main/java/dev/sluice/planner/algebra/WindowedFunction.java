package dev.sluice.planner.algebra;

import java.util.Objects;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** A function that is called with OVER, and the two facts about the call for which Calcite's window has no place. */
public final class WindowedFunction extends SqlAggFunction {
    private final SqlAggFunction function;
    private final boolean countsGroups;
    private final boolean filtered;

    /**
     * Wraps a function.
     *
     * @param countsGroups whether the frame's offsets count groups of peers
     * @param filtered whether the call's last operand is the condition of FILTER
     */
    public WindowedFunction(SqlAggFunction function, boolean countsGroups, boolean filtered) {
        super(
                function.getName(),
                null,
                function.getKind(),
                null,
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
        this.function = function;
        this.countsGroups = countsGroups;
        this.filtered = filtered;
    }

    public static WindowedFunction of(RexOver call) {
        return (WindowedFunction) call.getAggOperator();
    }

    public SqlAggFunction function() {
        return function;
    }

    public boolean countsGroups() {
        return countsGroups;
    }

    public boolean isFiltered() {
        return filtered;
    }

    @Override
    public boolean allowsFraming() {
        return function.allowsFraming();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WindowedFunction window
                && function.equals(window.function)
                && countsGroups == window.countsGroups
                && filtered == window.filtered;
    }

    @Override
    public int hashCode() {
        return Objects.hash(function, countsGroups, filtered);
    }
}
