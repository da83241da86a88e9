package dev.sluice.twitter;

import dev.sluice.spi.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table: a resource, and the ways to fetch it.
 *
 * @param example a WHERE clause that gives it an input
 * @param routes in order of preference
 */
record TwitterTableSpec(String name, String remarks, TwitterResource resource, String example, List<Route> routes) {
    /** How an input's values reach the endpoint. */
    enum Binding {
        /** There is no input. */
        NONE,
        PATH,
        /** In the path, and the signed-in user's id if there is none. */
        PATH_OR_SELF,
        /** A user's name, whose id goes in the path. */
        PATH_BY_NAME,
        /** As the parameter {@code query}. */
        QUERY,
        /** Up to 100 at once, in the parameter that is the column's plural. */
        BATCH
    }

    record Route(Binding binding, Optional<Column> input, TwitterEndpoint endpoint) {}

    Stream<Column> inputs() {
        Stream<Column> options =
                resource.equals(TwitterResource.COUNT) ? Stream.of(TwitterTables.GRANULARITY) : Stream.empty();
        return Stream.concat(routes.stream().flatMap(route -> route.input().stream()), options);
    }

    /** The inputs that X does not send back, whose columns show the value given. */
    List<Column> echoes() {
        return inputs().filter(input -> resource.field(input).isEmpty()).toList();
    }

    List<Column> columns() {
        return Stream.concat(resource.fields().stream().map(TwitterField::column), echoes().stream())
                .toList();
    }
}
