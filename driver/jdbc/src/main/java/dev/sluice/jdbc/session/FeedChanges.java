package dev.sluice.jdbc.session;

import dev.sluice.loader.request.LoadChanges;
import dev.sluice.loader.request.LoadQuery;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.planner.FedQuery;
import dev.sluice.planner.Query;
import dev.sluice.spi.ChangeFeed;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reading of a feed, as the loader wants it. A key that has changed, and for which the query gives no row, is gone. */
final class FeedChanges implements LoadChanges, RowStream {
    private final RowStream rows;
    /** The same rows, or empty if the query has no feed. */
    private final Optional<ChangeFeed.FeedReading> reading;

    private final List<Column> key;
    private final int[] keyIndexes;
    /** The changed keys that no row has had so far. Null until the first row, and for a reading of every row. */
    private @Nullable Map<List<Object>, List<Object>> unseen;

    private boolean started;

    FeedChanges(LoadQuery query, Optional<FedQuery> feed, Optional<Secret> link) {
        this.reading = feed.map(changes -> changes.read(link));
        this.rows = reading.isPresent() ? reading.get() : query.open(Optional.empty());
        this.key = query.key();
        this.keyIndexes = key.stream().mapToInt(query.columns()::indexOf).toArray();
    }

    /** The feed that a load follows, if its query has one. Throws if the feed cannot keep the load's table right. */
    static Optional<FedQuery> feedFor(LoadRequest.Mode mode, Query query) {
        if (!(mode instanceof LoadRequest.Keyed keyed
                && keyed.incremental().orElse(null) instanceof LoadRequest.ByFeed)) {
            return Optional.empty();
        }
        Optional<FedQuery> feed = FedQuery.of(query);
        List<String> own = query.key().stream().map(Column::name).toList();
        if (feed.isPresent() && !keyed.keys().isEmpty() && !folded(keyed.keys()).equals(folded(own))) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "A feed tells of deletions by its table's own key, so ON must name " + String.join(", ", own)
                            + ", or be left out.");
        }
        return feed;
    }

    private static Set<String> folded(List<String> names) {
        return Set.copyOf(names.stream().map(Names::fold).toList());
    }

    @Override
    public RowStream rows() {
        return this;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        @Nullable Object[] row = rows.next();
        if (!started) {
            started = true;
            unseen = reading.flatMap(ChangeFeed.FeedReading::changedKeys)
                    .map(FeedChanges::byIdentity)
                    .orElse(null);
        }
        if (row != null && unseen != null) {
            unseen.remove(identity(Arrays.stream(keyIndexes).mapToObj(index -> Objects.requireNonNull(row[index]))));
        }
        return row;
    }

    private static Map<List<Object>, List<Object>> byIdentity(List<List<Object>> keys) {
        Map<List<Object>, List<Object>> found = new LinkedHashMap<>();
        keys.forEach(values -> found.put(identity(values.stream()), values));
        return found;
    }

    private static List<Object> identity(Stream<Object> values) {
        return values.map(Values::key).toList();
    }

    @Override
    public boolean isWhole() {
        return unseen == null;
    }

    @Override
    public RowStream goneKeys(List<Column> wanted) {
        List<@Nullable Object[]> gone = new ArrayList<>();
        for (List<Object> values : Objects.requireNonNull(unseen).values()) {
            gone.add(wanted.stream()
                    .map(column -> values.get(key.indexOf(column)))
                    .toArray());
        }
        return RowStream.of(gone);
    }

    @Override
    public Optional<Secret> link() {
        return reading.flatMap(ChangeFeed.FeedReading::position);
    }

    @Override
    public void close() {
        rows.close();
    }
}
