package dev.sluice.odata.scan;

import dev.sluice.odata.fetch.KeyLedger;
import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.ServiceMemory;
import dev.sluice.odata.fetch.Setback;
import dev.sluice.odata.fetch.SizeProbes;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.FilterPart;
import dev.sluice.odata.query.KeyOrderPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.slice.SliceReader;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one part of a plan to its true end. It follows the links, and reads the rest in slices once the part has proved
 * large. If rows have moved, or the service may have stopped short, it reads the part again in key order. One ledger
 * lets each row out once.
 */
final class PartReader {
    private final ScanContext scan;
    private final CollectionPlan plan;
    private final KeyOrderPlan keyOrder;
    private final ODataAddress address;
    private final RowSink sink;
    private final KeyLedger given;
    private final @Nullable SliceReader slices;

    /** The keys that the part asks for by value, and that have not come yet. */
    private final Set<Object> awaited;

    /** Whether the service really has two rows with one key, as a view may. Its keys then tell nothing. */
    private boolean keysRepeat;

    /** Whether a row has come twice. */
    private boolean rowRepeated;

    PartReader(
            ScanContext scan, CollectionPlan plan, ODataAddress base, FilterPart part, KeyLedger given, RowSink sink) {
        this.scan = scan;
        this.plan = plan;
        this.keyOrder = new KeyOrderPlan(plan, base, part);
        this.address = plan.address(base, part);
        this.sink = sink;
        this.given = given;
        this.awaited = new HashSet<>(part.keys());
        this.slices = SliceReader.of(scan, plan, base, given).orElse(null);
    }

    /** Returns null when the part is read, or no more rows are wanted. */
    @Nullable
    Setback read() {
        if (plan.startsInKeyOrder()) {
            String obstacle = new KeyOrderReader(scan, keyOrder).read(this::giveNew);
            return obstacle == null
                    ? null
                    : again(
                            new Setback.PagingRefused(),
                            "The rows cannot be read in key order, because " + obstacle + ".");
        }
        PageChain pages =
                PageChain.watching(scan, plan, address.with(plan.paging())).tracked();
        while (pages.hasNext() && !goesOnInSlices(pages)) {
            pages.readPage(this::receive);
        }
        if (slices != null && pages.hasNext()) {
            String obstacle = slices.read(sink);
            return obstacle == null ? null : again(new Setback.Unsliceable(obstacle), obstacle + " Set parallelism=1.");
        }
        if (rowRepeated || pages.hasShifted()) {
            String obstacle = readInKeyOrder(new KeyOrderReader(scan, keyOrder));
            if (obstacle != null) {
                throw failure(
                        "The service's rows moved between pages, so some may have been passed over",
                        obstacle,
                        "Try again.");
            }
        } else if (pages.reachedEnd()) {
            checkEnd(pages);
        }
        return pages.setback() instanceof Setback.SnapshotLost lost
                ? again(lost, lost.cause().getMessage())
                : pages.setback();
    }

    private boolean goesOnInSlices(PageChain pages) {
        return slices != null && canReadAgain() && !pages.leadsToDeltaLink() && slices.areWorthwhile(pages);
    }

    private boolean receive(List<@Nullable Object[]> rows) {
        if (!awaited.isEmpty()) {
            int index = plan.columns().indexOf(plan.resource().key().get(0));
            rows.stream()
                    .flatMap(row -> Stream.ofNullable(row[index]))
                    .map(Values::key)
                    .forEach(awaited::remove);
        }
        List<@Nullable Object[]> fresh = keysRepeat ? rows : given.keepNew(rows);
        if (fresh.size() < rows.size()) {
            keysRepeat = hasTwins(rows, fresh);
            rowRepeated = !keysRepeat;
        } else if (slices != null && canReadAgain()) {
            slices.note(rows);
        }
        return sink.accept(keysRepeat ? rows : fresh) && !rowRepeated;
    }

    /** Asks the service whether it has several rows with the first key that came twice. */
    private boolean hasTwins(List<@Nullable Object[]> rows, List<@Nullable Object[]> fresh) {
        @Nullable
        Object[] repeat = rows.get(IntStream.range(0, fresh.size())
                .filter(i -> rows.get(i) != fresh.get(i))
                .findFirst()
                .orElse(fresh.size()));
        Predicate<@Nullable Object[]> twin = row -> given.identity(row) == given.identity(repeat);
        List<@Nullable Object[]> found =
                keyOrder.isPossible() ? new PageChain(scan, plan, keyOrder.sameKey(repeat)).sample() : List.of();
        // If the service will not say, two rows in one reply are taken to be two, since paging cannot have doubled
        // them.
        return found.stream().filter(twin).count() > 1
                || (found.size() != 1 && rows.stream().filter(twin).count() > 1);
    }

    /** Some services stop at a number of rows that an administrator chose, and send no link. */
    private void checkEnd(PageChain pages) {
        ODataService service = scan.service();
        boolean hasEveryKey = !keyOrder.part().keys().isEmpty() && awaited.isEmpty() && !keysRepeat;
        boolean vouchedFor = hasEveryKey
                || service.vendor().alwaysLinks()
                || (pages.isLinked() && !plan.paging().isEmpty());
        SizeProbes.ProbeAnswer cut = pages.rows() < pages.count()
                ? SizeProbes.ProbeAnswer.YES
                : !vouchedFor && service.memory().mayBeCut(pages)
                        ? new SizeProbes(scan, plan, address).hasMoreThan(pages.rows())
                        : SizeProbes.ProbeAnswer.NO;
        if (cut == SizeProbes.ProbeAnswer.UNKNOWN && pages.isLinked()) {
            // A service that links its pages is not read all over again for so slight a doubt.
            cut = endsWithUnseenRows() ? SizeProbes.ProbeAnswer.YES : SizeProbes.ProbeAnswer.NO;
        }
        if (cut == SizeProbes.ProbeAnswer.NO) {
            return;
        }
        KeyOrderReader again = new KeyOrderReader(scan, keyOrder);
        String obstacle = readInKeyOrder(again);
        String event = "The service stopped at " + pages.rows() + " rows with no link to more";
        if (obstacle != null && (cut == SizeProbes.ProbeAnswer.YES || again.rows() > pages.rows())) {
            throw failure(event + ", though it has more", obstacle, "Narrow the query.");
        }
        if (obstacle != null && ServiceMemory.isRound(pages.rows()) && !service.acceptsUncheckedPage()) {
            throw failure(
                    event + ", which looks like a cap, and it takes no $skip",
                    obstacle,
                    "If you know that it has no cap, set acceptUncheckedPage=true.");
        }
    }

    private boolean endsWithUnseenRows() {
        return canReadAgain()
                && keyOrder.isPossible()
                && !new PageChain(scan, plan, keyOrder.last(KeyOrderReader.REVERSED_ROWS))
                        .sample().stream().allMatch(given::holds);
    }

    /** Returns what stood in the way, or null if nothing did. */
    private @Nullable String readInKeyOrder(KeyOrderReader reader) {
        return canReadAgain() || !keyOrder.isPossible()
                ? reader.read(this::giveNew)
                : keysRepeat ? "its keys are not unique" : "there were too many to remember, or some had no key";
    }

    /** A setback after which the part is read from its start, if the rows given out so far can be known again. */
    private Setback again(Setback setback, String otherwise) {
        if (!canReadAgain() && !(given.isEmpty() && setback instanceof Setback.PagingRefused)) {
            throw new SluiceException(ErrorCode.BAD_REPLY, otherwise);
        }
        return setback;
    }

    private boolean canReadAgain() {
        return given.isComplete() && !keysRepeat;
    }

    private boolean giveNew(List<@Nullable Object[]> rows) {
        return sink.accept(given.keepNew(rows));
    }

    private SluiceException failure(String event, String obstacle, String advice) {
        return new SluiceException(
                ErrorCode.BAD_REPLY,
                event + " (" + scan.service().show(address) + "). The rows cannot be read in key order, because "
                        + obstacle + ". " + advice);
    }
}
