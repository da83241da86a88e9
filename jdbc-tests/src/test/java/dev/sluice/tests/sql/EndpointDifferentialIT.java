package dev.sluice.tests.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.pgdialect.Transcript;
import dev.sluice.tests.server.ServedSluice;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Through PostgreSQL's protocol, random queries and function calls get a real PostgreSQL's answers, in UTC and in a zone
 * that changes its clocks. {@code -Dsluice.queries}, {@code -Dsluice.samples} and {@code -Dsluice.seed} choose which.
 */
@Tag("outside")
class EndpointDifferentialIT {
    private static final String DATABASE = "endpoint";
    private static final String ZONE = "America/St_Johns";
    private static final int MAX_REPORTED = 15;

    /** The quotients inside functions, which keep Sluice's number of places. */
    private static final Pattern OTHER_ZEROS = Pattern.compile("julian|to_number\\(.*V");

    private static ODataTestService service;
    private static ServedSluice served;
    private static Connection postgres;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException, SQLException {
        PostgresServer server = PostgresServer.get();
        server.execute(
                "postgres",
                "CREATE DATABASE " + DATABASE + " TEMPLATE template0 LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8'");
        postgres = server.connect(DATABASE);
        for (EntitySet set : Samples.CATALOG.sets()) {
            Sql.update(
                    postgres,
                    set.columns().stream()
                            .map(column -> column.name() + " "
                                    + PgValueType.of(column.type()).sqlName())
                            .collect(joining(", ", "CREATE TABLE " + set.name() + " (", ")")));
            try (PreparedStatement insert = postgres.prepareStatement(
                    "INSERT INTO " + set.name() + " VALUES (?" + ", ?".repeat(Samples.FIELDS.size()) + ")")) {
                for (Object[] row : set.rows()) {
                    for (int i = 0; i < row.length; i++) {
                        insert.setObject(i + 1, forPgjdbc(row[i]));
                    }
                    insert.execute();
                }
            }
        }
        server.execute(DATABASE, "CREATE SCHEMA warehouse; CREATE TABLE warehouse.w AS TABLE b");
        service = ODataTestService.v4(Samples.CATALOG).pageSize(20);
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"), """
            sources:
              odata: {type: odata, url: '%s'}
              unpushed: {type: odata, url: '%1$s', pushdown: 'off'}
              pg: {type: jdbc, url: '%s', user: %s}
            warehouses: {warehouse: {type: duckdb}}
            """.formatted(service.url(), server.url(DATABASE), PostgresServer.USER));
        try (Connection loader = DriverManager.getConnection(ConnectionUrl.of(config))) {
            for (String load : List.of("w SELECT * FROM b", "a SELECT * FROM a", "b SELECT * FROM b")) {
                Sql.update(loader, "LOAD INTO " + load);
            }
        }
        served = new ServedSluice(ConnectionUrl.of(config), ServedSluice.READ_ONLY);
    }

    @AfterAll
    static void close() throws SQLException {
        served.close();
        service.close();
        postgres.close();
    }

    private static Object forPgjdbc(Object value) {
        return value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    }

    private static Connection inZone(String zone, String source) throws SQLException {
        Connection sluice = served.connect("currentSchema=" + source);
        Sql.update(sluice, "SET TimeZone = '" + zone + "'");
        Sql.update(postgres, "SET TimeZone = '" + zone + "'");
        return sluice;
    }

    @ParameterizedTest
    @CsvSource({"UTC, odata", ZONE + ", odata", ZONE + ", unpushed", ZONE + ", warehouse", ZONE + ", pg"})
    void generatedQueriesAgree(String zone, String source) throws SQLException {
        int count = Integer.getInteger("sluice.queries", 150);
        long first = Long.getLong("sluice.seed", 1) + Math.floorMod((zone + source).hashCode(), 1_000_000);
        List<String> differences = new ArrayList<>();
        int refused = 0;
        try (Connection sluice = inZone(zone, source)) {
            for (long seed = first; seed < first + count && differences.size() < MAX_REPORTED; seed++) {
                QueryGenerator.Query query = new QueryGenerator(seed).next();
                List<Object> parameters = query.parameters().stream()
                        .map(EndpointDifferentialIT::forPgjdbc)
                        .toList();
                Answer expected;
                try {
                    expected = Answer.of(postgres, withBytea(query.sql()), parameters);
                } catch (SQLException e) {
                    refused++;
                    continue;
                }
                String problem;
                try {
                    problem = query.difference(Answer.of(sluice, withBytea(query.limitedSql()), parameters), expected);
                } catch (SQLException e) {
                    problem = e.getMessage();
                }
                if (!problem.isEmpty()) {
                    differences.add("seed " + seed + ": " + query.limitedSql() + " " + parameters + "\n" + problem);
                }
                service.clear();
            }
        }
        assertThat(String.join("\n\n", differences)).isEmpty();
        assertThat(refused).isLessThan(count / 3);
    }

    private static String withBytea(String sql) {
        return sql.replaceAll("X'(\\p{XDigit}*)'", "'\\\\x$1'::bytea");
    }

    /** The loads gave the two tables' amounts different scales, of which DuckDB would take the smaller. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT amount FROM a EXCEPT ALL SELECT amount FROM b",
                "SELECT amount FROM a UNION SELECT amount FROM b",
                "SELECT max(coalesce(x.amount, y.amount)) FROM a x JOIN b y ON y.id = 1 WHERE x.amount < 8"
            })
    void decimalsOfTwoScalesAreNotRounded(String sql) throws SQLException {
        try (Connection sluice = inZone("UTC", "warehouse")) {
            assertThat(Answer.of(sluice, sql, List.of()).rows())
                    .containsExactlyInAnyOrderElementsOf(
                            Answer.of(postgres, sql, List.of()).rows())
                    .contains(List.of(new BigDecimal("7.000000000001")));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "num = ANY('{2,3}')",
                "num = ANY('{2,3}'::bigint[])",
                "num = ANY(ARRAY[2, 3]::bigint[])",
                "num <> ALL('{2,3}')",
                "seen = ANY('{2025-12-31 20:30,2020-01-01}')",
                "word ~ '^(ab)$'",
                "single = 0.25"
            })
    void aConditionIsSentInAnyOfItsSpellings(String condition) throws SQLException {
        try (Connection sluice = inZone(ZONE, "odata")) {
            service.clear();
            String sql = "SELECT id FROM a WHERE " + condition + " ORDER BY id";
            assertThat(Answer.of(sluice, sql, List.of())).isEqualTo(Answer.of(postgres, sql, List.of()));
            assertThat(service.dataRequests().get(0))
                    .containsPattern("filter=\\(?" + condition.substring(0, condition.indexOf(' ')));
        }
    }

    /** The range is a day wider than the condition's, since a zone's clocks may be set back. */
    @Test
    void aConditionOnALocalDayAndItsParametersAreStillSent() throws SQLException {
        try (Connection sluice = inZone(ZONE, "odata")) {
            service.clear();
            String sql = "SELECT id FROM a WHERE seen::date = ? AND num = ANY(?) AND word LIKE ? ORDER BY id LIMIT ?";
            List<Object> parameters = List.of(LocalDate.of(2025, 12, 31), new int[] {0, 1, 2, 3}, "a\\_%", 5);
            assertThat(Answer.of(sluice, sql, parameters)).isEqualTo(Answer.of(postgres, sql, parameters));
            assertThat(service.dataRequests().get(0))
                    .contains("seen ge 2025-12-30T03:30:00Z", "2026-01-02T03:30:00Z", "num eq 3", "'a_'");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"casts", "numbers", "text", "time", "formats", "arrays", "json", "aggregates", "tableau"})
    void functionsAgree(String family) throws SQLException {
        FunctionSamples drawn = new FunctionSamples();
        List<String> differences = new ArrayList<>();
        try (Connection sluice = inZone(ZONE, "odata")) {
            for (String line : FunctionSamples.lines(family)) {
                Stream.generate(() -> drawn.fill(line.replaceFirst("^~~ ", "")))
                        .limit(FunctionSamples.count(3))
                        .distinct()
                        .map(sample -> difference(sluice, "SELECT " + sample))
                        .filter(difference -> !difference.isEmpty())
                        .limit(2)
                        .forEach(differences::add);
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    /** The name, the type and the text must be the same, but for a floating-point number's last digits. */
    private static String difference(Connection sluice, String sql) {
        Transcript expected = Transcript.of(postgres, sql);
        Transcript actual = Transcript.of(sluice, sql);
        boolean same = expected.columns().equals(actual.columns())
                && expected.rows().size() == actual.rows().size()
                && !actual.state().startsWith("XX");
        for (int i = 0; same && i < expected.rows().size(); i++) {
            String wanted = expected.rows().get(i).get(0);
            String got = actual.rows().get(i).get(0);
            same = Objects.equals(wanted, got)
                    || ((expected.columns().get(0).matches(".* float[48]")
                                    || OTHER_ZEROS.matcher(sql).find())
                            && FunctionTest.isNear(got, wanted, sql.contains(" FROM (VALUES")));
        }
        return same ? "" : (sql + "\n  " + actual + "\n  should be " + expected).replace("\n    ", " ");
    }
}
