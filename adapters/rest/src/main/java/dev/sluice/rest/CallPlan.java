package dev.sluice.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that a scan's filters come to: one for each combination of the values that they give the parameters. */
final class CallPlan {
    /** A filter that the API need not be told costs a request for each value, so only a short list is sent. */
    private static final int MAX_OPTIONAL_CALLS = 20;

    /**
     * One call of the endpoint.
     *
     * @param start a row that holds only the echoed values
     * @param checks what a row must pass to belong to this call. Without them, an API that ignores a parameter would
     *     give each row once for every value.
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Call(Map<Param, JsonNode> values, @Nullable Object[] start, List<Filter.Comparison> checks) {}

    private final List<ParameterColumn> arguments;
    private final ScanRequest request;

    /** The column whose values each argument takes. */
    private final Map<ParameterColumn, Column> pinned = new LinkedHashMap<>();

    private final Map<ParameterColumn, ParameterBounds.SentBound> bounded = new LinkedHashMap<>();

    /** Plans the calls, or throws if a required parameter has no value. */
    CallPlan(
            Endpoint endpoint,
            List<ParameterColumn> arguments,
            ScanRequest request,
            boolean pushes,
            Optional<Object> cursorBound) {
        this.arguments = arguments;
        this.request = request;
        for (ParameterColumn argument : arguments) {
            if (argument.hasOwnColumn() && valuesOf(argument.column()).isPresent()) {
                pinned.put(argument, argument.column());
            } else if (argument.tieIsInput() || (pushes && argument.tied().isPresent())) {
                carryFilters(argument, cursorBound);
            }
        }
        List<ParameterColumn> missing = arguments.stream()
                .filter(argument -> argument.param().needsValue() && !isGiven(argument))
                .toList();
        if (!missing.isEmpty()) {
            throw missing(endpoint, missing);
        }
        request.filters().forEach(this::refuseUnsendable);
    }

    /** A column that only echoes has nothing to compare until it is given a value, so such a filter would just lose rows. */
    private void refuseUnsendable(Filter filter) {
        if (filter instanceof Filter.IsNull || filter instanceof Filter.IsNotNull) {
            return;
        }
        for (ParameterColumn argument : arguments) {
            if (argument.echo()
                    && !argument.column().equals(pinned.get(argument))
                    && filter.columns().anyMatch(argument.column()::equals)) {
                throw new SluiceException(
                        ErrorCode.MISSING_INPUT,
                        argument.column().name()
                                + " is a parameter, so only =, IN or a join can give it a value, and in an OR every branch must. For example: WHERE "
                                + argument.exampleCondition());
            }
        }
    }

    private void carryFilters(ParameterColumn argument, Optional<Object> cursorBound) {
        Column tied = argument.tied().orElseThrow();
        if (argument.operator() != Filter.Operator.EQ) {
            new ParameterBounds(argument, cursorBound)
                    .tightest(request.filters())
                    .ifPresent(bound -> bounded.put(argument, bound));
        } else if (valuesOf(tied)
                .filter(values -> argument.tieIsInput()
                        || (values.size() <= MAX_OPTIONAL_CALLS
                                && !(argument.lacksZone()
                                        && argument.param().zone().isEmpty())))
                .isPresent()) {
            pinned.put(argument, tied);
        }
    }

    private Optional<List<List<Object>>> valuesOf(Column column) {
        return request.bindings(List.of(column));
    }

    private boolean isGiven(ParameterColumn argument) {
        return pinned.containsKey(argument) || bounded.containsKey(argument);
    }

    private static SluiceException missing(Endpoint endpoint, List<ParameterColumn> missing) {
        List<String> names =
                missing.stream().map(argument -> argument.column().name()).toList();
        List<String> conditions =
                missing.stream().map(ParameterColumn::exampleCondition).toList();
        return new SluiceException(
                ErrorCode.MISSING_INPUT,
                String.join(" and ", names) + (names.size() == 1 ? " needs a value" : " need values")
                        + ", from =, IN or a join. For example: SELECT * FROM " + endpoint.name() + " WHERE "
                        + String.join(" AND ", conditions));
    }

    List<Call> calls() {
        List<Column> columns = pinned.values().stream().distinct().toList();
        List<List<Object>> combinations = request.bindings(columns).orElseThrow();
        return combinations.stream().map(values -> call(columns, values)).toList();
    }

    private Call call(List<Column> columns, List<Object> combination) {
        Map<Param, JsonNode> values = new HashMap<>();
        @Nullable Object[] start = new Object[request.columns().size()];
        List<Filter.Comparison> checks = new ArrayList<>();
        bounded.forEach((argument, bound) -> values.put(argument.param(), bound.value()));
        for (ParameterColumn argument : arguments) {
            Column source = pinned.get(argument);
            int echoAt = argument.echo() ? request.columns().indexOf(argument.column()) : -1;
            if (source != null) {
                Object value = combination.get(columns.indexOf(source));
                values.put(argument.param(), argument.write(value, source.type()));
                if (echoAt >= 0 && source.equals(argument.column())) {
                    start[echoAt] = value;
                } else if (request.pushdown() != Pushdown.TRUST) {
                    checks.add(new Filter.Comparison(source, Filter.Operator.EQ, value));
                }
            } else if (echoAt >= 0 && !isGiven(argument)) {
                start[echoAt] = argument.defaultEcho();
            }
        }
        return new Call(values, start, checks);
    }

    Verdict verdict(Filter filter) {
        if (bounded.values().stream().anyMatch(bound -> bound.filter().equals(filter))) {
            return Verdict.recheck("the API is sent a bound that may be wider");
        }
        Set<Column> columns = new HashSet<>(filter.columns().toList());
        if (!isPinning(filter) || columns.stream().noneMatch(pinned::containsValue)) {
            return Verdict.declined("no parameter of the endpoint takes it");
        }
        boolean believed = request.pushdown() == Pushdown.TRUST
                || pinned.keySet().stream()
                        .filter(ParameterColumn::echo)
                        .map(ParameterColumn::column)
                        .toList()
                        .containsAll(columns);
        return believed && pinned.values().containsAll(columns)
                ? Verdict.exact()
                : Verdict.recheck("the API may ignore the parameter");
    }

    /** Whether the filter says no more than which values its columns have. */
    private static boolean isPinning(Filter filter) {
        if (filter instanceof Filter.And and) {
            return and.terms().stream().allMatch(CallPlan::isPinning);
        }
        if (filter instanceof Filter.Or or) {
            return or.terms().stream().allMatch(CallPlan::isPinning);
        }
        return filter instanceof Filter.In
                || (filter instanceof Filter.Comparison comparison && comparison.operator() == Filter.Operator.EQ);
    }
}
