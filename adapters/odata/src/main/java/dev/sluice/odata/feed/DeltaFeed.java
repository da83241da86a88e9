package dev.sluice.odata.feed;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.fetch.DeltaWatch;
import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.scan.CollectionReader;
import dev.sluice.odata.vendor.ODataVendor;
import dev.sluice.spi.ChangeFeed;
import dev.sluice.spi.Column;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.run.MemoryReservation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** An entity set's delta links. Wherever they cannot be relied on, the whole set is read, which is always right. */
public final class DeltaFeed implements ChangeFeed {
    private final ODataService service;
    private final ODataResource set;
    private final boolean declared;

    private DeltaFeed(ODataService service, ODataResource set, boolean declared) {
        this.service = service;
        this.set = set;
        this.declared = declared;
    }

    public static Optional<ChangeFeed> of(ODataService service, ODataResource set) {
        ODataVendor.Tracking tracking =
                service.vendor().tracking(set, service.dialect().version());
        return tracking == ODataVendor.Tracking.NONE || set.key().isEmpty() || set.needsKey() || set.isAggregate()
                ? Optional.empty()
                : Optional.of(new DeltaFeed(service, set, tracking == ODataVendor.Tracking.DECLARED));
    }

    @Override
    public boolean isDeclared() {
        return declared;
    }

    @Override
    public FeedReading read(ScanRequest request, Optional<Secret> position, Execution execution) {
        return new DeltaReading(request, position, execution);
    }

    private final class DeltaReading implements FeedReading {
        private final ScanRequest request;
        private final RowStream rows;
        private volatile Optional<List<List<Object>>> changedKeys = Optional.empty();
        private volatile Optional<HttpUrl> link = Optional.empty();

        DeltaReading(ScanRequest request, Optional<Secret> position, Execution execution) {
            this.request = request;
            this.rows = ScanContext.start(service, execution, (scan, sink) -> {
                if (position.isEmpty() || !readChanges(scan, position.get(), sink)) {
                    readWhole(scan, sink);
                }
            });
        }

        /** Returns false, having given no row, if the changes cannot be had. */
        private boolean readChanges(ScanContext scan, Secret position, RowSink sink) {
            // Whoever can write to the warehouse can change the stored link, and credentials go where it leads.
            HttpUrl stored = HttpUrl.parse(position.reveal());
            if (stored == null || !service.http().isHome(stored)) {
                return giveUp(scan, "its delta link is another service's");
            }
            try (MemoryReservation memory = scan.execution().reserve("feed")) {
                NetChanges changes = new NetChanges(trackedPlan(), memory);
                try {
                    link = new DeltaChain(scan, trackedPlan()).read(stored, changes);
                } catch (RefusalException e) {
                    if (!service.vendor().meansExpired(e.refusal())) {
                        throw e;
                    }
                    return giveUp(scan, "its delta link has expired");
                }
                if (link.isEmpty()) {
                    return giveUp(scan, changes.obstacle().orElse("its changes did not end with a delta link"));
                }
                changedKeys = Optional.of(changes.keys());
                int width = request.columns().size();
                sink.mapping(row -> row.length == width ? row : Arrays.copyOf(row, width))
                        .accept(changes.wholeRows());
                readByKey(scan, changes.unsettledKeys(), sink.keeping(changes::isUnsettled));
                return true;
            }
        }

        private boolean giveUp(ScanContext scan, String reason) {
            scan.warn("feed", set.name() + " is read in full, because " + reason + ".");
            return false;
        }

        /** Reads these keys' rows, and perhaps others. */
        private void readByKey(ScanContext scan, List<List<Object>> keys, RowSink sink) {
            if (!keys.isEmpty()) {
                List<Filter> filters = IntStream.range(0, set.key().size())
                        .<Filter>mapToObj(i -> new Filter.In(
                                set.key().get(i),
                                keys.stream().map(key -> key.get(i)).distinct().toList()))
                        .toList();
                readPlainly(scan, filters, sink);
            }
        }

        /** The link is from before the rows, or as old as they are, so that no change falls between the two. */
        private void readWhole(ScanContext scan, RowSink sink) {
            CollectionPlan plan = trackedPlan();
            Optional<String> subscription = service.vendor().subscriptionPath(set);
            if (!plan.selection().singleReads().isEmpty() || !plan.unnamed().isEmpty()) {
                giveUp(scan, "its feed does not cover all the query's columns. Name fewer");
                readPlainly(scan, List.of(), sink);
            } else if (subscription.isPresent()) {
                link = subscribe(scan, ODataAddress.of(base().path() + subscription.get()));
                readPlainly(scan, List.of(), sink);
            } else {
                DeltaWatch watch = new DeltaWatch(declared);
                new ScanContext(service, scan.execution(), watch)
                        .run(watched -> readPlainly(watched, List.of(), chunk -> {
                            watch.close();
                            return sink.accept(chunk);
                        }));
                link = watch.link();
            }
        }

        private Optional<HttpUrl> subscribe(ScanContext scan, ODataAddress address) {
            try {
                return new DeltaChain(scan, trackedPlan())
                        .read(service.url(trackedPlan().addresses(address).get(0)), entries -> true);
            } catch (RefusalException e) {
                if (!PageChain.declinesTracking(e)) {
                    throw e;
                }
                return Optional.empty();
            }
        }

        private void readPlainly(ScanContext scan, List<Filter> filters, RowSink sink) {
            new CollectionReader(scan, plan(request.columns(), filters)).readOrFail(base(), sink);
        }

        /** The request's columns, and then any that tell a deletion. */
        private CollectionPlan trackedPlan() {
            Stream<Column> marks = service.vendor().deletion(set).stream().flatMap(Filter::columns);
            return plan(
                    Stream.concat(request.columns().stream(), marks).distinct().toList(), List.of());
        }

        private CollectionPlan plan(List<Column> columns, List<Filter> filters) {
            ScanRequest all = new ScanRequest(
                    columns, filters, Optional.empty(), request.pushdown(), List.of(), Long.MAX_VALUE, true);
            return new CollectionPlan(service.dialect(), set, all, null);
        }

        private ODataAddress base() {
            return service.dialect().set(set.name());
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            return rows.next();
        }

        @Override
        public Optional<List<List<Object>>> changedKeys() {
            return changedKeys;
        }

        @Override
        public Optional<Secret> position() {
            return link.map(url -> new Secret(url.toString()));
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
