package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** MIN and MAX of numbers and times are asked for in order, and are right whatever the service makes of that. */
class ExtremesTest {
    private static final int ROWS = 300;
    private static final String ALL =
            "SELECT MIN(Id), MAX(Id), MIN(Amount), MAX(Amount), MAX(Due), MAX(Weight), MIN(Nothing) FROM Things";
    private static final String ANSWER = "0|299|-149|149|2026-10-26|NaN|null";

    @AutoClose
    private final ODataTestService service = ODataTestService.v4(EntitySet.generated(
                    "Things",
                    List.of(
                            new Column("Id", DataType.INTEGER, false),
                            Column.of("Amount", DataType.INTEGER),
                            Column.of("Due", DataType.DATE),
                            Column.of("Weight", DataType.DOUBLE),
                            Column.of("Nothing", DataType.INTEGER),
                            Column.of("Name", DataType.VARCHAR)),
                    List.of("Id"),
                    ROWS,
                    index -> {
                        int id = (index * 7 + 100) % ROWS;
                        return new Object[] {
                            id,
                            id % 10 == 0 ? null : 150 - id,
                            id == 299 ? null : LocalDate.of(2026, 1, 1).plusDays(id),
                            id == 42 ? Double.NaN : id / 4.0,
                            null,
                            "n" + id
                        };
                    }))
            .pageSize(47);

    private List<String> query(String sql, String... settings) throws SQLException {
        try (Connection connection = service.connect("retryDelay=0ms;" + String.join(";", settings))) {
            return rows(connection, sql);
        }
    }

    @Test
    void eachEndTakesOneRowAndARequestThatFindsNoneBeyondIt() throws SQLException {
        assertThat(query("SELECT MAX(Amount), MIN(Id), MAX(Amount) + 1 FROM Things WHERE Id > 20"))
                .containsExactly("129|21|130");
        assertThat(service.dataRequests())
                .filteredOn(url -> url.contains("$orderby"))
                .containsExactly(
                        "Things?$filter=Id gt 20 and Amount ne null&$select=Id,Amount&$orderby=Amount desc&$top=1",
                        "Things?$filter=Id gt 20&$select=Id,Amount&$orderby=Id&$top=1");
        assertThat(service.rowsSent()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"safe", "trust", "off"})
    void nullsAndNanCountAsInSql(String pushdown) throws SQLException {
        assertThat(query(ALL, "pushdown=" + pushdown)).containsExactly(ANSWER);
        assertThat(query("SELECT MIN(Id), MAX(Due) FROM Things WHERE Id > 1000", "pushdown=" + pushdown))
                .containsExactly("null|null");
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "IGNORES_ORDER",
                "IGNORES_FILTER",
                "IGNORES_TOP",
                "REFUSES_OPTIONS",
                "REFUSES_NE_NULL",
                "NEGATION_DROPS_NULLS",
                "SILENT_CAP"
            })
    void areRightUnder(Quirk quirk) throws SQLException {
        service.quirks(quirk);
        assertThat(query(ALL)).containsExactly(ANSWER);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "MIN(Id), MAX(Name) FROM Things; 0|n99",
                "MIN(Id), COUNT(Amount) FROM Things; 0|270",
                "MIN(Id), MAX(-Id) FROM Things; 0|0",
                "MIN(Id), MAX(Id) FILTER (WHERE Amount > 0) FROM Things; 0|149",
                "MIN(Id), MAX(Id) FROM Things WHERE MOD(Id, 100) = 7; 7|207",
                "MIN(Id), MAX(Id) FROM Things WHERE Name > 'n97'; 98|99"
            })
    void anyOtherTotalReadsTheTableOnce(String total, String answer) throws SQLException {
        assertThat(query("SELECT " + total)).containsExactly(answer);
        assertThat(service.rowsSent()).isEqualTo(ROWS);
    }

    /** SAP's mock server sorts version 2's times as text, and finds none by a literal. */
    @Test
    void timesAreReadWholeFromAServiceThatNeitherSortsNorFindsThem() throws SQLException {
        EntitySet events = EntitySet.generated(
                "Events",
                List.of(new Column("Id", DataType.INTEGER, false), Column.of("Seen", DataType.INSTANT)),
                List.of("Id"),
                9,
                id -> new Object[] {id, Instant.ofEpochSecond(id * 86_400L)});
        try (ODataTestService older = ODataTestService.v2(EntityCatalog.of(events))
                        .quirks(Quirk.IGNORES_ORDER)
                        .intercept((request, reply) ->
                                request.parameter("$filter").orElse("").contains("datetimeoffset")
                                        ? CannedService.reply("{'d':{'results':[]}}")
                                        : reply);
                Connection connection = older.connect()) {
            assertThat(rows(connection, "SELECT CAST(MAX(Seen) AS DATE) FROM Events"))
                    .containsExactly("1970-01-09");
            assertThat(rows(connection, "SELECT Id FROM Events ORDER BY Seen DESC NULLS LAST LIMIT 1"))
                    .containsExactly("8");
        }
    }

    @Test
    void subqueryUsesThemToo() throws SQLException {
        assertThat(query("SELECT Name FROM Things WHERE Amount = (SELECT MIN(Amount) FROM Things)"))
                .containsExactly("n299");
        assertThat(service.rowsSent()).isEqualTo(2);
    }
}
