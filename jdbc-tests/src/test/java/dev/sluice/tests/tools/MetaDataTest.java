package dev.sluice.tests.tools;

import static dev.sluice.tests.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetaDataTest {
    @AutoClose
    private final ODataTestService service = Office.start();

    @TempDir
    Path folder;

    @AutoClose
    private Connection connection;

    private DatabaseMetaData metadata;

    @BeforeEach
    void connect() throws Exception {
        connection = DriverManager.getConnection("jdbc:sluice:config=" + Office.configure(folder, service, ""));
        metadata = connection.getMetaData();
    }

    private List<String> tables(String schema, String table, String... types) throws SQLException {
        return rows(metadata.getTables(null, schema, table, types.length == 0 ? null : types), "TABLE_NAME");
    }

    @Test
    void namesArePatternsInAnyCase() throws SQLException {
        assertThat(rows(metadata.getSchemas(), "TABLE_SCHEM")).containsExactly("office", "sys", "warehouse");
        assertThat(tables("OFFICE", "%")).containsExactly("Customers", "Orders", "Customers_Orders", "Orders_Customer");
        assertThat(tables(null, "order_")).containsExactly("Orders");
        assertThat(tables(null, "order\\_")).isEmpty();
        assertThat(tables("off%", "%\\_%", "VIEW")).containsExactly("Customers_Orders", "Orders_Customer");
        assertThat(tables("", "%")).isEmpty();
        assertThat(rows(metadata.getPrimaryKeys(null, "office", "Order_"))).isEmpty();
        assertThat(service.dataRequests()).isEmpty();
        assertThat(folder.resolve("warehouse.duckdb")).doesNotExist();
    }

    @Test
    void columnsHaveTheirTrueSizesAndAgreeWithAResult() throws SQLException {
        List<String> listed = rows(
                metadata.getColumns(null, "office", "Orders", null),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "NULLABLE");
        assertThat(listed)
                .containsExactly(
                        "Id|BIGINT|19|0|0",
                        "CustomerId|INTEGER|10|0|1",
                        "Total|DECIMAL|9|2|1",
                        "Rate|DECIMAL|38|18|1",
                        "Placed|TIMESTAMP WITH TIME ZONE|26|6|1");
        ResultSetMetaData result =
                connection.prepareStatement("SELECT * FROM Orders").getMetaData();
        for (int i = 1; i <= listed.size(); i++) {
            assertThat(listed.get(i - 1))
                    .startsWith(result.getColumnName(i) + "|" + result.getColumnTypeName(i) + "|"
                            + result.getPrecision(i) + "|" + result.getScale(i));
        }
    }

    @Test
    void keysAreSeenFromBothEnds() throws SQLException {
        assertThat(rows(metadata.getPrimaryKeys(null, null, "orders"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("Id|1");
        assertThat(rows(metadata.getBestRowIdentifier(null, null, "Orders", 0, true), "COLUMN_NAME"))
                .containsExactly("Id");
        for (ResultSet keys : List.of(
                metadata.getImportedKeys(null, "office", "Orders"),
                metadata.getExportedKeys(null, null, "Customers"),
                metadata.getCrossReference(null, "office", "Customers", null, null, "Orders"))) {
            assertThat(rows(keys, "FKTABLE_NAME", "FKCOLUMN_NAME", "PKTABLE_NAME", "PKCOLUMN_NAME"))
                    .containsExactly("Orders|CustomerId|Customers|CustomerId");
        }
        assertThat(rows(metadata.getCrossReference(null, "office", "Customers", null, "sys", "Orders")))
                .isEmpty();
    }

    @Test
    void remarksAndFunctionsComeFromTheService() throws SQLException {
        String note = "<Annotation Term=\"Org.OData.Core.V1.Description\" String=\"%s\"/>";
        service.editMetadata(xml -> xml.replace(
                        "</Schema>",
                        "<Annotations Target=\"Sample.Container/Orders\">" + note.replace("%s", "What was sold")
                                + "</Annotations><Function Name=\"Top\"><Parameter Name=\"n\" Type=\"Edm.Int32\"/>"
                                + "<ReturnType Type=\"Collection(Edm.String)\"/></Function></Schema>")
                .replace(
                        "</EntityContainer>",
                        "<FunctionImport Name=\"Top\" Function=\"Sample.Top\"/></EntityContainer>"));
        assertThat(rows(metadata.getTables(null, null, "Orders", null), "REMARKS"))
                .containsExactly("What was sold");
        assertThat(rows(metadata.getFunctions(null, null, null), "FUNCTION_SCHEM", "FUNCTION_NAME", "FUNCTION_TYPE"))
                .contains("null|REPLACE|1")
                .endsWith("office|Top|2");
        assertThat(rows(metadata.getFunctionColumns(null, "office", "top", "%"), "COLUMN_NAME", "TYPE_NAME"))
                .containsExactly("n|INTEGER");
    }

    /** Every view's target here has a type that does not exist, so building any of their columns would fail. */
    @Test
    void fiveThousandViewsAreListedWithoutBuildingThem() throws SQLException {
        EntitySet hub =
                new EntitySet("Hub", List.of(new Column("Id", DataType.INTEGER, false)), List.of("Id"), List.of());
        service.serve(new EntityCatalog(
                        List.of(hub),
                        IntStream.range(0, 5_000)
                                .mapToObj(i -> new EntityNavigation("Hub", "Link" + i, "Id", "Hub", "Id", true))
                                .toList()))
                .editMetadata(xml -> xml.replace(
                                "<EntityType Name=",
                                "<EntityType Name=\"Broken\" BaseType=\"Sample.Gone\"/><EntityType Name=")
                        .replace("Collection(Sample." + hub.typeName() + ")", "Collection(Sample.Broken)"));
        assertThat(tables("office", null, "VIEW")).hasSize(5_000);
        assertThat(rows(metadata.getExportedKeys(null, "office", "Hub"))).isEmpty();
        assertThat((Throwable) connection.getWarnings()).isNull();
        assertThatThrownBy(() -> metadata.getColumns(null, "office", "Hub\\_Link7", null))
                .hasMessageContaining("Gone");
    }

    @Test
    void aSourceThatIsDownBreaksOnlyItself() throws Exception {
        try (ODataTestService down =
                        Office.start().intercept((request, reply) -> LoopbackReply.of(404, "text/plain", ""));
                Connection both = DriverManager.getConnection("jdbc:sluice:config="
                        + Office.configure(folder, service, "  down: {type: odata, url: '" + down.url() + "'}"));
                Connection alone = down.connect()) {
            assertThat(rows(both.getMetaData().getSchemas(), "TABLE_SCHEM")).contains("down");
            assertThat(rows(both.getMetaData().getColumns(null, "office", "Orders", null)))
                    .hasSize(5);
            assertThat(down.exchanges()).isEmpty();

            ResultSet listing = both.getMetaData().getTables(null, null, "Orders", null);
            assertThat(listing.getWarnings().getMessage()).startsWith("down: ");
            assertThat(both.getWarnings().getMessage()).startsWith("down: ");
            assertThat(rows(listing, "TABLE_SCHEM")).containsExactly("office");
            assertThatThrownBy(() -> both.getMetaData().getTables(null, "down", null, null))
                    .hasMessageContaining("404");
            assertThatThrownBy(() -> alone.getMetaData().getTables(null, null, null, null))
                    .hasMessageContaining("404");
        }
    }

    @Test
    void aDatabasesOtherSchemasAreListedUnderNamesThatQueriesTake() throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("warehouse.duckdb"))) {
            duck.createStatement()
                    .execute("CREATE SCHEMA old; CREATE TABLE old.t AS SELECT 7 n; CREATE TABLE t (m int)");
        }
        assertThat(rows(metadata.getSchemas(null, "w%"), "TABLE_SCHEM")).containsExactly("warehouse", "warehouse.old");
        assertThat(rows(metadata.getColumns(null, null, "t", null), "TABLE_SCHEM", "COLUMN_NAME"))
                .containsExactly("warehouse|m", "warehouse.old|n");
        assertThat(tables("warehouse.old", null)).containsExactly("t");
        assertThat(Sql.text(
                        connection, "SELECT \"warehouse.old\".t.n, \"warehouse.old\".t.* FROM \"warehouse.old\".\"t\""))
                .isEqualTo("7|7");
    }

    /** Tools call all of these, and read the listings by position. The widths are from DatabaseMetaData's Javadoc. */
    @Test
    void everyQuestionIsAnsweredAndEveryListingHasItsWidth() throws Exception {
        Map<String, String> widths = Splitter.on(' ')
                .withKeyValueSeparator('=')
                .split(
                        "Attributes=21 BestRowIdentifier=8 Catalogs=1 ClientInfoProperties=4 ColumnPrivileges=8 Columns=24"
                                + " CrossReference=14 ExportedKeys=14 FunctionColumns=17 Functions=6 ImportedKeys=14 IndexInfo=13"
                                + " PrimaryKeys=6 ProcedureColumns=20 Procedures=9 PseudoColumns=12 Schemas=2 SuperTables=4"
                                + " SuperTypes=6 TablePrivileges=7 TableTypes=1 Tables=10 TypeInfo=18 UDTs=7 VersionColumns=8");
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 0 : type == boolean.class ? false : null)
                    .toArray();
            Object answer = method.invoke(metadata, arguments);
            assertThat(answer).as(method.getName()).isNotNull();
            if (answer instanceof ResultSet listing) {
                assertThat(listing.getMetaData().getColumnCount())
                        .as(method.getName())
                        .hasToString(widths.get(method.getName().substring(3)));
                rows(listing);
            }
        }
    }

    @Test
    void everyTypeCanBeCastToByItsListedName() throws SQLException {
        for (String type : rows(metadata.getTypeInfo(), "TYPE_NAME", "DATA_TYPE")) {
            List<String> parts = Splitter.on('|').splitToList(type);
            assertThat(connection
                            .prepareStatement("SELECT CAST(NULL AS " + parts.get(0) + ")")
                            .getMetaData()
                            .getColumnType(1))
                    .as(type)
                    .hasToString(parts.get(1));
        }
    }

    /** BI tools write a function as {@code {fn NAME(...)}} if it is listed. */
    @Test
    void theListedFunctionsWorkAsEscapes() throws SQLException {
        List<String> listed = Splitter.on(',')
                .splitToList(String.join(
                        ",",
                        metadata.getNumericFunctions(),
                        metadata.getStringFunctions(),
                        metadata.getTimeDateFunctions(),
                        metadata.getSystemFunctions()));
        Map<String, String> calls =
                Splitter.on(';').trimResults().withKeyValueSeparator(" = ").split("""
                ABS(-2) = 2; ACOS(1) = 0.0; ASIN(0) = 0.0; ATAN(0) = 0.0; ATAN2(0, 1) = 0.0; CEILING(1.2) = 2; COS(0) = 1.0;
                DEGREES(0) = 0.0; EXP(0) = 1.0; FLOOR(1.8) = 1; LOG(1) = 0.0; LOG10(100) = 2.0; MOD(7, 4) = 3;
                PI() = 3.141592653589793; POWER(2, 3) = 8.0; RADIANS(0) = 0.0; ROUND(1.25, 1) = 1.3; SIGN(-3) = -1;
                SIN(0) = 0.0; SQRT(4) = 2.0; TAN(0) = 0.0; TRUNCATE(1.29, 1) = 1.2;
                ASCII('A') = 65; CHAR(65) = A; CONCAT('a', 'b') = ab; LCASE('AI') = ai; LEFT('abc', 2) = ab; LENGTH('abc') = 3;
                LOCATE('c', 'abc') = 3; LTRIM(' a') = a; REPEAT('a', 2) = aa; REPLACE('ab', 'b', 'c') = ac;
                RIGHT('abc', 2) = bc; RTRIM('a ') = a; SUBSTRING('abc', 2, 1) = b; UCASE('ai') = AI;
                CURDATE() IS NULL = false; CURTIME() IS NULL = false; NOW() IS NULL = false;
                DAYOFMONTH({d '2026-03-08'}) = 8; DAYOFWEEK({d '2026-03-08'}) = 1; DAYOFYEAR({d '2026-02-01'}) = 32;
                HOUR({t '01:02:03'}) = 1; MINUTE({t '01:02:03'}) = 2; SECOND({t '01:02:03'}) = 3;
                MONTH({d '2026-03-08'}) = 3; QUARTER({d '2026-04-08'}) = 2; WEEK({d '2026-01-08'}) = 2;
                YEAR({ts '2026-03-08 01:02:03'}) = 2026;
                TIMESTAMPADD(SQL_TSI_DAY, 1, {ts '2026-03-08 01:02:03'}) = 2026-03-09 01:02:03;
                TIMESTAMPDIFF(SQL_TSI_DAY, {d '2026-03-08'}, {d '2026-03-10'}) = 2;
                CONVERT('7', SQL_INTEGER) = 7; IFNULL(NULL, 1) = 1""");
        List<String> wrong = new ArrayList<>();
        calls.forEach((call, expected) -> {
            try {
                String actual = Sql.text(connection, "SELECT " + call.replaceFirst(".*\\)", "{fn $0}"));
                if (!actual.equals(expected)) {
                    wrong.add(call + " gave " + actual);
                }
            } catch (SQLException e) {
                wrong.add(call + ": " + e.getMessage());
            }
        });
        assertThat(wrong).isEmpty();
        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(calls.keySet().stream()
                        .map(call -> call.replaceFirst("\\(.*", ""))
                        .toList());
    }

    @Test
    void theCapabilitiesClaimedAreReal() throws SQLException {
        String two = " FROM (VALUES (1, 'a'), (NULL, 'b_')) t (n, s)";
        assertClaim(metadata.nullsAreSortedHigh(), "SELECT n" + two + " ORDER BY n DESC", "null\n1");
        assertClaim(metadata.nullPlusNonNullIsNull(), "SELECT s || CAST(NULL AS VARCHAR)" + two, "null\nnull");
        // SchemaCrawler asks only this to learn whether there are schemas.
        assertThat(metadata.supportsSchemasInTableDefinitions()).isTrue();
        assertClaim(metadata.supportsOrderByUnrelated(), "SELECT s" + two + " ORDER BY n + 1", "a\nb_");
        assertClaim(metadata.supportsGroupByUnrelated(), "SELECT COUNT(*)" + two + " GROUP BY s", "1\n1");
        assertClaim(metadata.supportsLikeEscapeClause(), "SELECT s" + two + " WHERE s LIKE '%!_' ESCAPE '!'", "b_");
        assertClaim(metadata.supportsSubqueriesInQuantifieds(), "SELECT s" + two + " WHERE n < ALL (SELECT 2)", "a");
        assertClaim(
                metadata.supportsCorrelatedSubqueries(),
                "SELECT (SELECT Name FROM Customers WHERE CustomerId = n)" + two + " ORDER BY s",
                "Bülent\nnull");
        assertClaim(
                metadata.supportsFullOuterJoins(),
                "SELECT COUNT(*)" + two + " FULL JOIN Customers ON CustomerId = n",
                "4");
        assertClaim(!metadata.supportsMixedCaseQuotedIdentifiers(), "SELECT \"S\" AS a$b" + two + " WHERE n = 1", "a");
    }

    private void assertClaim(boolean claim, String sql, String expected) throws SQLException {
        assertThat(claim).isTrue();
        assertThat(Sql.text(connection, sql)).isEqualTo(expected);
    }
}
