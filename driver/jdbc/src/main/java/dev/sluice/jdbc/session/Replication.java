package dev.sluice.jdbc.session;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.loader.Loader;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.planner.Planner;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Schema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine.Permit;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/** {@code LOAD INTO schema.* FROM source}: a load for each table, side by side, each all or nothing by itself. */
final class Replication {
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

    /** Gives the number of rows that the tables' queries gave. */
    long run(LoadBatch batch) {
        if (!chosen.isEmpty()) {
            loader.prepare(destination.schema(), statement.execution());
        }
        List<Fate> fates = SideBySide.map(chosen, parallelism, statement.execution(), (table, own) -> {
            Supplier<Fate> load = () -> take(table, new Runner(statement.session(), own), batch::load);
            return alone(table, () -> {
                own.checkRunning();
                return batch.logging(destination.sibling(table), whole.mode(), load);
            });
        });
        check(fates, "failed", "loaded");
        return fates.stream()
                .mapToLong(fate -> fate instanceof Taken taken ? taken.rows() : 0)
                .sum();
    }

    List<String> explain() {
        return lines(plan(load -> {}));
    }

    /** As {@link #explain}, for a dry run, which hears of each load and fails if one would. */
    List<String> rehearse(Consumer<LoadStatement> planned) {
        List<Fate> fates = plan(planned);
        check(fates, "would fail", "would load");
        return lines(fates);
    }

    private List<Fate> plan(Consumer<LoadStatement> planned) {
        ToLongBiFunction<LoadStatement, Execution> pretend = (load, execution) -> {
            planned.accept(load);
            return 0;
        };
        List<Fate> fates = new ArrayList<>();
        for (TableInfo table : tables.all()) {
            fates.add(tables.leftOut(table)
                    .<Fate>map(LeftOut::new)
                    .orElseGet(() -> alone(table.name(), () -> take(table.name(), statement, pretend))));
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

    /** Whatever goes wrong in the work is that table's failure alone. */
    private static Fate alone(String table, Supplier<Fate> work) {
        try {
            return work.get();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError | OutOfMemoryError e) {
            return new Failed(table, JdbcErrors.classify(e));
        }
    }

    /** Plans a table's load, and hands it to an action that gives a number of rows. */
    private Fate take(String name, Runner outer, ToLongBiFunction<LoadStatement, Execution> action) {
        return LoadAttempts.run(outer, runner -> {
            Planner planner = runner.planner(whole, Permit.DESCRIBE);
            if (tables.needsInput(name, planner.catalog())) {
                return new LeftOut("it needs an input");
            }
            checkHasOwnTarget(name);
            Table table = tables.table(name, planner.catalog());
            if (whole.mode() instanceof LoadRequest.Keyed && table.hasKey() && isBlank(table)) {
                checkLosesNothing(name, runner);
                return new Taken(0, "left as it is, as it has no rows to infer its key's columns from");
            }
            FittedMode fitted = FittedMode.of(whole, table);
            Command.LoadCommand command = whole.load(name, fitted.mode(), fitted.options());
            LoadStatement load =
                    new LoadStatement(runner.session(), destination.sibling(name), command, values, planner);
            String plan = load.checkedMode() + fitted.remark();
            return new Taken(action.applyAsLong(load, runner.execution()), plan);
        });
    }

    /** A table that has had rows and now has none must not pass as being in step, if deletes are to be found. */
    private void checkLosesNothing(String name, Runner runner) {
        if (FittedMode.findsDeletes(whole) && exists(destination.sibling(name), runner.execution())) {
            throw new SluiceException(
                    ErrorCode.COLUMNS_UNKNOWN,
                    "It has no rows to infer its key's columns from, so its deletes cannot be applied. Write its columns in"
                            + " the profile, or leave it out with EXCEPT.");
        }
    }

    private boolean exists(Destination table, Execution execution) {
        Source warehouse = loader.source();
        Map<String, Schema> schemas = warehouse.schemas(execution);
        Optional<Schema> holder = table.schema().isEmpty()
                ? Optional.of(warehouse)
                : table.schema()
                        .flatMap(schema -> Names.match(loader.tableName(schema), schemas.keySet()))
                        .map(schemas::get);
        return holder.stream()
                .flatMap(schema -> schema.tables(execution).stream())
                .anyMatch(info -> target(info.name()).equals(target(table.name())));
    }

    /** Whether a source that infers its columns has had no rows to find any in. */
    private static boolean isBlank(Table table) {
        return table.columns().stream()
                .filter(column -> !table.inputs().columns().contains(column))
                .map(Column::name)
                .toList()
                .equals(List.of(Execution.Load.RECORD_COLUMN));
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
