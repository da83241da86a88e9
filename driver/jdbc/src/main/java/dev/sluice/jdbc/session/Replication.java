package dev.sluice.jdbc.session;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.loader.LoadRequest;
import dev.sluice.loader.Loader;
import dev.sluice.planner.Planner;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Names;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine.Permit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code LOAD INTO schema.* FROM source}: a load for each table, side by side, each all or nothing by itself. */
final class Replication implements Change {
    /** Each running load holds a connection to the warehouse and some megabytes of rows. */
    private static final int MOST_AT_ONCE = 16;

    /** What has become of a table. */
    private sealed interface Fate {}

    private record Taken(long rows, String plan) implements Fate {}

    private record LeftOut(String reason) implements Fate {}

    private record Failed(String table, SluiceException error) implements Fate {}

    private final Runner statement;
    private final Command.Replicate whole;
    private final List<@Nullable Object> values;
    private final Destination destination;
    private final Loader loader;
    private final SourceTables tables;
    private final int parallelism;
    private final List<String> chosen;
    private final Map<String, List<String>> byTarget;

    Replication(Runner statement, Command.Replicate whole, List<@Nullable Object> values) {
        this.statement = statement;
        this.whole = whole;
        this.values = values;
        this.destination = Destination.ofAll(whole.target(), statement.session());
        this.loader = statement.session().loader(destination.warehouse());
        Mount mount = statement.planner(whole, Permit.DESCRIBE).catalog().mountOf(whole.source());
        if (mount.schema() instanceof Source source) {
            statement.refresh(mount.name(), source);
            this.parallelism = Math.min(source.parallelism(), MOST_AT_ONCE);
        } else {
            this.parallelism = 1;
        }
        this.tables = new SourceTables(whole, statement.planner(whole, Permit.DESCRIBE), values);
        this.chosen = tables.all().stream()
                .filter(table -> tables.leftOut(table).isEmpty())
                .map(TableInfo::name)
                .toList();
        this.byTarget = chosen.stream().collect(groupingBy(this::target));
    }

    @Override
    public long run(Execution execution) {
        if (!chosen.isEmpty()) {
            destination.schema().ifPresent(schema -> loader.createSchema(schema, execution));
        }
        List<Fate> fates = SideBySide.map(
                chosen,
                parallelism,
                execution,
                (table, own) -> take(
                        table, new Runner(statement.session(), own), (load, runner) -> load.run(runner.execution())));
        check(fates, "failed", "loaded");
        return fates.stream()
                .mapToLong(fate -> fate instanceof Taken taken ? taken.rows() : 0)
                .sum();
    }

    @Override
    public List<String> explain() {
        return lines(plan(load -> {}));
    }

    /** As {@link #explain}, for a dry run, which hears of each load and fails if one would. */
    List<String> rehearse(Consumer<LoadStatement> planned) {
        List<Fate> fates = plan(planned);
        check(fates, "would fail", "would load");
        return lines(fates);
    }

    private List<Fate> plan(Consumer<LoadStatement> planned) {
        List<Fate> fates = new ArrayList<>();
        for (TableInfo table : tables.all()) {
            fates.add(tables.leftOut(table)
                    .<Fate>map(LeftOut::new)
                    .orElseGet(() -> take(table.name(), statement, (load, runner) -> {
                        planned.accept(load);
                        return 0L;
                    })));
            statement.execution().checkRunning();
        }
        return fates;
    }

    private List<String> lines(List<Fate> fates) {
        List<String> lines = new ArrayList<>();
        lines.add("Load " + fates.stream().filter(Taken.class::isInstance).count() + " of the " + fates.size()
                + " tables and views of " + String.join(".", whole.source()) + " into " + destination);
        for (int i = 0; i < fates.size(); i++) {
            Fate fate = fates.get(i);
            lines.add("  " + tables.all().get(i).name() + ": "
                    + (fate instanceof Taken taken
                            ? taken.plan()
                            : fate instanceof LeftOut out
                                    ? "left out, as " + out.reason()
                                    : "would fail. " + ((Failed) fate).error().getMessage()));
        }
        return lines;
    }

    /** Plans a table's load and hands it to an action. Whatever goes wrong is that table's failure alone. */
    private Fate take(String name, Runner outer, BiFunction<LoadStatement, Runner, Long> action) {
        try {
            return LoadAttempts.run(outer, runner -> {
                Planner planner = runner.planner(whole, Permit.DESCRIBE);
                if (tables.needsInput(name, planner.catalog())) {
                    return new LeftOut("it needs an input");
                }
                checkHasOwnTarget(name);
                Table table = tables.table(name, planner.catalog());
                if (isBlank(table)) {
                    return new LeftOut("it has no rows to infer its columns from");
                }
                FittedMode fitted = FittedMode.of(whole, table);
                Command.Load command = whole.load(name, fitted.mode(), fitted.options());
                LoadStatement load =
                        new LoadStatement(runner.session(), destination.sibling(name), command, values, planner);
                String plan = load.checkedMode() + fitted.remark();
                return new Taken(action.apply(load, runner), plan);
            });
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError | OutOfMemoryError e) {
            return new Failed(name, JdbcErrors.classify(e));
        }
    }

    /** With no rows, a source that infers its columns cannot show its key, and there is nothing to match. */
    private boolean isBlank(Table table) {
        return whole.mode() instanceof LoadRequest.Keyed
                && table.hasKey()
                && table.key().isEmpty()
                && table.columns().stream().map(Column::name).toList().contains(Execution.Load.RECORD_COLUMN)
                && table.columns().size() == 1 + table.inputs().columns().size();
    }

    private String target(String table) {
        return Names.fold(loader.tableName(table));
    }

    private void checkHasOwnTarget(String table) {
        List<String> alike = byTarget.getOrDefault(target(table), List.of());
        if (alike.size() > 1) {
            throw new SluiceException(
                    ErrorCode.TABLE_EXISTS,
                    String.join(" and ", alike) + " would be one table in the warehouse. Leave them out with EXCEPT,"
                            + " and load each under a name of its own.");
        }
    }

    /** Throws if a table has failed, or none was taken. Tables that failed in the same words share a line. */
    private void check(List<Fate> fates, String failedWord, String loadedWord) {
        List<Failed> failed = fates.stream()
                .filter(Failed.class::isInstance)
                .map(Failed.class::cast)
                .toList();
        long taken = fates.stream().filter(Taken.class::isInstance).count();
        if (!failed.isEmpty()) {
            Map<String, String> names = failed.stream()
                    .collect(groupingBy(
                            failure -> failure.error().getMessage(),
                            LinkedHashMap::new,
                            mapping(Failed::table, joining(", "))));
            StringBuilder message = new StringBuilder(failed.size() + " of " + (failed.size() + taken) + " tables "
                    + failedWord + ", and " + taken + " " + loadedWord + ".");
            names.forEach((why, which) -> message.append("\n  " + which + ": " + why));
            SluiceException first = failed.get(0).error();
            throw new SluiceException(codeOf(first), message.toString(), first);
        }
        if (taken == 0) {
            throw new SluiceException(
                    ErrorCode.UNKNOWN_TABLE,
                    String.join(".", whole.source()) + " has no table to load. EXPLAIN says why each is left out.");
        }
    }

    /** A cancel or a timeout is what the caller must hear of, whatever had failed before it. */
    private ErrorCode codeOf(SluiceException first) {
        try {
            statement.execution().checkRunning();
            return first.code();
        } catch (SluiceException stopped) {
            return stopped.code();
        }
    }
}
