package dev.sluice.twitter;

import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Inputs;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.twitter.TwitterRoute.Binding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A resource, and the ways to fetch it. The inputs that a query gives choose among them.
 *
 * @param example a WHERE clause that gives it an input
 * @param routes in order of preference
 */
record TwitterTable(
        TwitterApi api,
        String name,
        String remarks,
        TwitterResource resource,
        String example,
        List<TwitterRoute> routes)
        implements Table {
    private Stream<Column> inputColumns() {
        Stream<Column> options =
                resource.equals(TwitterResource.COUNT) ? Stream.of(TwitterTables.GRANULARITY) : Stream.empty();
        return Stream.concat(routes.stream().flatMap(route -> route.input().stream()), options);
    }

    /** The inputs that X does not send back, whose columns show the value given. */
    private List<Column> echoes() {
        return inputColumns().filter(input -> resource.field(input).isEmpty()).toList();
    }

    @Override
    public List<Column> columns() {
        return Stream.concat(resource.fields().stream().map(TwitterField::column), echoes().stream())
                .toList();
    }

    /** The columns of ranges count as inputs, so that a range beyond X's reach is an error even with {@code pushdown=off}. */
    @Override
    public Inputs inputs() {
        Set<Column> columns = new HashSet<>(inputColumns().toList());
        List<Set<Column>> sufficient = new ArrayList<>();
        for (TwitterRoute route : routes) {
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
        for (TwitterRoute route : routes) {
            Optional<List<List<Object>>> given = route.input().flatMap(input -> request.bindings(List.of(input)));
            if (given.isPresent()) {
                return scan(
                        request,
                        route,
                        Optional.of(
                                given.get().stream().map(value -> value.get(0)).toList()));
            }
        }
        if (routes.size() == 1) {
            api.keyring().choose(routes.get(0).endpoint().access());
        }
        return scan(request, withoutInput().orElseThrow(() -> missing("This table needs")), Optional.empty());
    }

    private Scan scan(ScanRequest request, TwitterRoute route, Optional<List<Object>> values) {
        for (Filter filter : request.filters()) {
            if (!(filter instanceof Filter.IsNotNull || filter instanceof Filter.IsNull)) {
                filter.columns().forEach(column -> requireAnswerable(filter, column, route, values.isPresent()));
            }
        }
        return new TwitterScan(api, resource, route, values, request);
    }

    /** A condition on an input that was not used would quietly be tested against NULL, or against one's own posts. */
    private void requireAnswerable(Filter filter, Column column, TwitterRoute route, boolean given) {
        boolean used = (given && route.input().equals(Optional.of(column))) || column.equals(TwitterTables.GRANULARITY);
        if (used || inputColumns().noneMatch(column::equals)) {
            return;
        }
        boolean echo = echoes().contains(column);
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

    private Optional<TwitterRoute> withoutInput() {
        return routes.stream()
                .filter(route -> route.binding() == Binding.NONE
                        || (route.binding() == Binding.PATH_OR_SELF
                                && api.keyring().best(CredentialKind.SIGNED_IN).isPresent()))
                .findFirst();
    }

    private SluiceException missing(String opening) {
        String inputs = routes.stream()
                .flatMap(route -> route.input().stream())
                .map(Column::name)
                .collect(Collectors.joining(" or "));
        return new SluiceException(
                ErrorCode.MISSING_INPUT,
                opening + " a value for " + inputs + ", by =, IN or a join. For example: SELECT * FROM " + name
                        + " WHERE " + example);
    }
}
