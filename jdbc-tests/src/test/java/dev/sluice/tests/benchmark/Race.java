package dev.sluice.tests.benchmark;

import com.fasterxml.jackson.core.JsonFactory;
import dev.sluice.tests.benchmark.OrdersService.Workload;
import dev.sluice.tests.load.PostgresServer;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;

/** Runs contenders, each in a JVM of its own, and fails unless each reads or loads exactly the service's values. */
final class Race {
    /** The processor time and the memory are those of the contender's process, or 0 if they are not known. */
    record Result(double seconds, double cpuSeconds, long peakMebibytes) {}

    enum Target {
        NONE,
        DUCKDB,
        POSTGRES
    }

    private static final Path BUILT = Path.of("jdbc-tests/target/benchmark").toAbsolutePath();
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String JAR = "driver/cli/target/sluice.jar";
    private static final int WARM_UP_ROWS = 200_000;

    private final OrdersService service;
    private final int runs;
    private final List<String> jvmOptions;
    private final Path scratch;

    Race(OrdersService service, int runs, List<String> jvmOptions) throws IOException {
        this.service = service;
        this.runs = runs;
        this.jvmOptions = jvmOptions;
        this.scratch = Files.createTempDirectory(BUILT, "run");
    }

    /** A race with one timed run, for work that is long and mostly waiting. */
    Race once() throws IOException {
        return new Race(service, 1, jvmOptions);
    }

    /** Runs a peer: {@code Jackson}, {@code Olingo} or {@code Teiid}. */
    Result peer(String name, Workload workload, Target target) throws Exception {
        return time(
                java(name),
                service.url(warmUp(workload)),
                service.url(workload),
                create(target),
                service.checksum(workload));
    }

    Result files(Workload workload, Target target) throws Exception {
        Path folder = scratch.resolve("files");
        if (!Files.exists(folder)) {
            service.writeFiles(workload, folder);
        }
        return time(java("Files"), folder.toString(), folder.toString(), create(target), service.checksum(workload));
    }

    /** @param source the settings of the source but for its URL, as in a YAML mapping */
    Result sluice(String source, Workload workload, Target target, String... options) throws Exception {
        String database = create(target);
        return time(
                java("Sluice", options),
                configure(source, warmUp(workload), database),
                configure(source, workload, database),
                database,
                service.checksum(workload));
    }

    /** PostgreSQL's driver, reading through {@code sluice serve}. The processor time and the memory are the client's. */
    Result served(String source, Workload workload) throws Exception {
        String yaml = "sources: {shop: {%1$s, url: '%2$s'}, warm: {%1$s, url: '%3$s'}}"
                .formatted(source, service.url(workload), service.url(warmUp(workload)));
        String password = UUID.randomUUID().toString();
        List<String> command = new ArrayList<>(List.of(JAVA, "-Xmx128m"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", JAR, "serve", "--port=0", "--pg-port=0"));
        command.add("--config=" + Files.writeString(scratch.resolve("served.yaml"), yaml));
        command.add("--password-file=" + Files.writeString(scratch.resolve("password.txt"), password));
        Process server = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            String url = server.inputReader()
                            .lines()
                            .filter(line -> line.contains("postgresql://"))
                            .findFirst()
                            .orElseThrow(() -> new IllegalStateException("The server did not start."))
                            .replaceFirst(".*@", "jdbc:postgresql://")
                    + "?user=sluice&password=" + password + "&currentSchema=";
            return time(java("Served"), url + "warm", url + "shop", "", service.checksum(workload));
        } finally {
            server.destroy();
        }
    }

    /** The same client, reading the same rows from a table in PostgreSQL itself. */
    Result servedByPostgres(String source, Workload workload) throws Exception {
        String database = create(Target.POSTGRES);
        try (Connection sluice = DriverManager.getConnection(configure(source, workload, database));
                Statement statement = sluice.createStatement()) {
            statement.execute("LOAD INTO orders SELECT * FROM Orders");
        }
        return time(java("Served"), database, database, "", service.checksum(workload));
    }

    /** Sluice's loads of one night's changes each. */
    Result nights(String source, Workload workload, Target target) throws Exception {
        String database = create(target);
        return time(
                java("Night"),
                configure(source, warmUp(workload), database),
                configure(source, workload, database),
                database,
                service.checksumAfter(runs, workload));
    }

    /** One of Sluice's own operators, whose rows must be DuckDB's. */
    Result query(OperatorQuery query, int rows, String... options) throws Exception {
        return time(
                java("Query", options),
                query.sql(Math.min(rows, 2 * WARM_UP_ROWS)),
                query.sql(rows),
                "",
                QueryContender.checksum(Targets.DUCKDB, query.sql(rows)));
    }

    private String configure(String source, Workload workload, String database) throws IOException {
        writeProfile("profile.yaml", "scheme: fullPath, next: /@odata.nextLink", workload);
        writeProfile("offsets.yaml", "scheme: offset, param: $skip", workload);
        String warehouse = database.startsWith(Targets.DUCKDB)
                ? "{type: duckdb, path: '" + database.substring(Targets.DUCKDB.length()) + "'}"
                : "{type: postgres, user: postgres, url: '" + database.replaceFirst("\\?.*", "") + "'}";
        String yaml = "version: 1\nsources: {shop: {" + source + ", url: '" + service.url(workload) + "'}}\n"
                + (database.isEmpty() ? "" : "warehouses: {wh: " + warehouse + "}\n");
        return "jdbc:sluice:config=" + Files.writeString(Files.createTempFile(scratch, "sluice", ".yaml"), yaml);
    }

    private void writeProfile(String name, String paging, Workload workload) throws IOException {
        Files.writeString(scratch.resolve(name), """
                version: 1
                baseUrl: %s
                endpoints:
                  Orders:
                    path: /Orders
                    rows: /value
                    paging: {%s}
                    columns: {%s}
                """.formatted(
                        service.url(workload),
                        paging,
                        Orders.list(", ", column -> column.name() + ": '" + column.kind().sql + "'")));
    }

    private static Workload warmUp(Workload workload) {
        return new Workload(Math.min(workload.rows(), WARM_UP_ROWS), workload.pageSize(), 0, workload.guids());
    }

    /** The JDBC URL of a new database. */
    private String create(Target target) throws IOException {
        return switch (target) {
            case NONE -> "";
            case DUCKDB ->
                Targets.DUCKDB + Files.createTempDirectory(scratch, "duckdb").resolve("warehouse.duckdb");
            case POSTGRES ->
                PostgresServer.get().url(PostgresServer.get().createDatabase()) + "?user=" + PostgresServer.USER;
        };
    }

    private Result time(List<String> java, String warmUp, String source, String database, long expected)
            throws Exception {
        Process process = start(Stream.concat(java.stream(), Stream.of(warmUp, source, database, String.valueOf(runs)))
                .toList());
        List<String> lines = process.inputReader().lines().toList();
        check(process.waitFor() == 0, "A contender failed");
        List<Long> nanos = new ArrayList<>();
        List<Long> cpuNanos = new ArrayList<>();
        long peak = 0;
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            if (line.startsWith(Contender.RUN)) {
                nanos.add(Long.parseLong(words[1]));
                cpuNanos.add(Long.parseLong(words[2]));
                check(!database.isEmpty() || Long.parseLong(words[3]) == expected, "A contender read other values");
            } else if (line.startsWith(Contender.PEAK)) {
                peak = Long.parseLong(words[1]) / 1024;
            }
        }
        check(database.isEmpty() || checksum(database) == expected, "A contender loaded other values");
        return new Result(medianSeconds(nanos), medianSeconds(cpuNanos), peak);
    }

    private static long checksum(String database) throws Exception {
        try (Connection connection = DriverManager.getConnection(database)) {
            return Targets.fill("", rows -> Orders.read(connection, "orders", rows));
        }
    }

    Result firstRowOfSluice(Workload workload) throws Exception {
        String url = "jdbc:sluice:odata:url=" + service.url(workload);
        return firstRow(List.of("./sluice", "sql", "-u", url, "--format", "csv", Orders.FIRST_ROW));
    }

    Result firstRowOfTeiid(Workload workload) throws Exception {
        return firstRow(Stream.concat(java("Teiid").stream(), Stream.of(service.url(workload)))
                .toList());
    }

    /** The first start is not counted. It fills the file cache, and the launcher makes its class archive in it. */
    private Result firstRow(List<String> command) throws Exception {
        List<Long> nanos = new ArrayList<>();
        for (int run = 0; run < 2 * runs; run++) {
            long start = System.nanoTime();
            Process process = start(command);
            try (BufferedReader out = process.inputReader()) {
                check(out.lines().anyMatch(line -> line.startsWith(String.valueOf(Orders.FIRST_KEY))), "No row came");
                nanos.add(System.nanoTime() - start);
                check(process.waitFor() == 0, "A contender failed");
            }
        }
        return new Result(medianSeconds(nanos.subList(1, nanos.size())), 0, 0);
    }

    private List<String> java(String contender, String... options) throws Exception {
        List<String> classPath =
                new ArrayList<>(List.of(BUILT.resolve("classes").toString()));
        classPath.add(
                switch (contender) {
                    case "Sluice", "Night", "Query" -> JAR;
                    case "Olingo" -> Files.readString(BUILT.resolve("olingo.txt"));
                    case "Teiid" -> Files.readString(BUILT.resolve("teiid.txt"));
                    default -> jarOf(JsonFactory.class);
                });
        if (!List.of("Sluice", "Night", "Query").contains(contender)) {
            classPath.addAll(List.of(jarOf(DuckDBDriver.class), jarOf(org.postgresql.Driver.class)));
        }
        List<String> command = new ArrayList<>(List.of(JAVA, "-Duser.timezone=UTC"));
        command.addAll(jvmOptions);
        command.addAll(List.of(options));
        command.addAll(List.of(
                "-cp",
                String.join(File.pathSeparator, classPath),
                Race.class.getPackageName() + "." + contender + "Contender"));
        return command;
    }

    private static String jarOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }

    private Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .redirectError(scratch.resolve("errors.txt").toFile())
                .start();
    }

    private void check(boolean condition, String failure) throws IOException {
        if (!condition) {
            throw new IllegalStateException(failure + ".\n" + Files.readString(scratch.resolve("errors.txt")));
        }
    }

    static double medianSeconds(List<Long> nanos) {
        List<Long> sorted = nanos.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2e9;
    }
}
