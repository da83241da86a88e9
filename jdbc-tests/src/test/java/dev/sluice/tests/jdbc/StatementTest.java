package dev.sluice.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statements, parameters and result sets. */
class StatementTest {
    private static final Instant SEEN = Instant.parse("2026-03-08T02:30:00.000001Z");

    private ODataTestService service;
    private Connection connection;

    @TempDir
    Path folder;

    @BeforeEach
    void connect() throws SQLException {
        List<Column> columns = List.of(
                new Column("id", DataType.INTEGER, false),
                Column.of("name", DataType.varchar(20)),
                Column.of("seen", DataType.INSTANT));
        service = ODataTestService.v4(EntitySet.generated(
                        "items", columns, List.of("id"), 30, i -> new Object[] {i, "item " + i, SEEN.plusSeconds(i)}))
                .pageSize(10);
        connection = service.connect("warehouse=" + folder.resolve("w.duckdb"));
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        service.close();
    }

    private static void assertState(String state, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getSQLState())
                                .as(error.getMessage())
                                .isEqualTo(state));
    }

    @Test
    void aParameterIsCoercedAndNeverRounded() throws SQLException {
        String sql = "SELECT name FROM items WHERE id = ?";
        assertThat(Sql.rows(connection, sql, "1")).containsExactly("item 1");
        assertThat(Sql.rows(connection, sql, new BigDecimal("1.0"))).containsExactly("item 1");
        assertThat(Sql.rows(connection, sql, new BigDecimal("1.5"))).isEmpty();
        assertThat(Sql.rows(connection, sql, 1.4)).isEmpty();
        assertThat(Sql.rows(connection, sql, 4_294_967_297L)).isEmpty();
        assertThat(Sql.rows(connection, sql, (Object) null)).isEmpty();
        assertThatThrownBy(() -> Sql.rows(connection, sql, "one"))
                .isInstanceOf(SQLDataException.class)
                .hasMessageContaining("'one'");
        assertThat(Sql.rows(connection, "SELECT id FROM items WHERE name = ?", "x' OR 1=1 --"))
                .isEmpty();
        assertState("07001", () -> Sql.rows(connection, sql));
    }

    @Test
    void aParameterNeedsNoImpliedType() throws SQLException {
        assertThat(Sql.text(
                        connection,
                        "SELECT ?, ? || 'b', COUNT(*) FROM items WHERE ? IS NULL OR id = ?",
                        1,
                        "a",
                        null,
                        null))
                .isEqualTo("1|ab|30");
    }

    @Test
    void aPreparedStatementIsDescribedBeforeItRuns() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT name, id * 1.5 AS x FROM items WHERE seen > ? AND id IN (?, ?)")) {
            ParameterMetaData parameters = statement.getParameterMetaData();
            assertThat(parameters.getParameterCount()).isEqualTo(3);
            assertThat(List.of(parameters.getParameterType(1), parameters.getParameterType(3)))
                    .containsExactly(Types.TIMESTAMP, Types.INTEGER);
            assertThat(statement.getMetaData().getPrecision(1)).isEqualTo(20);
            assertThat(statement.getMetaData().getScale(2)).isEqualTo(1);
        }
        assertThat(service.dataRequests()).isEmpty();
    }

    @Test
    void anInstantIsTheSameInEveryClassAndFindsItselfAgain() throws SQLException {
        ResultSet row = connection.createStatement().executeQuery("SELECT seen FROM items WHERE id = 0");
        row.next();
        assertThat(row.getTimestamp(1).toInstant()).isEqualTo(SEEN);
        assertThat(row.getObject(1, Instant.class)).isEqualTo(SEEN);
        assertThat(row.getObject(1, OffsetDateTime.class).toInstant()).isEqualTo(SEEN);
        assertThat(row.getObject(1, LocalDate.class)).isEqualTo("2026-03-08");
        assertThat(row.getString("SEEN")).isEqualTo("2026-03-08 02:30:00.000001");
        assertThat(Sql.rows(connection, "SELECT id FROM items WHERE seen = ?", row.getTimestamp(1)))
                .containsExactly("0");
    }

    /** Tests run in a zone whose clocks skip from two to three on that morning. */
    @Test
    void aTimestampKeepsItsFieldsEvenInADaylightSavingGap() throws SQLException {
        ResultSet row = connection
                .createStatement()
                .executeQuery("SELECT CAST(seen AS TIMESTAMP), DATE '2026-03-08' FROM items WHERE id = 0");
        row.next();
        LocalDateTime fields = LocalDateTime.parse("2026-03-08T02:30:00.000001");
        assertThat(row.getObject(1, LocalDateTime.class)).isEqualTo(fields);
        assertThat(((Timestamp) row.getObject(1)).toLocalDateTime()).isEqualTo(fields);
        assertThat(row.getTimestamp(1, Calendar.getInstance(TimeZone.getTimeZone("UTC")))
                        .toInstant())
                .isEqualTo(SEEN);
        assertThat(row.getDate(2)).hasToString("2026-03-08");
    }

    @Test
    void aGetterRefusesAValueThatDoesNotFit() throws SQLException {
        ResultSet row =
                connection.createStatement().executeQuery("SELECT 3000000000 AS big, 'x', CAST(NULL AS INTEGER)");
        assertState("24000", () -> row.getInt(1));
        row.next();
        assertState("22003", () -> row.getInt(1));
        assertState("22018", () -> row.getDouble(2));
        assertState("42S22", () -> row.getInt("bog"));
        assertThat(row.getInt(3)).isZero();
        assertThat(row.wasNull()).isTrue();
    }

    @Test
    void mistakesInAQueryAreLocatedAndNamed() {
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT * FROM itmes"))
                .hasMessage("Line 1, column 15: There is no table itmes in odata. Did you mean items?");
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT id,\n  nmae FROM items"))
                .hasMessage("Line 2, column 3: There is no column nmae. Did you mean name?");
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT i.nam FROM items i"))
                .hasMessageEndingWith("Did you mean name?");
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT * FROM warehose.t"))
                .hasMessageEndingWith("Did you mean warehouse?");
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT * FROM items WHERE name = \"Berlin\""))
                .hasMessageEndingWith("Text goes in single quotes.");
        assertThatThrownBy(() -> Sql.rows(connection, "SELECT *\nFORM items"))
                .hasMessage("Line 2, column 1: Syntax error at FORM, after *.");
        assertState("42S02", () -> Sql.rows(connection, "SELECT * FROM itmes"));
        assertState("42S22", () -> Sql.rows(connection, "SELECT id FROM items GROUP BY nmae"));
        assertState("42000", () -> Sql.rows(connection, "SELECT name, COUNT(*) FROM items"));
        assertState("0A000", () -> Sql.update(connection, "DELETE FROM items"));
        assertState("54000", () -> Sql.rows(connection, "SELECT " + "(".repeat(20_000) + "1" + ")".repeat(20_000)));
    }

    @Test
    void aLoadRunsOnlyWhenItIsAskedTo() throws SQLException {
        PreparedStatement load = connection.prepareStatement("LOAD INTO copy SELECT * FROM items WHERE id < ?");
        load.setInt(1, 5);
        assertThatThrownBy(load::executeQuery).hasMessageContaining("was not run");
        connection.setReadOnly(true);
        assertState("25006", load::execute);
        assertThat(service.exchanges()).isEmpty();
        assertThat(folder).isEmptyDirectory();

        connection.setReadOnly(false);
        load.setMaxRows(1);
        assertThat(load.execute()).isFalse();
        assertThat(load.getLargeUpdateCount()).isEqualTo(5);
        assertThat(load.getMoreResults()).isFalse();
        assertThat(load.getUpdateCount()).isEqualTo(-1);
    }

    @Test
    void aRollbackAfterALoadSaysThatItUndidNothing() throws SQLException {
        connection.setAutoCommit(false);
        connection.rollback();
        Sql.update(connection, "LOAD INTO copy SELECT * FROM items");
        assertThatThrownBy(connection::rollback).hasMessageContaining("Nothing was rolled back");
    }

    @Test
    void aTimeoutStopsLocalWorkToo() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setQueryTimeout(1);
        assertState(
                "HYT00",
                () -> statement.execute(
                        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n"));
    }

    @Test
    void closingTheConnectionClosesWhatIsOpen() throws SQLException {
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT id FROM items");
        connection.close();
        assertThat(List.of(rows.isClosed(), statement.isClosed(), connection.isValid(1)))
                .containsExactly(true, true, false);
        assertState("08003", connection::createStatement);
    }
}
