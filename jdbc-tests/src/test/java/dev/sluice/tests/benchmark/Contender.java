package dev.sluice.tests.benchmark;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The part of a contender's {@code main} that times it, and reports to {@link Race} on standard output. */
final class Contender {
    static final String RUN = "run ";
    static final String PEAK = "peak ";
    private static final Duration WARM_UP_ROUND = Duration.ofSeconds(3);
    private static final int MOST_WARM_UP_ROUNDS = 7;

    interface Work {
        /**
         * Does the job once.
         *
         * @param target the JDBC URL of a database to load, or empty text to only read
         * @return the checksum of what it read, or 0 after a load
         */
        long run(String source, String target) throws Exception;
    }

    private Contender() {}

    /** @param args the source to warm up on, the source to time, the target and the number of runs */
    static void run(String[] args, Work work) throws Exception {
        String target = args[2];
        warmUp(work, args[0], target);
        for (int run = 0; run < Integer.parseInt(args[3]); run++) {
            long cpu = cpuNanos();
            long start = System.nanoTime();
            long checksum = work.run(args[1], target);
            System.out.println(RUN + (System.nanoTime() - start) + " " + (cpuNanos() - cpu) + " " + checksum);
        }
        System.out.println(PEAK + peakKibibytes());
        System.exit(0);
    }

    /** Goes on until the compiler has been idle for nine tenths of a round, so that its time is not counted as the work's. */
    private static void warmUp(Work work, String source, String target) throws Exception {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int round = 0; round < MOST_WARM_UP_ROUNDS; round++) {
            long compiling = compiler.getTotalCompilationTime();
            long end = System.nanoTime() + WARM_UP_ROUND.toNanos();
            while (System.nanoTime() < end) {
                work.run(source, target);
            }
            if (compiler.getTotalCompilationTime() - compiling < WARM_UP_ROUND.toMillis() / 10) {
                return;
            }
        }
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** The most resident memory that this process has had, or 0 outside Linux. */
    private static String peakKibibytes() throws IOException {
        Path status = Path.of("/proc/self/status");
        return (Files.exists(status) ? Files.readAllLines(status) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("VmHWM:"))
                        .map(line -> line.replaceAll("\\D", ""))
                        .findFirst()
                        .orElse("0");
    }
}
