package dev.sluice.planner.exec.join;

import com.google.common.math.LongMath;
import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.Explanation;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.ReuseOperator;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.index.RowIndex;
import dev.sluice.planner.exec.join.KeyLookup.Need;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A hash join that learns its sides' sizes by reading them, since no source says.
 *
 * <ol>
 *   <li>If one side takes the keys as inputs, the other is read and its keys are sent, however many.
 *   <li>Else a side that looks small gets a head start. If it ends with few enough keys, they are sent.
 *   <li>Else both are read in turn until one ends. That one is held, so memory is about twice the smaller side.
 * </ol>
 *
 * <p>The held side goes in a {@link RowIndex} instead if neither side fits in memory, or if its keys leave many candidates that
 * an inequality or an OR could tell apart. So does the side that stays the same in a join that a recursion or a subquery runs
 * many times.
 */
final class HashJoin implements Operator {
    private static final int HEAD_START_ROWS = 10_000;
    private static final int SAMPLE_ROWS = 100;
    private static final int FEW_CANDIDATES = 16;

    private final JoinSide left;
    private final JoinSide right;
    private final List<CompiledCondition> conditions;
    private final List<CompiledCondition> residual;
    private final long wanted;
    private final String description;
    private final Optional<JoinSide> fed;
    private @Nullable RowIndex kept;
    private long runs;

    /**
     * Makes a join of any of the four kinds, as the sides say.
     *
     * @param residual those of the conditions that are not equalities of keys
     * @param wanted about how many rows will be read from it
     */
    HashJoin(
            JoinSide left,
            JoinSide right,
            List<CompiledCondition> conditions,
            List<CompiledCondition> residual,
            long wanted,
            String description) {
        this.left = left;
        this.right = right;
        this.conditions = conditions;
        this.residual = residual;
        this.wanted = wanted;
        this.description = description;
        this.fed = Stream.of(right, left)
                .filter(side -> side.lookup().need() != Need.NONE)
                .max(Comparator.comparing(side -> side.lookup().need()));
    }

    @Override
    public RowStream open(PlanRun run) {
        if (fed.isPresent()) {
            return feed(new JoinBuffer(other(fed.get()), run), fed.get(), run);
        }
        if ((left.constant() || right.constant()) && ++runs > ReuseOperator.NARROW_RUNS) {
            return probeKept(left.constant() ? left : right, run);
        }
        JoinBuffer first = new JoinBuffer(left, run);
        JoinBuffer second = new JoinBuffer(right, run);
        JoinBuffer held = findSmaller(first, second, run);
        JoinBuffer streamed = held == first ? second : first;
        RowStream rows = held.ended()
                ? probe(held, streamed.side, rowsToMatch(streamed, held, run), run)
                : probeIndex(held.side, held.replay(), streamed.side, streamed::replay, run);
        return RowStreams.of(rows::next, rows::close, first, second);
    }

    private RowStream probeKept(JoinSide held, PlanRun run) {
        if (kept == null) {
            SpillSpace space = run.space("join");
            kept = new RowIndex(
                    space, held.matches(), held.input().open(run.withoutKeys().within(space)), false);
        }
        JoinSide side = other(held);
        return new JoinProbe(
                new IndexedJoinTable(held, conditions, kept), side, side.input().open(run), run.execution());
    }

    private RowStream probe(JoinBuffer held, JoinSide side, RowStream rows, PlanRun run) {
        return held.side.comparesMoreThanKeys() && held.largestBucket() > FEW_CANDIDATES
                ? probeIndex(held.side, held.depart(), side, () -> rows, run)
                : new JoinProbe(held.asTable(residual), side, rows, run.execution());
    }

    private RowStream probeIndex(
            JoinSide held, RowStream heldRows, JoinSide side, Supplier<RowStream> rows, PlanRun run) {
        SpillSpace space = run.space("join");
        RowIndex index = new RowIndex(space, held.matches(), heldRows, false);
        RowStream joined = new JoinProbe(
                new IndexedJoinTable(held, conditions, index), side, index.inSearchOrder(rows.get()), run.execution());
        return RowStreams.of(joined::next, joined::close, space);
    }

    /** Takes the driving side in parts: as large as memory allows, or when few rows are wanted, small at first. */
    private RowStream feed(JoinBuffer driving, JoinSide side, PlanRun run) {
        long[] partSize = {wanted};
        return RowStreams.concat(
                () -> {
                    if (driving.ended()) {
                        return null;
                    }
                    driving.forget();
                    driving.fill(partSize[0], Long.MAX_VALUE);
                    partSize[0] = LongMath.saturatedMultiply(partSize[0], 4);
                    return probe(driving, side, lookUp(side, driving, run), run);
                },
                driving);
    }

    /** The side that has ended, or either if both have filled their memory first. */
    private JoinBuffer findSmaller(JoinBuffer first, JoinBuffer second, PlanRun run) {
        for (JoinSide side : headStarts(run)) {
            JoinBuffer buffer = side.isLeft() ? first : second;
            if (buffer.fill(HEAD_START_ROWS, other(side).lookup().maxKeys())) {
                return buffer;
            }
        }
        while (true) {
            JoinBuffer behind = first.entries().size() <= second.entries().size() ? first : second;
            if (behind.isFull()) {
                behind = behind == first ? second : first;
            }
            if (behind.isFull() || !behind.pull()) {
                return behind;
            }
        }
    }

    /** The sides that look small, the likelier first. A side that must be read whole to give one row is not tried in turn. */
    private List<JoinSide> headStarts(PlanRun run) {
        Extent leftExtent = left.input().extent(run);
        Extent rightExtent = right.input().extent(run);
        return (rightExtent.compareTo(leftExtent) < 0 ? Stream.of(right, left) : Stream.of(left, right))
                .filter(side -> ((side.isLeft() ? leftExtent : rightExtent) != Extent.WHOLE
                                || (other(side).input().startsSlowly()
                                        && !side.input().startsSlowly()))
                        && !other(side).preserved())
                .toList();
    }

    private RowStream rowsToMatch(JoinBuffer streamed, JoinBuffer held, PlanRun run) {
        JoinSide side = streamed.side;
        boolean fewKeys = !side.preserved() && held.keyCount() <= side.lookup().maxKeys();
        if (fewKeys && (held.keyCount() == 0 || !streamed.started() || mostlyMisses(streamed, held))) {
            streamed.close();
            return lookUp(side, held, run);
        }
        return streamed.replay();
    }

    /** Whether a side that is under way has so few matches that it is worth starting again with keys. */
    private static boolean mostlyMisses(JoinBuffer streamed, JoinBuffer held) {
        if (streamed.fill(SAMPLE_ROWS, Long.MAX_VALUE)) {
            return false;
        }
        long hits = streamed.entries().stream()
                .filter(entry -> !held.matching(streamed.side.key(entry.row)).isEmpty())
                .count();
        return hits * 2 < streamed.entries().size();
    }

    private static RowStream lookUp(JoinSide side, JoinBuffer held, PlanRun run) {
        return held.keyCount() == 0
                ? RowStreams.NONE
                : side.input().open(side.lookup().send(run, held.keys()));
    }

    private JoinSide other(JoinSide side) {
        return side.isLeft() ? right : left;
    }

    @Override
    public Explanation explain(PlanRun run) {
        Optional<JoinSide> receiver = fed.or(
                        () -> headStarts(run).stream().map(this::other).findFirst())
                .filter(side -> fed.isPresent() || side.lookup().maxKeys() > 0);
        String how = receiver.map(side ->
                        "the " + other(side).ordinal() + " is read, and its keys are sent to the " + side.ordinal()
                                + (fed.isPresent()
                                        ? ", which needs them as inputs"
                                        : "; with over " + side.lookup().maxKeys() + " keys, both are read whole"))
                .orElse("both are read until one ends, and that smaller one is held in memory");
        List<Explanation> inputs = new ArrayList<>();
        for (JoinSide side : List.of(left, right)) {
            boolean receives =
                    receiver.filter(found -> found.isLeft() == side.isLeft()).isPresent();
            inputs.add(side.input().explain(receives ? side.lookup().sendExample(run) : run));
        }
        return new Explanation(description, List.of(how), inputs);
    }

    @Override
    public Extent extent(PlanRun run) {
        if (left.preserved() && right.preserved()) {
            return Extent.WHOLE;
        }
        if (left.preserved() || right.preserved()) {
            return (left.preserved() ? left : right).input().extent(run);
        }
        return left.input().extent(run).orSmaller(right.input().extent(run));
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        JoinSide side = field < left.width() ? left : right;
        return side.input().origins(side.isLeft() ? field : field - left.width()).stream()
                .map(origin ->
                        fed.filter(found -> found.lookup().supplies(origin)).isPresent()
                                ? new ColumnOrigin(origin.read(), origin.column(), true)
                                : origin)
                .toList();
    }
}
