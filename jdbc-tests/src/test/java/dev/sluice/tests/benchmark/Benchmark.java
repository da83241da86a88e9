package dev.sluice.tests.benchmark;

import dev.sluice.tests.benchmark.OrdersService.Workload;
import dev.sluice.tests.benchmark.Race.Result;
import dev.sluice.tests.benchmark.Race.Target;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures Sluice against its peers, and prints two Markdown tables. The script {@code jdbc-tests/benchmark} runs it. */
@Command(name = "benchmark", description = "Measures Sluice against its peers. Exits with 1 if a required ratio fails.")
public final class Benchmark implements Callable<Integer> {
    private static final String ODATA = "type: odata";

    enum Work {
        READ,
        REST,
        DUCKDB,
        POSTGRES,
        NIGHT,
        LATENCY,
        GUIDS,
        OFFSETS,
        TABLES,
        COLUMNS,
        SERVE,
        SPILL,
        BETWEEN,
        START,
        HEAP
    }

    @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<Work> only = new ArrayList<>();

    @Option(names = "--rows", description = "The size of the table; ${DEFAULT-VALUE} by default.")
    private int rows = 1_000_000;

    @Option(names = "--runs", description = "The timed runs of each contender; ${DEFAULT-VALUE} by default.")
    private int runs = 3;

    @Option(names = "--no-peers", description = "Leaves out Teiid and Olingo, which take most of the time.")
    private boolean noPeers;

    @Option(names = "--jvm", description = "An option for the contenders' JVMs, such as one that starts a profiler.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--help", usageHelp = true)
    boolean help;

    private final List<String> ratios = new ArrayList<>();
    private boolean failed;
    private Race race;
    private Workload table;
    private Result sluiceReading;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        try (OrdersService service = new OrdersService()) {
            race = new Race(service, runs, jvmOptions);
            table = new Workload(rows, 5_000, 0);
            System.out.println("| Work | Contender | Time | Processor time | Peak memory |\n|---|---|--:|--:|--:|");
            for (Work work : only.isEmpty() ? List.of(Work.values()) : only) {
                switch (work) {
                    case READ -> read();
                    case REST -> rest();
                    case DUCKDB -> duckDb();
                    case POSTGRES -> postgres();
                    case NIGHT -> night();
                    case LATENCY -> latency();
                    case GUIDS -> sideBySide("guids", ODATA, true, "following the links");
                    case OFFSETS ->
                        sideBySide("offsets", "type: rest, profile: offsets.yaml", false, "one page at a time");
                    case TABLES -> tables();
                    case COLUMNS -> columns();
                    case SERVE -> serve();
                    case SPILL -> spill();
                    case BETWEEN -> between();
                    case START -> start();
                    case HEAP -> heap();
                }
            }
        }
        System.out.println(
                "\n| Work | Sluice's speed, as a multiple of | Ratio | Goal | Holds |\n|---|---|--:|---|---|");
        ratios.forEach(System.out::println);
        return failed ? 1 : 0;
    }

    private void read() throws Exception {
        Result sluice = sluiceReading();
        double floor = show("read", "Jackson loop", race.peer("Jackson", table, Target.NONE));
        if (!noPeers) {
            List<Result> peers = peers("read", table, Target.NONE, "");
            must("read", "the faster of Teiid and Olingo", least(peers, Result::seconds) / sluice.seconds(), 8);
            goals("read", "the same, by processor time", least(peers, Result::cpuSeconds) / sluice.cpuSeconds(), 7, 9);
        }
        goals("read", "the Jackson loop", floor / sluice.seconds(), 0.9, 1.2);
    }

    private Result sluiceReading() throws Exception {
        if (sluiceReading == null) {
            sluiceReading = race.sluice(ODATA, table, Target.NONE);
            show("read", "Sluice", sluiceReading);
        }
        return sluiceReading;
    }

    private void rest() throws Exception {
        double odata = sluiceReading().seconds();
        double rest = show("rest", "Sluice", race.sluice("type: rest, profile: profile.yaml", table, Target.NONE));
        must("rest", "its own on OData", odata / rest, 1 / 1.5);
    }

    private void duckDb() throws Exception {
        double sluice = show("duckdb", "Sluice", race.sluice(ODATA, table, Target.DUCKDB));
        String own = "`read_json` over local files";
        goals("duckdb", own, show("duckdb", own, race.files(table, Target.DUCKDB)) / sluice, 0.85, 1);
        if (!noPeers) {
            String peer = "Olingo with the appender";
            goals("duckdb", peer, show("duckdb", peer, race.peer("Olingo", table, Target.DUCKDB)) / sluice, 5.3, 6.3);
        }
    }

    private void postgres() throws Exception {
        double sluice = show("postgres", "Sluice", race.sluice(ODATA, table, Target.POSTGRES));
        String own = "COPY from a ready file";
        goals("postgres", own, show("postgres", own, race.files(table, Target.POSTGRES)) / sluice, 0.7, 0.85);
        if (!noPeers) {
            String peer = "Olingo with batched INSERT";
            must("postgres", peer, show("postgres", peer, race.peer("Olingo", table, Target.POSTGRES)) / sluice, 4);
        }
    }

    private void night() throws Exception {
        Workload slow = new Workload(rows, 1_000, 100);
        for (Target target : List.of(Target.DUCKDB, Target.POSTGRES)) {
            String warehouse = " into " + target.name().toLowerCase(Locale.ROOT);
            String delayed = warehouse + ", at 100 ms a page";
            double full = show("night", "a full load" + delayed, race.once().sluice(ODATA, slow, target));
            double night = show("night", "1% of the rows" + delayed, race.nights(ODATA, slow, target));
            must("night", "its own full load" + delayed, full / night, 10);
            String instant = warehouse + ", with no delay";
            full = show("night", "a full load" + instant, race.sluice(ODATA, table, target));
            night = show("night", "1% of the rows" + instant, race.nights(ODATA, table, target));
            aim("night", "its own full load" + instant, full / night, 10);
        }
    }

    private void latency() throws Exception {
        Workload slow = new Workload(rows / 10, 1_000, 100);
        double sluice = show("latency", "Sluice", race.sluice(ODATA, slow, Target.DUCKDB));
        double doubled = show(
                "latency", "Sluice, `parallelism=8`", race.sluice(ODATA + ", parallelism: 8", slow, Target.DUCKDB));
        if (!noPeers) {
            double peer = least(peers("latency", slow, Target.DUCKDB, " with the appender"), Result::seconds);
            must("latency", "the faster of Teiid and Olingo", peer / sluice, 3);
        }
        aim("latency", "its own with half the `parallelism`", sluice / doubled, 1.5);
    }

    private void sideBySide(String work, String source, boolean guids, String inTurn) throws Exception {
        Workload slow = new Workload(rows / 10, 1_000, 100, guids);
        double one = show(work, "Sluice, `parallelism=1`", race.sluice(source + ", parallelism: 1", slow, Target.NONE));
        double sluice = show(work, "Sluice", race.sluice(source, slow, Target.NONE));
        goals(work, "its own, " + inTurn, one / sluice, 3, 3.7);
    }

    private void tables() throws Exception {
        double inTurn = show("tables", "Sluice, `parallelism=1`", WholeSourceRace.time(";parallelism=1"));
        double sluice = show("tables", "Sluice", WholeSourceRace.time(""));
        must("tables", "its own, one table after another", inTurn / sluice, 3);
    }

    private void columns() throws Exception {
        ColumnListingRace listing = new ColumnListingRace(rows / 500, runs);
        double sluice = show("columns", "Sluice", listing.sluice());
        must(
                "columns",
                "PostgreSQL's driver",
                show("columns", "PostgreSQL's driver", listing.ownDriver()) / sluice,
                0.3);
    }

    private void serve() throws Exception {
        double embedded = sluiceReading().seconds();
        double served = show("serve", "pgjdbc, with the server in 128 MB", race.served(ODATA, table));
        show("serve", "pgjdbc, from a table in PostgreSQL", race.servedByPostgres(ODATA, table));
        must("serve", "its own embedded driver", embedded / served, 0.5);
    }

    private void spill() throws Exception {
        for (OperatorQuery query : EnumSet.range(OperatorQuery.SORT, OperatorQuery.WINDOW)) {
            String name = query.name().toLowerCase(Locale.ROOT);
            double large = show("spill", "a " + name + " in 4 GB", race.query(query, 2 * rows, "-Xmx4g"));
            double small = show("spill", "the same in 128 MB", race.query(query, 2 * rows, "-Xmx128m"));
            must("spill", "its own " + name + " in a large heap", large / small, 0.25);
            aim("spill", "its own " + name + " in a large heap", large / small, 0.5);
        }
    }

    private void between() throws Exception {
        double equal = show("between", "a join by `=`", race.query(OperatorQuery.EQUAL, rows / 50));
        double between = show("between", "a join by BETWEEN", race.query(OperatorQuery.BETWEEN, rows / 50));
        must("between", "its own join by `=`", equal / between, 0.3);
    }

    private void start() throws Exception {
        double sluice = show("start", "`./sluice`", race.firstRowOfSluice(table));
        if (!noPeers) {
            double teiid = show("start", "Teiid", race.firstRowOfTeiid(table));
            must("start", "Teiid", teiid / sluice, 1);
            aim("start", "Teiid", teiid / sluice, 2);
        }
    }

    private void heap() throws Exception {
        Workload tenfold = new Workload(10 * rows, table.pageSize(), 0);
        double small = show("heap", "Sluice in 128 MB", race.sluice(ODATA, table, Target.NONE, "-Xmx128m"));
        double large =
                show("heap", "the same, ten times the rows", race.sluice(ODATA, tenfold, Target.NONE, "-Xmx128m"));
        must("heap", "its own on a tenth of the rows", 10 * small / large, 10 / 11.0);
    }

    private List<Result> peers(String work, Workload workload, Target target, String suffix) throws Exception {
        List<Result> results = new ArrayList<>();
        for (String peer : List.of("Olingo", "Teiid")) {
            Result result = race.peer(peer, workload, target);
            show(work, peer + suffix, result);
            results.add(result);
        }
        return results;
    }

    private static double least(List<Result> results, ToDoubleFunction<Result> figure) {
        return results.stream().mapToDouble(figure).min().orElseThrow();
    }

    /** Prints a result, and returns its seconds. */
    private static double show(String work, String contender, Result result) {
        String peak = result.peakMebibytes() == 0 ? "" : result.peakMebibytes() + " MiB";
        String cpu = result.cpuSeconds() == 0 ? "" : String.format(Locale.ROOT, "%.2f s", result.cpuSeconds());
        System.out.printf(
                Locale.ROOT, "| %s | %s | %.2f s | %s | %s |%n", work, contender, result.seconds(), cpu, peak);
        return result.seconds();
    }

    private void goals(String work, String other, double ratio, double must, double aim) {
        must(work, other, ratio, must);
        aim(work, other, ratio, aim);
    }

    private void must(String work, String other, double ratio, double goal) {
        failed |= ratio < goal;
        judge(work, other, ratio, "must", goal);
    }

    private void aim(String work, String other, double ratio, double goal) {
        judge(work, other, ratio, "aim", goal);
    }

    private void judge(String work, String other, double ratio, String kind, double goal) {
        ratios.add(String.format(
                Locale.ROOT,
                "| %s | %s | %.2f | %s: %.2f | %s |",
                work,
                other,
                ratio,
                kind,
                goal,
                ratio >= goal ? "yes" : "**no**"));
    }
}
