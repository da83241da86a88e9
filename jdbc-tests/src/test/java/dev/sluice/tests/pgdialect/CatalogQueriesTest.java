package dev.sluice.tests.pgdialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGResultSetMetaData;

/** Queries of the catalog get the answers of a real PostgreSQL that holds the same tables. */
class CatalogQueriesTest {
    private static ServedShop shop;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException, SQLException {
        shop = new ServedShop(folder);
    }

    @AfterAll
    static void close() throws SQLException {
        shop.close();
    }

    static List<String> queries() throws IOException {
        return ServedShop.statements("catalog.sql");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queries")
    void queriesLikeThoseOfToolsAreAnswered(String sql) {
        shop.assertSame(sql);
    }

    private interface Listing {
        ResultSet of(DatabaseMetaData metaData) throws SQLException;
    }

    @Test
    void pgjdbcListsTheSame() {
        List<Listing> listings = new ArrayList<>(List.of(
                data -> data.getSchemas(null, "sh%"),
                data -> data.getTables(null, "shop", "%", null),
                data -> data.getTables(null, null, "un_aid", new String[] {"VIEW"}),
                data -> data.getColumns(null, "shop", "%", "%"),
                data -> data.getColumns(null, null, "lines", "line\\_no"),
                data -> data.getCrossReference(null, "shop", "lines", null, "shop", "returns"),
                data -> data.getFunctions(null, "shop", "%"),
                data -> data.getProcedures(null, "shop", "%"),
                data -> data.getFunctionColumns(null, "shop", "%", "%")));
        for (String table : List.of("Customers", "orders", "lines", "returns", "unpaid")) {
            listings.add(data -> data.getPrimaryKeys(null, "shop", table));
            listings.add(data -> data.getImportedKeys(null, "shop", table));
            listings.add(data -> data.getExportedKeys(null, "shop", table));
            listings.add(data -> data.getIndexInfo(null, "shop", table, false, true));
            listings.add(data -> data.getBestRowIdentifier(null, "shop", table, 0, true));
        }
        int rows = 0;
        for (Listing listing : listings) {
            Transcript expected = Transcript.of(() -> listing.of(shop.postgres.getMetaData()));
            assertThat(expected.error()).isEmpty();
            assertThat(Transcript.of(() -> listing.of(shop.sluice.getMetaData()))
                            .toString())
                    .isEqualTo(withoutStatistics(expected).toString().replace(shop.database, "sluice"));
            rows += expected.rows().size();
        }
        assertThat(rows).isGreaterThan(50);
    }

    /** No source says how many pages an index has. */
    private static Transcript withoutStatistics(Transcript listing) {
        int pages = listing.columns().indexOf("PAGES int4");
        listing.rows().stream().filter(row -> pages >= 0).forEach(row -> row.set(pages, "0"));
        return listing;
    }

    @Test
    void pgjdbcListsTypesAndPrivileges() throws SQLException {
        DatabaseMetaData data = shop.sluice.getMetaData();
        assertThat(Transcript.of(data::getTypeInfo).rows())
                .extracting(row -> row.get(0))
                .contains("int4", "timestamptz", "_text");
        assertThat(Transcript.of(() -> data.getTablePrivileges(null, "shop", "orders"))
                        .rows())
                .extracting(row -> row.get(5))
                .contains("SELECT");
        assertThat(Transcript.of(data::getCatalogs).rows()).containsExactly(List.of("sluice"));
        assertThat(data.getMaxColumnNameLength()).isEqualTo(63);
        assertThat(data.getSQLKeywords()).contains("ilike");
    }

    @Test
    void aResultsColumnsLeadToTheirTables() throws SQLException {
        String sql =
                "SELECT o.big, l.qty AS n, o.freight, o.id + 1, 1.5::numeric(12,3), freight * 2, customer, customer::varchar(2) FROM orders o JOIN shop.lines l ON order_id = id";
        assertThat(origins(shop.sluice, sql))
                .isEqualTo(origins(shop.postgres, sql))
                .contains("shop.lines.qty 1 5,0");
    }

    private static List<String> origins(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            ResultSetMetaData shape = statement.getMetaData();
            PGResultSetMetaData base = shape.unwrap(PGResultSetMetaData.class);
            List<String> origins = new ArrayList<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                origins.add("%s.%s.%s %s %s,%s"
                        .formatted(
                                base.getBaseSchemaName(i),
                                base.getBaseTableName(i),
                                base.getBaseColumnName(i),
                                shape.isNullable(i),
                                shape.getPrecision(i),
                                shape.getScale(i)));
            }
            return origins;
        }
    }

    @Test
    void everyTableOfTheCatalogCanBeReadWhole() {
        List<List<String>> tables = Transcript.of(shop.sluice, "SELECT oid::regclass FROM pg_class WHERE oid < 16384")
                .rows();
        assertThat(tables).hasSizeGreaterThan(200);
        for (List<String> table : tables) {
            assertThat(Transcript.of(shop.sluice, "SELECT * FROM " + table.get(0))
                            .error())
                    .as(table.get(0))
                    .isEmpty();
        }
    }

    @Test
    void theSearchPathChoosesAmongTablesOfOneName() throws SQLException {
        try (Connection connection = shop.served.connect("currentSchema=nowhere,sys,information_schema,shop")) {
            assertThat(Transcript.of(
                                    connection,
                                    "SELECT current_schema, current_schemas(true), 'sys.tables'::regclass, 'information_schema.tables'::regclass,"
                                            + " (SELECT count(*) FROM lines), (SELECT count(*) FROM sluice.shop.lines), (SELECT min(source) FROM tables)")
                            .rows())
                    .containsExactly(List.of(
                            "sys",
                            "{pg_catalog,sys,information_schema,shop}",
                            "tables",
                            "information_schema.tables",
                            "0",
                            "0",
                            "shop"));
        }
    }
}
