package dev.sluice.twitter;

import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Inputs;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.twitter.TwitterTableSpec.Binding;
import dev.sluice.twitter.TwitterTableSpec.Route;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Chooses a table's endpoint from the inputs that a query gives. */
final class TwitterTable implements Table {
    private final TwitterTableSpec definition;
    private final TwitterApi api;

    TwitterTable(TwitterTableSpec definition, TwitterApi api) {
        this.definition = definition;
        this.api = api;
    }

    @Override
    public List<Column> columns() {
        return definition.columns();
    }

    /** Ranges count as inputs, since one that X cannot reach is an error even with {@code pushdown=off}. */
    @Override
    public Inputs inputs() {
        Set<Column> columns = new HashSet<>(definition.inputs().toList());
        List<Set<Column>> sufficient = new ArrayList<>();
        for (Route route : definition.routes()) {
            IdTimeSpan.columns(route.endpoint()).forEach(columns::add);
            route.input().ifPresent(input -> sufficient.add(Set.of(input)));
        }
        withoutInput().ifPresent(route -> sufficient.add(Set.of()));
        return new Inputs(columns, sufficient);
    }

    @Override
    public int maxLookupKeys() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Scan plan(ScanRequest request) {
        for (Route route : definition.routes()) {
            Optional<List<List<Object>>> given = route.input().flatMap(input -> request.bindings(List.of(input)));
            if (given.isPresent()) {
                return scan(
                        request,
                        route,
                        Optional.of(
                                given.get().stream().map(value -> value.get(0)).toList()));
            }
        }
        if (definition.routes().size() == 1) {
            api.keyring().choose(definition.routes().get(0).endpoint().access());
        }
        return scan(request, withoutInput().orElseThrow(() -> missing("This table needs")), Optional.empty());
    }

    private Scan scan(ScanRequest request, Route route, Optional<List<Object>> values) {
        for (Filter filter : request.filters()) {
            if (!(filter instanceof Filter.IsNotNull || filter instanceof Filter.IsNull)) {
                filter.columns().forEach(column -> requireAnswerable(filter, column, route, values.isPresent()));
            }
        }
        return new TwitterScan(api, definition, route, values, request);
    }

    /** A condition on an input that was not used would quietly be tested against NULL, or against one's own posts. */
    private void requireAnswerable(Filter filter, Column column, Route route, boolean given) {
        boolean used = (given && route.input().equals(Optional.of(column))) || column.equals(TwitterTables.GRANULARITY);
        if (used || definition.inputs().noneMatch(column::equals)) {
            return;
        }
        boolean echo = definition.echoes().contains(column);
        if (given && echo) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    route.input().orElseThrow().name() + " and " + column.name()
                            + " cannot be used together. Use UNION ALL to read both.");
        }
        boolean isRange = column.equals(TwitterResource.ID.column())
                && !(filter instanceof Filter.Or or && or.columns().distinct().count() > 1);
        if (!given && (echo || (route.binding() == Binding.PATH_OR_SELF && !isRange))) {
            throw missing("X cannot look for " + filter + ". Give");
        }
    }

    private Optional<Route> withoutInput() {
        return definition.routes().stream()
                .filter(route -> route.binding() == Binding.NONE
                        || (route.binding() == Binding.PATH_OR_SELF
                                && api.keyring().best(CredentialKind.USER).isPresent()))
                .findFirst();
    }

    private SluiceException missing(String opening) {
        String inputs = definition.routes().stream()
                .flatMap(route -> route.input().stream())
                .map(Column::name)
                .collect(Collectors.joining(" or "));
        return new SluiceException(
                ErrorCode.MISSING_INPUT,
                opening + " a value for " + inputs + ", by =, IN or a join. For example: SELECT * FROM "
                        + definition.name() + " WHERE " + definition.example());
    }
}
