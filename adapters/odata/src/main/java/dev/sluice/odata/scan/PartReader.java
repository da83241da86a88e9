package dev.sluice.odata.scan;

import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.FilterPart;
import dev.sluice.odata.query.KeyOrderPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one part of a plan to its true end. It follows the links, reads the rest in slices once the part has proved
 * large, and reads it again in key order if the service may have stopped short. One ledger lets each row out once.
 */
final class PartReader {
    private final ScanContext scan;
    private final CollectionPlan plan;
    private final ODataAddress base;
    private final FilterPart part;
    private final ODataAddress address;
    private final RowSink sink;
    private final KeyLedger given;
    private boolean keysRepeat;

    PartReader(
            ScanContext scan, CollectionPlan plan, ODataAddress base, FilterPart part, KeyLedger given, RowSink sink) {
        this.scan = scan;
        this.plan = plan;
        this.base = base;
        this.part = part;
        this.address = plan.address(base, part);
        this.sink = sink;
        this.given = given;
    }

    /** Returns null when the part is read, or no more rows are wanted. */
    @Nullable
    Setback read() {

        PageChain pages = PageChain.watching(scan, plan, address);
        SliceReader slices = new SliceReader(scan, plan, base);
        while (pages.hasNext() && !(canReadAgain() && slices.areWorthwhile(pages))) {
            pages.readPage(rows -> {
                keysRepeat |= given.keepNew(rows).size() < rows.size();
                if (canReadAgain()) {
                    slices.note(rows);
                }
                return sink.accept(rows);
            });
        }
        if (pages.hasNext()) {
            String obstacle = slices.read(this::giveNew);
            if (obstacle != null && !canReadAgain()) {
                throw new SluiceException(ErrorCode.BAD_REPLY, obstacle + " Set parallelism=1.");
            }
            return obstacle == null ? null : new Setback.Unsliceable(obstacle);
        }
        if (pages.reachedEnd() && SizeProbes.isRound(pages.rows())) {
            readPastCap(pages);
        }
        return pages.setback();
    }

    private boolean canReadAgain() {
        return given.isComplete() && !keysRepeat;
    }

    private boolean giveNew(List<@Nullable Object[]> rows) {
        return sink.accept(given.keepNew(rows));
    }

    /** Some services stop at a round number of rows, and send no link. */
    private void readPastCap(PageChain pages) {
        SizeProbes.Answer cut = new SizeProbes(scan, plan, address).hasMoreThan(pages.rows());
        if (cut == SizeProbes.Answer.NO || (cut == SizeProbes.Answer.UNKNOWN && pages.isLinked())) {
            return;
        }
        KeyOrderReader again = new KeyOrderReader(scan, new KeyOrderPlan(plan, base, part));
        String obstacle = canReadAgain() ? again.read(this::giveNew) : "the rows so far cannot be told apart by a key";
        if (obstacle == null) {
            return;
        }
        String event = "The service stopped at " + pages.rows() + " rows with no link to more ("
                + scan.service().show(address) + ")";
        if (cut == SizeProbes.Answer.YES || again.rows() > pages.rows()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    event + ", though it has more. They cannot be read in key order, because " + obstacle
                            + ". Narrow the query.");
        }
        scan.warn("cap", event + ", and offers no way to check that these are all.");
    }
}
