package dev.sluice.twitter;

import dev.sluice.spi.Column;
import java.util.Optional;

/** One way to fetch a table: an endpoint, and the input that it takes. */
record TwitterRoute(Binding binding, Optional<Column> input, TwitterEndpoint endpoint) {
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
}
