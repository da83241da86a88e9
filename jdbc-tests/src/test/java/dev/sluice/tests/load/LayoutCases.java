package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.ANY_DECIMAL;
import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.DATE;
import static dev.sluice.spi.DataType.DOUBLE;
import static dev.sluice.spi.DataType.INTEGER;
import static dev.sluice.spi.DataType.TIMESTAMP;
import static dev.sluice.spi.DataType.VARCHAR;
import static dev.sluice.spi.DataType.decimal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

abstract class LayoutCases extends LoadCases {
    LayoutCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @Test
    void columnsAreAddedKeptAndDropped() throws Exception {
        feed.values(1L, "a");
        load("APPEND");
        feed.columns("city", VARCHAR, "ID", BIGINT).values("Oulu", 2L);
        assertRefused("APPEND OPTIONS (new_columns = 'error')").hasMessageContaining("city");
        assertRefused("APPEND OPTIONS (missing_columns = 'error')").hasMessageContaining("name");
        load("APPEND");
        assertRows("1|a|null", "2|null|Oulu");

        load("REPLACE");
        assertRows("2|null|Oulu");
        load("REPLACE OPTIONS (missing_columns = 'drop')");
        assertThat(client.warnings()).singleElement().asString().contains("name");
        assertRows("2|Oulu");

        feed.columns("id", BIGINT).values(3L);
        load("APPEND OPTIONS (missing_columns = 'drop')");
        assertRows("2", "3");
    }

    @Test
    void typesWidenWhenNothingIsLost() throws Exception {
        feed.columns("id", INTEGER, "price", decimal(4, 2), "n", INTEGER, "name", VARCHAR)
                .values(1, new BigDecimal("99.99"), 5, "a");
        load("APPEND");
        String longName = "é".repeat(3_000);
        feed.columns("id", BIGINT, "price", decimal(4, 3), "n", decimal(3, 1), "name", VARCHAR)
                .values(20_000_000_000L, new BigDecimal("0.001"), new BigDecimal("0.5"), longName);
        load("APPEND");
        feed.columns("id", INTEGER, "price", INTEGER).values(3, 7);
        load("APPEND");
        assertThat(client.query("SELECT id, price, n, name FROM wh." + table))
                .containsExactly("1|99.990|5.0|a", "20000000000|0.001|0.5|" + longName, "3|7.000|null|null");
    }

    @Test
    void onlyAStagingTableFollowsItsQuery() throws Exception {
        feed.values(1L, "a");
        load("");
        feed.columns("id", BIGINT).values(2L);
        load("");
        assertRows("2");
        feed.columns("id", VARCHAR).values("two");
        assertRefused("REPLACE").hasMessageContainingAll("column id", "lose data");
        assertRows("2");
    }

    @Test
    void valuesAndNotTypesDecideWhetherAColumnWidens() throws Exception {
        feed.columns("id", INTEGER, "price", decimal(12, 2), "ratio", DOUBLE, "day", DATE, "code", VARCHAR);
        load("APPEND");
        feed.columns("id", BIGINT, "price", DOUBLE, "ratio", decimal(20, 3), "day", TIMESTAMP, "code", BIGINT)
                .values(1L, 7.49, new BigDecimal("0.100"), LocalDateTime.of(2020, 1, 2, 0, 0), 5L);
        load("REPLACE OPTIONS (layout = 'fixed')");
        feed.columns("id", VARCHAR, "price", VARCHAR, "day", VARCHAR).values("2", "0.5", "2020-01-03");
        load("APPEND OPTIONS (layout = 'fixed')");
        assertRows("1|7.49|0.1|2020-01-02|5", "2|0.50|null|2020-01-03|null");

        feed.values("007", null, null);
        assertRefused("APPEND").hasMessageContaining("column id");
        feed.columns("price", DOUBLE).values(0.1 + 0.2);
        assertRefused("APPEND").hasMessageContainingAll("column price", "ROUND");
        feed.columns("ratio", BIGINT).values(9_007_199_254_740_993L);
        assertRefused("APPEND").hasMessageContaining("column ratio");
        feed.columns("price", ANY_DECIMAL).values(new BigDecimal("0.125"));
        assertRefused("APPEND OPTIONS (layout = 'fixed')").hasMessageContainingAll("widen the column price", "'fixed'");
        feed.columns("other", BIGINT).values(1L);
        assertRefused("APPEND OPTIONS (layout = 'fixed')").hasMessageContaining("add the column other");
        assertThat(rows()).hasSize(2);
    }

    @Test
    void jsonNeverLosesARepeatedMember() throws Exception {
        feed.columns("j", DataType.JSON).values("{\"a\":1,\"a\":2}");
        if (warehouse.type().matches("redshift|bigquery")) {
            assertRefused("").hasMessageContaining("repeats a member's name");
        } else {
            load("");
            assertRows("{\"a\":1,\"a\":2}");
        }
    }

    @Test
    void anUndeclaredScaleIsNineOrWhatTheValuesNeed() throws Exception {
        feed.columns("price", ANY_DECIMAL).values(new BigDecimal("1.5"));
        load("APPEND");
        assertRows("1.500000000");
        feed.values(new BigDecimal("2.12345678901200"));
        load("APPEND");
        assertRows("1.500000000000", "2.123456789012");
    }

    @Test
    void aChangeThatCouldLoseDataIsRefused() throws Exception {
        feed.values(1L, "a");
        load("APPEND");
        feed.columns("id", DOUBLE, "extra", VARCHAR).values(2.5, "x");
        assertRefused("APPEND").hasMessageContainingAll("column id", "DOUBLE", "lose data");
        feed.columns("id", VARCHAR).values("two");
        assertRefused("MERGE ON (id)").hasMessageContaining("column id");
        assertRows("1|a");
    }

    @Test
    void aColumnOfNullsSuitsAnyType() throws Exception {
        feed.values(1L, "a");
        load("APPEND");
        feed.columns("id", VARCHAR, "name", VARCHAR).values(null, "b");
        load("APPEND");
        assertRows("1|a", "null|b");
    }

    @Test
    void aReplacementFollowsAnyChangeOfTypeThatTheWarehouseCanMake() throws Exception {
        feed.columns("id", BIGINT).values(1L);
        load("");
        feed.columns("id", VARCHAR).values("one");
        if (isBigQuery()) {
            assertRefused("").hasMessageContaining("BigQuery cannot change the column id");
            assertRows("1");
        } else {
            load("");
            assertThat(client.warnings()).singleElement().asString().contains("BIGINT", "VARCHAR");
            assertRows("one");
        }
    }

    @Test
    void aTimestampIsNeverCutToADate() throws Exception {
        feed.columns("seen", DATE).values(LocalDate.of(2020, 1, 1));
        load("APPEND");
        feed.columns("seen", TIMESTAMP).values(LocalDateTime.of(2020, 1, 2, 3, 4, 5, 6_000));
        if (isBigQuery()) {
            assertRefused("APPEND").hasMessageContaining("BigQuery cannot change the column seen");
            assertRows("2020-01-01");
        } else {
            load("APPEND");
            assertRows("2020-01-01 00:00:00", "2020-01-02 03:04:05.000006");
        }
    }

    @Test
    void aShortTextColumnGrowsInsteadOfCutting() throws Exception {
        createByHand("id BIGINT, name VARCHAR(3)");
        feed.values(1L, "abc  ", 2L, "😀😀😀");
        load("APPEND");
        assertRows("1|abc  ", "2|😀😀😀");
    }

    @Test
    void anOptionOverridesAColumnsTypeWithoutRounding() throws Exception {
        String types = "OPTIONS (types = 'id VARCHAR, \"NAME\" DECIMAL(5, 2)')";
        feed.values(1L, "1.5");
        load(types);
        assertRows("1|1.50");
        assertThat(own("SELECT COUNT(*) FROM $table WHERE name * 2 = 3 AND id LIKE '1'"))
                .isEqualTo("1");
        feed.values(1L, "1.5", 2L, "1.234");
        assertRefused(types).hasMessageContainingAll("Column name, row 2", "1.234");
    }

    @Test
    void namesBecomeLegalAndStayPutWhenColumnsMove() throws Exception {
        String prefix = "long".repeat(80);
        List<String> names = List.of(
                "select",
                "a.b",
                "a_b",
                "@odata.etag",
                "x\"`'; DROP TABLE y --\\",
                "ctid",
                "_TABLE_x",
                "_sluice_1",
                prefix + "é1",
                prefix + "é2",
                table);
        for (List<String> order : List.of(names, names.stream().sorted().toList())) {
            Object[] pairs = order.stream()
                    .flatMap(name -> List.of(name, BIGINT).stream())
                    .skip(1)
                    .toArray();
            feed.columns(order.get(0), pairs)
                    .values(order.stream()
                            .map(name -> (long) names.indexOf(name))
                            .toArray());
            load("MERGE ON (\"a.b\")");
            assertRows("0|1|2|3|4|5|6|7|8|9|10");
        }
    }

    @Test
    void namesAreFoldedAsTheWarehouseFoldsThemAndRepeatsGetASuffix() throws Exception {
        feed.columns("OrderID", BIGINT).values(1L);
        load("", "SELECT * FROM feed a JOIN feed b ON a.OrderID = b.OrderID");
        boolean folds = List.of("postgres", "redshift").contains(warehouse.type());
        assertThat(client.columns(table)).hasSize(2).allMatch(name -> name.startsWith(folds ? "orderid" : "OrderID"));
    }
}
