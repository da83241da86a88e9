package dev.sluice.cli;

import dev.sluice.cli.output.OutputFormat;
import dev.sluice.spi.Execution;
import dev.sluice.spi.LoadReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Adds up what a statement's loads have changed. For a whole source, it also gives each table a line as it ends. */
final class LoadSummary implements Execution.Listener {
    private final Consumer<String> say;
    private final List<LoadReport> reports = new ArrayList<>();
    private boolean wholeSource;

    LoadSummary(Consumer<String> say) {
        this.say = say;
    }

    synchronized void start(boolean wholeSource) {
        this.wholeSource = wholeSource;
        reports.clear();
    }

    @Override
    public synchronized void loaded(LoadReport report) {
        reports.add(report);
        if (wholeSource) {
            say.accept("  Loaded " + OutputFormat.count(report.rows()) + " into " + report.target() + ": "
                    + changes(List.of(report)) + ".");
        }
    }

    /** Such as "1 inserted, 3 updated, 0 deleted". */
    synchronized String changes() {
        return changes(reports);
    }

    private static String changes(List<LoadReport> loads) {
        return String.format(
                Locale.ROOT,
                "%,d inserted, %,d updated, %,d deleted",
                loads.stream().mapToLong(LoadReport::inserted).sum(),
                loads.stream().mapToLong(LoadReport::updated).sum(),
                loads.stream().mapToLong(LoadReport::deleted).sum());
    }
}
