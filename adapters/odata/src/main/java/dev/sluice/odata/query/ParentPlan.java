package dev.sluice.odata.query;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the entities at one step of a navigation are found: by the keys that the query gives, or by listing them.
 *
 * @param listing lists their keys
 * @param lookup reads one's key
 * @param expanding lists their keys with their children, if that can be done
 * @param keys the keys to go to, or null to list them
 */
public record ParentPlan(
        CollectionPlan listing,
        CollectionPlan lookup,
        @Nullable CollectionPlan expanding,
        @Nullable List<List<Object>> keys) {
    /** @param expansion the children, if they may be read along with these parents */
    static ParentPlan of(
            UrlDialect dialect,
            ODataResource step,
            ScanRequest request,
            CollectionPlan.@Nullable ExpandedNavigation expansion) {
        List<Column> key = step.key();
        List<Filter> own = request.filters().stream()
                .filter(filter -> filter.columns().allMatch(key::contains))
                .toList();
        ScanRequest parents = new ScanRequest(key, own, Optional.empty(), request.pushdown());
        List<List<Object>> given =
                key.isEmpty() ? List.of(List.of()) : request.bindings(key).orElse(null);
        boolean listingIsBetter = given == null
                || request.pushdown() == Pushdown.OFF
                || !given.stream().allMatch(values -> fitsPath(key, values))
                || (expansion != null && given.size() > dialect.maxTerms());
        return new ParentPlan(
                new CollectionPlan(dialect, step, parents, null),
                new CollectionPlan(dialect, step.one(), parents, null),
                expansion == null ? null : new CollectionPlan(dialect, step, parents, expansion),
                key.isEmpty() || step.needsKey() || !listingIsBetter ? given : null);
    }

    public ODataResource step() {
        return listing.resource();
    }

    /** Whether a given key must be looked up first, since a service may take 'alfki' for 'ALFKI' and SQL does not. */
    public boolean confirmsKeys() {
        return !step().needsKey()
                && step().key().stream().anyMatch(column -> column.type().kind().isText());
    }

    /** The path of one parent, or empty if none can have this key. */
    public Optional<String> path(String collection, List<?> key) {
        return key.isEmpty()
                ? Optional.of(collection)
                : UrlLiterals.key(step().shape().key(), key, listing.dialect().version())
                        .map(text -> collection + ODataAddress.segment(text));
    }

    /** Whether "not found" for this key in a path can be believed. */
    public static boolean fitsPath(List<Column> key, List<?> values) {
        return IntStream.range(0, key.size()).allMatch(i -> fitsPath(key.get(i).type(), values.get(i)));
    }

    private static boolean fitsPath(DataType type, Object value) {
        if (value instanceof String text) {
            // Some services do not undo the doubling of a quote in a key.
            return UrlLiterals.fitsPath(text)
                    && !text.contains("'")
                    && (type.precision() == DataType.UNSPECIFIED || text.length() <= type.precision());
        }
        // The service may hold more digits than we do.
        return !type.kind().isFloatingPoint()
                && !(value instanceof Temporal time
                        && time.isSupported(NANO_OF_SECOND)
                        && time.get(NANO_OF_SECOND) != 0);
    }
}
