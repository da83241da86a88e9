package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.DATE;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.VARCHAR;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MICROS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each way in which an incremental load could skip a row. */
abstract class IncrementalCases extends LoadCases {
    private static final String MERGE = "MERGE ON (id) INCREMENTAL BY changed";
    private static final Instant NOON = Instant.parse("2020-06-01T12:00:00.000001Z");
    private static final Instant EARLIER = NOON.minusSeconds(1800);
    private static final Instant LATER = NOON.plusSeconds(1800);

    IncrementalCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @BeforeEach
    void addCursor() {
        feed.columns("id", BIGINT, "name", VARCHAR, "changed", INSTANT).values(1L, "a", EARLIER, 2L, "b", NOON);
    }

    private List<String> names() throws SQLException {
        return rows().stream().map(row -> row.split("\\|", -1)[1]).toList();
    }

    @Test
    void readsFromTheBoundItselfAndEveryNull() throws Exception {
        assertThat(load(MERGE)).isEqualTo(2);
        feed.values(1L, "unread", EARLIER, 2L, "b", NOON, 3L, "tie", NOON, 4L, "later", LATER, 5L, "undated", null);

        assertThat(load(MERGE)).isEqualTo(4);
        assertThat(feed.filters().toString()).contains("changed >= TIMESTAMP '2020-06-01 12:00:00.000001'", "IS NULL");
        assertThat(names()).containsExactly("a", "b", "tie", "later", "undated");
        assertThat(client.log(table))
                .extracting(Client.Entry::bound)
                .containsExactly(null, "2020-06-01 12:00:00.000001");
        assertThat(load(MERGE + " OPTIONS (full = true)")).isEqualTo(5);
    }

    @Test
    void lookbackReadsRowsThatWereCommittedLate() throws Exception {
        String lookback = MERGE + " LOOKBACK INTERVAL '1' HOUR";
        load(lookback);
        feed.values(3L, "late", EARLIER, 4L, "too late", NOON.minusSeconds(3601));
        load(lookback);
        load(lookback);
        assertThat(names()).containsExactly("a", "b", "late");
    }

    @Test
    void neitherAFutureRowNorOneChangedDuringTheLoadHidesOthers() throws Exception {
        AtomicReference<Instant> during = new AtomicReference<>();
        feed.values(1L, "future", Instant.now().plus(900, DAYS).truncatedTo(MICROS))
                .atEnd(execution -> during.set(execution.start().truncatedTo(MICROS)));
        load(MERGE);
        feed.values(2L, "passed over", during.get(), 3L, "old", NOON);
        load(MERGE);
        assertThat(names()).containsExactly("future", "passed over");
    }

    @Test
    void aFailedLoadDoesNotMoveTheBound() throws Exception {
        load(MERGE);
        feed.values(3L, "c", NOON, 4L, "d", LATER, null, "no key", LATER);
        assertRefused(MERGE);
        feed.values(3L, "c", NOON, 4L, "d", LATER);
        assertThat(load(MERGE)).isEqualTo(2);
    }

    @Test
    void theBoundIsNeverAboveTheTablesOwnHighestValue() throws Exception {
        load(MERGE);
        own("DELETE FROM $table WHERE id = 2");
        feed.values(0L, "older", EARLIER.minusSeconds(1), 2L, "b", NOON, 3L, "c", EARLIER);
        load(MERGE);
        assertThat(names()).containsExactly("a", "b", "c");
    }

    @Test
    void anotherLoadsHigherValuesDoNotRaiseTheBound() throws Exception {
        load(MERGE);
        feed.values(9L, "other", LATER);
        load("APPEND");
        feed.values(1L, "unread", EARLIER, 3L, "c", NOON);
        load(MERGE);
        assertThat(names()).containsExactly("a", "b", "c", "other");
    }

    @Test
    void aReplacementForgetsTheBound() throws Exception {
        load(MERGE);
        load("REPLACE", "SELECT * FROM feed WHERE id = 2");
        load(MERGE);
        assertThat(names()).containsExactly("a", "b");
    }

    @Test
    void aReplacementDuringTheLoadForgetsTheBoundToo() throws Exception {
        load(MERGE);
        try (Client other = new Client(warehouse.settings())) {
            other.feed
                    .columns("id", BIGINT, "name", VARCHAR, "changed", INSTANT)
                    .values(2L, "b", NOON);
            feed.atEnd(execution -> {
                try {
                    other.update(statement("REPLACE", "SELECT * FROM feed"));
                } catch (SQLException e) {
                    throw new AssertionError(e);
                }
            });
            assertThat(load(MERGE)).isEqualTo(1);
        }
        feed.atEnd(execution -> {});
        assertThat(load(MERGE)).isEqualTo(2);
    }

    @Test
    void anotherQuerySourceOrSetOfColumnsIsAnotherJob() throws Exception {
        load(MERGE);
        assertThat(load(MERGE, "SELECT * FROM feed WHERE id > 0")).isEqualTo(2);
        try (Client other = new Client(warehouse.settings())) {
            other.feed
                    .columns("id", BIGINT, "name", VARCHAR, "changed", INSTANT)
                    .values(7L, "other", EARLIER);
            assertThat(other.update(statement(MERGE, "SELECT * FROM feed"))).isEqualTo(1);
        }
        assertThat(load(MERGE)).isEqualTo(1);
        feed.columns("id", BIGINT, "changed", INSTANT, "added", VARCHAR).values(1L, EARLIER, "x", 2L, NOON, "y");
        assertThat(load(MERGE)).isEqualTo(2);
    }

    @Test
    void anotherParameterValueIsAnotherJob() throws Exception {
        try (PreparedStatement load =
                client.connection.prepareStatement(statement(MERGE, "SELECT * FROM feed WHERE id >= ?"))) {
            load.setLong(1, 2);
            assertThat(load.executeUpdate()).isEqualTo(1);
            load.setLong(1, 1);
            assertThat(load.executeUpdate()).isEqualTo(2);
            assertThat(load.executeUpdate()).isEqualTo(1);
        }
    }

    @Test
    void theLatestOfAKeysRowsWinsAndATieIsRefused() throws Exception {
        feed.values(1L, "new", LATER, 1L, "old", NOON, 1L, "undated", null, 2L, "twice", NOON, 2L, "twice", NOON);
        load(MERGE);
        assertThat(names()).containsExactly("new", "twice");
        feed.values(1L, "this", LATER, 1L, "that", LATER);
        assertRefused(MERGE).hasMessageContainingAll("id = 1", "same changed");
    }

    @Test
    void numbersAndDatesAreCursorsToo() throws Exception {
        LocalDate day = LocalDate.of(2020, 6, 1);
        feed.columns("id", BIGINT, "changed", DATE).values(9L, day, 10L, day.plusDays(1));
        load("MERGE ON (id) INCREMENTAL BY id");
        assertThat(load("MERGE ON (id) INCREMENTAL BY id")).isEqualTo(1);
        load(MERGE);
        assertThat(load(MERGE)).isEqualTo(1);
        assertThat(load(MERGE + " LOOKBACK INTERVAL '1' HOUR")).isEqualTo(2);
    }

    @Test
    void aSerialIdThatCommitsLateIsStillRead() throws Exception {
        String mode = "MERGE ON (id) INCREMENTAL BY id";
        feed.columns("id", BIGINT).values(1L, 2L, 4L);
        load(mode);
        feed.values(1L, 2L, 4L, 5L);
        assertThat(load(mode)).isEqualTo(2);
        feed.values(1L, 2L, 3L, 4L, 5L);
        assertThat(load(mode)).isEqualTo(3);
        assertRows("1", "2", "3", "4", "5");
        assertThat(load(mode)).isEqualTo(1);

        // A gap is given up once a thousand values have come after it.
        feed.generate(1_001, i -> new Object[] {i + 7L});
        load(mode);
        assertThat(load(mode)).isEqualTo(1);
    }

    @Test
    void refusesWhatWouldSkipRows() {
        assertThatThrownBy(() -> load(MERGE, "SELECT * FROM feed LIMIT 5")).hasMessageContaining("LIMIT");
        assertRefused("MERGE ON (id) INCREMENTAL BY name")
                .hasMessageContaining("a timestamp, a date or an exact number");
        assertRefused("MERGE ON (id) INCREMENTAL BY id LOOKBACK INTERVAL '1' HOUR")
                .hasMessageContaining("LOOKBACK");
    }
}
