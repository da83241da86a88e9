package dev.sluice.spi.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryPoolTest {
    private final MemoryPool pool = new MemoryPool(64_000);
    private final Execution execution = new Execution(new Execution.Listener() {}, pool);

    @Test
    void aRefusalChangesNothingAndCanBeMetByLettingGo() {
        MemoryReservation sort = execution.reserve("sort");
        MemoryReservation join = execution.reserve("join");
        assertThat(sort.tryGrow(40_000)).isTrue();
        assertThat(join.tryGrow(30_000)).isFalse();
        assertThat(join.used()).isZero();
        assertThat(pool.reserved()).isEqualTo(40_000);

        sort.clear();
        assertThat(join.tryGrow(30_000)).isTrue();
        assertThat(sort.tryGrow(34_000)).isTrue();
        assertThat(sort.tryGrow(1)).isFalse();
    }

    @Test
    void holdersThatKeepSpillingSettleAtEqualSharesAndLeaveRoomForOthers() {
        List<MemoryReservation> sorts =
                Stream.generate(() -> execution.reserve("sort")).limit(4).toList();
        while (sorts.get(0).tryShare(100)) {
            assertThat(pool.reserved()).isLessThan(50_000);
        }
        long[] spills = new long[sorts.size()];

        for (int row = 0; row < 100_000; row++) {
            MemoryReservation sort = sorts.get(row % sorts.size());
            if (!sort.tryShare(100)) {
                spills[row % sorts.size()]++;
                sort.clear();
            }
            assertThat(pool.reserved()).isLessThan(58_000);
        }

        LongSummaryStatistics counts = Arrays.stream(spills).summaryStatistics();
        assertThat(counts.getMax()).isLessThan(2 * counts.getMin());
    }

    @Test
    void aStatementsOwnLimitMakesItSpillButNotFail() {
        Execution limited =
                new Execution(new Execution.Listener() {}, pool.forStatement(new StatementLimits(8_000, 0)));

        assertThat(limited.reserve("sort").tryShare(6_000)).isTrue();
        assertThat(limited.reserve("join").tryShare(6_000)).isFalse();
        assertThat(execution.reserve("join").tryShare(6_000)).isTrue();
        limited.reserve("subquery").grow(30_000);
        assertThat(pool.reserved()).isEqualTo(42_000);
    }

    @Test
    void aHolderThatCannotLetGoFailsWithItsPurpose() {
        assertThatThrownBy(() -> execution.reserve("sort").grow(64_001))
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY))
                .hasMessageStartingWith("This sort needs more memory");
    }

    @Test
    void memoryComesBackOnceWhenAReservationOrItsExecutionEnds() {
        Execution child = execution.child();
        MemoryReservation closed = execution.reserve("sort");
        MemoryReservation abandoned = child.reserve("join");
        closed.grow(10_000);
        abandoned.grow(20_000);

        closed.close();
        closed.close();
        assertThat(pool.reserved()).isEqualTo(20_000);
        child.close();
        abandoned.clear();
        assertThat(abandoned.tryGrow(1)).isFalse();
        assertThat(pool.reserved()).isZero();
    }

    @Test
    void aRowsSizeCountsWhatItsValuesHold() {
        String text = "x".repeat(1_000);
        for (Object value : List.of(text, new byte[1_000], List.of(text), new Object[] {text})) {
            assertThat(RowSize.of(new Object[] {1, null, value})).isBetween(1_000L, 2_200L);
        }
    }
}
