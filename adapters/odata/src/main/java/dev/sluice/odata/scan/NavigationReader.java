package dev.sluice.odata.scan;

import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.Setback;
import dev.sluice.odata.fetch.SizeProbes;
import dev.sluice.odata.payload.ExpandedRows;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.FilterPart;
import dev.sluice.odata.query.NavigationPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.ParentPlan;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks from an entity set down to the children that a navigation view shows. */
public final class NavigationReader {
    private final ScanContext scan;
    private final NavigationPlan plan;
    private final RowSink sink;
    private final CollectionReader children;
    private final List<NavigationLevel> levels = new ArrayList<>();
    /** For each column of the request, its index in the ancestors' keys followed by a child's columns. */
    private final int[] sources;

    public NavigationReader(ScanContext scan, NavigationPlan plan, RowSink sink) {
        this.scan = scan;
        this.plan = plan;
        this.sink = sink;
        children = new CollectionReader(scan, plan.children());
        List<Column> available = new ArrayList<>();
        for (ParentPlan parent : plan.parents()) {
            levels.add(new NavigationLevel(levels.size(), parent));
            available.addAll(parent.step().key());
        }
        available.addAll(plan.children().request().columns());
        sources = plan.request().columns().stream().mapToInt(available::indexOf).toArray();
    }

    public void read() {
        Setback setback = levels.get(0).read(plan.path("", 0), List.of());
        if (setback != null) {
            throw setback.asFailure();
        }
    }

    /** Makes the view's rows from the children of one parent. */
    private UnaryOperator<@Nullable Object[]> rowsUnder(List<Object> keys) {
        return child -> {
            @Nullable Object[] row = new Object[sources.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = sources[i] < keys.size() ? keys.get(sources[i]) : child[sources[i] - keys.size()];
            }
            return row;
        };
    }

    /** One step's entities. Their {@code collection} is a path, and {@code above} holds their ancestors' keys. */
    private final class NavigationLevel {
        private final int index;
        private final ParentPlan parents;
        private final CollectionReader lookup;
        private final CollectionReader listing;
        private final @Nullable CollectionReader expanding;
        private final Predicate<@Nullable Object[]> wanted;
        private final ExpansionCheck expansions =
                new ExpansionCheck(scan.service().vendor());

        /** The punctuation of the keys that are known to work in a path, though it is of a kind that may not. */
        private final Set<String> provenPunctuation = ConcurrentHashMap.newKeySet();

        private volatile boolean expandRefused;

        NavigationLevel(int index, ParentPlan parents) {
            this.index = index;
            this.parents = parents;
            lookup = new CollectionReader(scan, parents.lookup());
            listing = new CollectionReader(scan, parents.listing());
            expanding = parents.expanding() == null ? null : new CollectionReader(scan, parents.expanding());
            wanted = parents.listing().request().matcher();
        }

        /** Returns null when the rows below these entities are read, or else why they could not be listed. */
        @Nullable
        Setback read(String collection, List<Object> above) {
            if (parents.keys() != null) {
                scan.sideBySide(
                        parents.keys(),
                        key -> parents.path(collection, key)
                                .filter(path -> wanted.test(key.toArray()))
                                .filter(path -> !parents.confirmsKeys() || exists(path, key))
                                .ifPresent(path -> descend(path, above, key)));
                return null;
            }
            if (expanding != null && !expandRefused) {
                AtomicBoolean begun = new AtomicBoolean();
                Setback setback = readExpanded(expanding, collection, above, begun);
                if (setback == null
                        || begun.get()
                        || (setback instanceof Setback.Refused refused && !Setback.objectsToOptions(refused.cause()))) {
                    return setback;
                }
                expandRefused = true;
                if (setback instanceof Setback.Refused refused) {
                    scan.warn(
                            "expand",
                            refused.cause()
                                    .adding("Sluice reads parent by parent. Set supportsExpand=false to do so at once.")
                                    .getMessage());
                }
            }
            RowSink walk = rows -> descendFromEach(collection, above, rows);
            return listing.read(ODataAddress.of(collection), walk.keeping(wanted));
        }

        /** @param begun set once a row has been given out */
        private @Nullable Setback readExpanded(
                CollectionReader reader, String collection, List<Object> above, AtomicBoolean begun) {
            AtomicBoolean anyParent = new AtomicBoolean();
            RowSink unfold = rows -> {
                anyParent.compareAndSet(false, !rows.isEmpty());
                return unfold(collection, above, rows, begun);
            };
            ODataAddress base = ODataAddress.of(collection);
            Setback setback = reader.read(base, unfold.keeping(wanted));
            CollectionPlan expanded = Objects.requireNonNull(parents.expanding());
            if (setback == null
                    && anyParent.get()
                    && !begun.get()
                    && new FilterProbes(scan, expanded, base).misreadsNestedFilter()) {
                return new CollectionReader(scan, expanded.withoutNarrowing()).read(base, unfold.keeping(wanted));
            }
            return setback;
        }

        private boolean descendFromEach(String collection, List<Object> above, List<@Nullable Object[]> rows) {
            scan.<@Nullable Object[]>sideBySide(rows, row -> descend(path(collection, row), above, key(row)));
            return true;
        }

        /** Reads what lies below one entity, by its path. */
        private void descend(String entity, List<Object> above, List<Object> key) {
            String path = plan.path(entity, index + 1);
            List<Object> keys = concat(above, key);
            boolean last = index == levels.size() - 1;
            AtomicBoolean any = new AtomicBoolean();
            RowSink noting = rows -> {
                any.compareAndSet(false, !rows.isEmpty());
                return sink.accept(rows);
            };
            Setback setback = last
                    ? children.read(ODataAddress.of(path), noting.mapping(rowsUnder(keys)))
                    : levels.get(index + 1).read(path, keys);
            if (setback instanceof Setback.Refused refused
                    && scan.service().vendor().meansNoRows(refused.cause().refusal())) {
                return;
            }
            // Only a missing parent or a null to-one property means no rows. A path that does not work does not.
            boolean toOne = last && !plan.children().resource().many();
            if (setback != null
                    && !(setback.isNotFound()
                            && (toOne ? worksInPath(entity, key) : fitsPath(key) && !exists(entity, key)))) {
                throw setback.asFailure();
            }
            if (!any.get() && !parents.step().needsKey() && !worksInPath(entity, key)) {
                throw new SluiceException(
                        ErrorCode.BAD_REPLY,
                        "The service lists " + entity
                                + ", but finds nothing at that path, so its children cannot be read there."
                                + " Only $expand reaches them: leave supportsExpand on, and select few columns.");
            }
        }

        private boolean fitsPath(List<Object> key) {
            return ParentPlan.fitsPath(parents.step().key(), key);
        }

        /** Whether the service finds a parent by a key like this one. */
        private boolean worksInPath(String entity, List<Object> key) {
            String punctuation = entity.replaceAll("(%\\p{XDigit}{2})|[\\w-]", "$1");
            if (!fitsPath(key) && !provenPunctuation.contains(punctuation) && exists(entity, key)) {
                provenPunctuation.add(punctuation);
            }
            return fitsPath(key) || provenPunctuation.contains(punctuation);
        }

        /** Gives out the children that came with their parents, and reads the others parent by parent. */
        private boolean unfold(
                String collection, List<Object> above, List<@Nullable Object[]> rows, AtomicBoolean begun) {
            for (@Nullable Object[] row : rows) {
                if (row[row.length - 1] instanceof ExpandedRows nested) {
                    expansions.note(nested);
                }
            }
            List<@Nullable Object[]> inline = new ArrayList<>();
            List<@Nullable Object[]> incomplete = new ArrayList<>();
            for (@Nullable Object[] row : rows) {
                if (row[row.length - 1] instanceof ExpandedRows nested
                        && expansions.isWhole(nested, () -> hasMoreThan(nested.size(), path(collection, row)))) {
                    nested.stream().map(rowsUnder(concat(above, key(row)))).forEach(inline::add);
                } else {
                    incomplete.add(row);
                }
            }
            begun.compareAndSet(false, !inline.isEmpty() || !incomplete.isEmpty());
            return sink.accept(inline) && descendFromEach(collection, above, incomplete);
        }

        private boolean hasMoreThan(int rows, String entity) {
            FilterPart nested =
                    new FilterPart(Objects.requireNonNull(parents.expanding()).nestedFilter());
            ODataAddress direct = plan.children().address(ODataAddress.of(plan.path(entity, index + 1)), nested);
            return new SizeProbes(scan, plan.children(), direct).sendsRowAfter(rows) == SizeProbes.ProbeAnswer.YES;
        }

        private boolean exists(String path, List<Object> key) {
            return !lookup.readEntity(path, key).isEmpty();
        }

        private List<Object> key(@Nullable Object[] row) {
            return Arrays.stream(row, 0, parents.step().key().size())
                    .map(Objects::requireNonNull)
                    .toList();
        }

        private String path(String collection, @Nullable Object[] row) {
            return parents.path(collection, key(row))
                    .orElseThrow(() -> new SluiceException(
                            ErrorCode.BAD_REPLY,
                            "A key of " + parents.step().name() + " is not of its declared type."));
        }
    }

    private static List<Object> concat(List<Object> first, List<Object> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
