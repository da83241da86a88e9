package dev.sluice.tests.benchmark;

import dev.sluice.tests.benchmark.OrdersService.Workload;
import dev.sluice.tests.benchmark.Race.Result;
import dev.sluice.tests.benchmark.Race.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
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
        TABLES,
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
    private double readSeconds;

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
                    case DUCKDB -> load(Target.DUCKDB, "the appender", 5, "`read_json` over local files", 1);
                    case POSTGRES -> load(Target.POSTGRES, "batched INSERT", 4, "COPY from a ready file", 0.8);
                    case NIGHT -> night();
                    case LATENCY -> latency();
                    case TABLES -> tables();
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
        double sluice = readSeconds();
        double floor = show("read", "Jackson loop", race.peer("Jackson", table, Target.NONE));
        if (!noPeers) {
            must("read", "the faster of Teiid and Olingo", fastestPeer("read", table, Target.NONE, "") / sluice, 8);
        }
        aim("read", "the Jackson loop", floor / sluice, 0.9);
    }

    private double readSeconds() throws Exception {
        if (readSeconds == 0) {
            readSeconds = show("read", "Sluice", race.sluice(ODATA, table, Target.NONE));
        }
        return readSeconds;
    }

    private void rest() throws Exception {
        double odata = readSeconds();
        double rest = show("rest", "Sluice", race.sluice("type: rest, profile: profile.yaml", table, Target.NONE));
        must("rest", "its own on OData", odata / rest, 1 / 1.5);
    }

    private void load(Target target, String means, double must, String ownLoader, double aim) throws Exception {
        String work = target.name().toLowerCase(Locale.ROOT);
        double sluice = show(work, "Sluice", race.sluice(ODATA, table, target));
        double own = show(work, ownLoader, race.files(table, target));
        if (!noPeers) {
            String peer = "Olingo with " + means;
            must(work, peer, show(work, peer, race.peer("Olingo", table, target)) / sluice, must);
        }
        aim(work, ownLoader, own / sluice, aim);
    }

    private void night() throws Exception {
        for (Target target : List.of(Target.DUCKDB, Target.POSTGRES)) {
            String warehouse = " into " + target.name().toLowerCase(Locale.ROOT);
            double full = show("night", "a full load" + warehouse, race.sluice(ODATA, table, target));
            double night = show("night", "1% of the rows" + warehouse, race.nights(ODATA, table, target));
            must("night", "its own full load" + warehouse, full / night, 10);
        }
    }

    private void latency() throws Exception {
        Workload slow = new Workload(rows / 10, 1_000, 100);
        double sluice = show("latency", "Sluice", race.sluice(ODATA, slow, Target.DUCKDB));
        double doubled = show(
                "latency", "Sluice, `parallelism=8`", race.sluice(ODATA + ", parallelism: 8", slow, Target.DUCKDB));
        if (!noPeers) {
            double peer = fastestPeer("latency", slow, Target.DUCKDB, " with the appender");
            must("latency", "the faster of Teiid and Olingo", peer / sluice, 3);
        }
        aim("latency", "its own with half the `parallelism`", sluice / doubled, 1.5);
    }

    private void tables() throws Exception {
        double inTurn = show("tables", "Sluice, `parallelism=1`", WholeSourceRace.time(";parallelism=1"));
        double sluice = show("tables", "Sluice", WholeSourceRace.time(""));
        must("tables", "its own, one table after another", inTurn / sluice, 3);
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

    private double fastestPeer(String work, Workload workload, Target target, String suffix) throws Exception {
        return Math.min(
                show(work, "Olingo" + suffix, race.peer("Olingo", workload, target)),
                show(work, "Teiid" + suffix, race.peer("Teiid", workload, target)));
    }

    /** Prints a result, and returns its seconds. */
    private static double show(String work, String contender, Result result) {
        String peak = result.peakMebibytes() == 0 ? "" : result.peakMebibytes() + " MiB";
        String cpu = result.cpuSeconds() == 0 ? "" : String.format(Locale.ROOT, "%.2f s", result.cpuSeconds());
        System.out.printf(
                Locale.ROOT, "| %s | %s | %.2f s | %s | %s |%n", work, contender, result.seconds(), cpu, peak);
        return result.seconds();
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
