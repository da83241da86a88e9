package dev.sluice.odata.slice;

import dev.sluice.odata.model.EdmType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for rows that slices have lost, in an order that only the service knows. A page that is asked for from a key
 * passes over any row that the service sorts after that key but compares as lower. A count that stays equal to the rows
 * read rules that out. Otherwise the service is asked for the last row up to such a key, which must be that key's own.
 */
final class SliceAudit {
    /** The keys at and just before a step that may answer for it, since rows may be deleted meanwhile. */
    private static final int WITNESSES = 4;

    /** Two orders of anything but text differ at nearly every step or at none, so only a sample is asked about. */
    private static final int SAMPLED_STEPS = 4;

    private static final int MAX_SPACING = 32;

    /** A page that was asked for from a key of the page before. */
    private record AuditStep(List<Object> from, List<List<Object>> witnesses, boolean overlapped) {}

    private final SlicePlan plan;
    private final KeyProbes probes;
    private final List<AuditStep> steps = new ArrayList<>();

    /** The rows that came by links, and that no slice has sent yet. */
    private final Set<Long> awaited = ConcurrentHashMap.newKeySet();

    private OptionalLong countBefore = OptionalLong.empty();
    private long linkedRows;
    private long rows;
    private boolean lacksLowest;

    SliceAudit(SlicePlan plan, KeyProbes probes) {
        this.plan = plan;
        this.probes = probes;
    }

    /** @param linked the identities of the rows that came by links */
    void begin(LongStream linked, OptionalLong count) {
        linked.forEach(awaited::add);
        linkedRows = awaited.size();
        rows = linkedRows;
        countBefore = count;
    }

    /** Whether a row that a slice repeats came by links, and from no slice before. Safe for many threads. */
    boolean cameByLinks(long identity) {
        return awaited.remove(identity);
    }

    void noteRead(Slice slice, SlicePage.SliceTally page) {
        rows += page.fresh();
        lacksLowest |= slice.from().isEmpty() && page.rows() == 0;
        if (!slice.overlap().isEmpty()) {
            List<List<Object>> bounds = slice.overlap().stream()
                    .map(key -> key.subList(0, slice.from().size()))
                    .distinct()
                    .toList();
            int end = bounds.indexOf(slice.from()) + 1;
            steps.add(new AuditStep(
                    slice.from(),
                    List.copyOf(bounds.subList(Math.max(0, end - WITNESSES), end)),
                    page.overlapping() > 0));
        }
    }

    /** A sentence on why rows may be missing, or null if none is. */
    @Nullable
    String doubt() {
        long before = countBefore.orElse(-1);
        long after = rows <= before ? probes.count().orElse(-1) : -1;
        if (rows == before && rows == after) {
            return null;
        }
        // While rows come and go, a whole read may still fall a little short of both counts.
        long shortfall = Math.min(before, after) - rows;
        if (shortfall > (before == after ? 0 : rows / 100)) {
            return "The service counts " + after + " rows, but ranges of the key hold " + rows + ".";
        }
        if (lacksLowest || awaited.size() > linkedRows / 10) {
            return "Ranges of the key lack rows that the service has sent before.";
        }
        List<AuditStep> asked = shortfall > 0 ? steps : doubtfulSteps();
        List<List<List<Object>>> answers = probes.keysAt(asked.stream()
                .map(step -> plan.highest(SlicePlan.OPEN, step.from, 1))
                .toList());
        return IntStream.range(0, asked.size()).allMatch(i -> confirms(answers.get(i), asked.get(i)))
                ? null
                : "The service does not show that it sorts the key as it compares it.";
    }

    private List<AuditStep> doubtfulSteps() {
        int spacing = Math.max(1, Math.min(MAX_SPACING, (steps.size() + SAMPLED_STEPS - 1) / SAMPLED_STEPS));
        return IntStream.range(0, steps.size())
                .filter(i -> i % spacing == 0 || !steps.get(i).overlapped || hasText(steps.get(i)))
                .mapToObj(steps::get)
                .toList();
    }

    private boolean hasText(AuditStep step) {
        return plan.ranked().stream().limit(step.from.size()).anyMatch(part -> part.type() == EdmType.STRING);
    }

    private static boolean confirms(List<List<Object>> answer, AuditStep step) {
        return !answer.isEmpty() && step.witnesses.contains(answer.get(0).subList(0, step.from.size()));
    }
}
