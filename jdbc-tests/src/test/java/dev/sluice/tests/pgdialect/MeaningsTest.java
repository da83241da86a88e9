package dev.sluice.tests.pgdialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Sluice's own SQL differs from PostgreSQL's, the endpoint gives PostgreSQL's answers. */
class MeaningsTest {
    private static ServedShop shop;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException, SQLException {
        shop = new ServedShop(folder);
    }

    @AfterAll
    static void close() throws SQLException {
        shop.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/St_Johns", "Asia/Kolkata"})
    void agreeWithPostgres(String zone) throws IOException, SQLException {
        shop.onBoth("SET TimeZone = '" + zone + "'");
        ServedShop.statements("meanings.sql").forEach(shop::assertSame);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nothing(1)",
                "lower(1, 2)",
                "true + 1",
                "id = ARRAY[1] FROM orders",
                "line FROM returns a, returns b",
                "id, count(*) FROM unpaid",
                "1 FROM orders WHERE max(id) > 1",
                "x.id FROM orders",
                "CASE WHEN true THEN 1 ELSE true END",
                "1 FROM orders WHERE id",
                "DATE '2026-01-01'::int",
                "'soon'::date",
                "'2026-02-30'::date",
                "'x'::int",
                "date_trunc('moon', now())",
                "'nothing'::regclass",
                "'hstore'::regtype",
                "current_setting('nothing')",
                "1 / 0.0",
                "set_config('nothing', '1', false)",
                "\"customerid\" FROM \"Customers\"",
                "c.\"ORDER\" FROM \"Customers\" c",
                "1 FROM \"customers\""
            })
    void aFailureHasPostgresState(String select) {
        String expected = Transcript.of(shop.postgres, "SELECT " + select).state();
        assertThat(Transcript.of(shop.sluice, "SELECT " + select).state())
                .isEqualTo(expected)
                .isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "* FROM orders WHERE id = ANY(?) AND placed > ? AND due BETWEEN ? AND ? AND freight < ? AND customer LIKE ? AND weight = ? AND paid = ? LIMIT ? OFFSET ?",
                "?, ? + 1, lower(?), coalesce(?, 1.5), now() - ?::interval, CASE WHEN ? THEN ? ELSE 1 END, id IN (?, ?), extra ->> ?, (SELECT 1 WHERE ? = small) FROM orders",
                "?::char(3), ?::numeric(5,2), ?::uuid, ?::oid[], lag(id, ?) OVER () FROM orders WHERE (id, due) > (?, ?)",
                "relkind FROM pg_class WHERE relname = ? AND oid = ? AND relnamespace = ANY(?)"
            })
    void parametersAreGivenPostgresTypes(String select) throws SQLException {
        assertThat(types(shop.sluice, "SELECT " + select)).isEqualTo(types(shop.postgres, "SELECT " + select));
    }

    @Test
    void bitsAreNotTakenForADecimalNumber() {
        assertThat(Transcript.of(shop.sluice, "SELECT B'10' << 1").state()).isEqualTo("0A000");
    }

    /** Sources spell their names in any case, and nobody wants to quote them all. */
    @Test
    void aNameWithoutQuotesMatchesInAnyCase() {
        assertThat(Transcript.of(shop.sluice, "SELECT customerid FROM CUSTOMERS")
                        .columns())
                .containsExactly("CustomerID text");
    }

    private static List<String> types(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            ParameterMetaData parameters = statement.getParameterMetaData();
            List<String> types = new ArrayList<>();
            for (int i = 1; i <= parameters.getParameterCount(); i++) {
                types.add(parameters.getParameterTypeName(i));
            }
            for (int i = 1; i <= statement.getMetaData().getColumnCount(); i++) {
                types.add(statement.getMetaData().getColumnTypeName(i));
            }
            return types;
        }
    }
}
