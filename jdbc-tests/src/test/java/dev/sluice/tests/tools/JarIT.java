package dev.sluice.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.tests.Cli;
import dev.sluice.tests.load.PostgresServer;
import dev.sluice.tests.load.RedshiftStandIn;
import dev.sluice.tests.load.bigquery.BigQueryFake;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is in the jars, and that all of it still works once relocated. */
class JarIT {
    @AutoClose
    private final ODataTestService service = Office.start();

    @TempDir
    Path folder;

    static Stream<Path> jars() {
        return Stream.of(Jar.FULL, Jar.QUERY_ONLY);
    }

    @ParameterizedTest
    @MethodSource("jars")
    void nothingInAJarCanClashWithAHostAndTheLicencesAreThere(Path jar) throws Exception {
        List<String> files;
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            files = zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> !name.endsWith("/"))
                    .toList();
        }
        assertThat(files.stream()
                        .filter(name -> name.endsWith(".class"))
                        .map(name -> name.replaceFirst("^META-INF/versions/\\d+/", ""))
                        .filter(name -> !name.matches(
                                "(dev/sluice|org/(duckdb|postgresql|jline/nativ)|com/amazon/redshift)/.*"))
                        .limit(10))
                .as("classes that the root pom.xml does not relocate")
                .isEmpty();
        assertThat(files)
                .filteredOn(name -> name.startsWith("META-INF/services/"))
                .allMatch(name -> name.matches(".*/(dev\\.sluice\\..*|java\\.sql\\.Driver)"));
        assertThat(files.stream().filter(name -> name.contains("LICENSE") || name.startsWith("META-INF/licenses/")))
                .contains("META-INF/LICENSE", "META-INF/licenses/THIRD-PARTY.txt", "META-INF/licenses/OTHERS.txt")
                .anyMatch(name -> name.matches(".*/calcite-core-.*/NOTICE"))
                .anyMatch(name -> name.matches(".*/postgresql-.*/LICENSE"));
    }

    @Test
    void everyKindOfWarehouseIsLoadedFromAChildClassLoader() throws Exception {
        loadEveryWarehouse(Jar.THIS_JDK);
    }

    @Test
    void theJarRunsOnAnotherJdk() throws Exception {
        String jdk = System.getProperty("sluice.otherJdk", System.getenv().getOrDefault("SLUICE_OTHER_JDK", ""));
        assumeFalse(jdk.isEmpty(), "Name a second JDK with -Dsluice.otherJdk or SLUICE_OTHER_JDK.");
        runDemo(Path.of(jdk));
        loadEveryWarehouse(Path.of(jdk));
    }

    @Test
    void theDemoRuns() throws Exception {
        runDemo(Jar.THIS_JDK);
    }

    @Test
    void aSwaggerDocumentIsImported() throws Exception {
        Files.writeString(folder.resolve("swagger.yaml"), """
                swagger: '2.0'
                paths: {/t: {get: {responses: {200: {schema: {properties: {id: {type: integer}}}}}}}}""");
        Processes.succeed(folder, Jar.java(Jar.THIS_JDK, "-jar", Jar.FULL, "profile", "import", "swagger.yaml"));
        assertThat(folder.resolve("profile.yaml")).content().contains("id: {path: /id, type: BIGINT}");
    }

    private void runDemo(Path jdk) throws Exception {
        Cli demo = Processes.succeed(folder, Jar.java(jdk, "-jar", Jar.FULL, "demo"));
        assertThat(demo.out()).contains("LOAD INTO", "Loaded ", "Now try a service of your own");
        assertThat(demo.err()).isEmpty();
    }

    private void loadEveryWarehouse(Path jdk) throws Exception {
        PostgresServer postgres = PostgresServer.get();
        RedshiftStandIn redshift = RedshiftStandIn.get();
        BigQueryFake bigQuery = BigQueryFake.get();
        Map<String, Object> warehouses = Map.of(
                "duck", Map.of("type", "duckdb"),
                "pg", postgres.settings(postgres.createDatabase()),
                "rs", redshift.settings(redshift.createDatabase()),
                "bq", bigQuery.settings(bigQuery.createDataset()));
        List<String> statements = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (String name : warehouses.keySet()) {
            statements.add("LOAD INTO " + name + ".sales SELECT o.Id, c.Name, o.Total, o.Placed"
                    + " FROM Orders o JOIN Customers c USING (CustomerId) WHERE o.Id < 50");
            statements.add("SELECT CONCAT(Name, '|', Total, '|', Placed) FROM " + name + ".sales WHERE Id = 2");
            expected.addAll(List.of("50", "千代|2.25|2026-01-01 00:00:02.000123+00"));
        }
        assertThat(host(jdk, Jar.FULL, "warehouses: " + new ObjectMapper().writeValueAsString(warehouses), statements))
                .isEqualTo(expected);
    }

    @Test
    void theQueryOnlyJarIsSmallAndSaysWhichJarLoads() throws Exception {
        assertThat(Files.size(Jar.QUERY_ONLY)).isLessThanOrEqualTo(40_000_000);
        String configuration = """
                  pg: {type: jdbc, url: '%s', user: postgres}
                  file: {type: jdbc, url: 'jdbc:duckdb:other.duckdb'}
                warehouses:
                  duck: {type: duckdb}
                  bq: {type: bigquery, project: p, dataset: d, endpoint: 'http://127.0.0.1:1'}
                  rs: {type: redshift, url: 'jdbc:redshift://127.0.0.1:1/d', staging: 's3://bucket/p'}
                """.formatted(PostgresServer.get().url("postgres"));
        Files.createFile(folder.resolve("other.duckdb"));
        List<String> answers = host(
                Jar.THIS_JDK,
                Jar.QUERY_ONLY,
                configuration,
                List.of(
                        "SELECT SUM(Total) FROM Customers_Orders WHERE Customers_CustomerId = 1 AND Id < 5",
                        "SELECT JSON_VALUE('{\"a\": [7]}', '$.a[0]')",
                        "SELECT * FROM TABLE(native_query('pg', 'select 6 * 7'))",
                        "LOAD INTO copy SELECT * FROM Orders",
                        "LOAD INTO bq.copy SELECT * FROM Orders",
                        "SELECT * FROM rs.copy",
                        "SELECT * FROM file.copy"));
        assertThat(answers).hasSize(7).startsWith("5.50", "7", "42");
        assertThat(answers.subList(3, 7))
                .allSatisfy(answer -> assertThat(answer).startsWith("0A000").endsWith("Use sluice.jar for that."));
    }

    /** The lines that {@link Host} prints, which must be all that anything prints. */
    private List<String> host(Path jdk, Path jar, String configuration, List<String> statements) throws Exception {
        ProcessBuilder host = Jar.java(
                jdk,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                Path.of("target/test-classes").toAbsolutePath(),
                Host.class.getName(),
                jar,
                "jdbc:sluice:config=" + Office.configure(folder, service, configuration));
        host.command().addAll(statements);
        Cli outcome = Processes.succeed(folder, host);
        assertThat(outcome.err()).isEmpty();
        return outcome.out().lines().toList();
    }
}
