package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.planner.Planner;
import dev.sluice.planner.Query;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.planner.catalog.Catalog;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.planner.catalog.StatementCatalog;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Engine.Permit;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs or describes a statement. */
public record Runner(Session session, Execution execution, List<Mount> mounts) {
    private static final List<Column> PLAN = List.of(new Column("plan", DataType.VARCHAR, false));

    /** The failures that no value of a parameter could cause. */
    private static final Set<ErrorCode> CERTAIN = Set.of(
            ErrorCode.UNKNOWN_TABLE,
            ErrorCode.UNKNOWN_COLUMN,
            ErrorCode.UNREACHABLE,
            ErrorCode.AUTHENTICATION,
            ErrorCode.CANCELLED,
            ErrorCode.TIMEOUT);

    public Runner(Session session, Execution execution) {
        this(session, execution, session.mounts());
    }

    /**
     * Runs a statement, or for a query, makes it ready to be read.
     *
     * @param maxRows the most rows that a query gives; 0 for no limit
     */
    public StatementResult run(Command command, List<@Nullable Object> values, long maxRows) {
        if (command instanceof Command.QueryCommand select) {
            Query query = query(select, values);
            return new StatementResult.ResultRows(query.columns(), (maxRows > 0 ? query.limit(maxRows) : query).open());
        }
        if (command instanceof Command.Explain explain) {
            List<@Nullable Object[]> rows = new ArrayList<>();
            List<String> lines = explain.analyze()
                    ? query((Command.QueryCommand) explain.statement(), values).analyze()
                    : explain(explain.statement(), values);
            lines.forEach(line -> rows.add(new @Nullable Object[] {session.mask(line)}));
            return new StatementResult.ResultRows(PLAN, RowStream.of(rows));
        }
        if (command instanceof Command.Browse browse) {
            BrowseStatement statement = new BrowseStatement(browse);
            List<@Nullable Object[]> rows =
                    statement.rows(new StatementCatalog(catalog(browse, Permit.DESCRIBE), execution));
            return new StatementResult.ResultRows(statement.columns(), RowStream.of(rows.subList(0, (int)
                    Math.min(rows.size(), maxRows > 0 ? maxRows : Long.MAX_VALUE))));
        }
        if (command instanceof Command.Refresh refresh) {
            List<String> names = refresh.source()
                    .map(List::of)
                    .orElse(List.copyOf(session.sources().keySet()));
            names.forEach(name -> refresh(name, session.source(name)));
            return new StatementResult.UpdateCount(0);
        }
        if (command instanceof Command.Assert assertion) {
            check(assertion, values);
            return new StatementResult.UpdateCount(0);
        }
        if (session.isReadOnly()) {
            throw new SluiceException(
                    ErrorCode.READ_ONLY, "This connection is read-only, so it cannot change a warehouse.");
        }
        if (command instanceof Command.LoadCommand load) {
            return new StatementResult.UpdateCount(load(load, values));
        }
        if (command instanceof Command.Replicate whole) {
            LoadBatch batch = new LoadBatch(session);
            Replication replication = batch.logging(
                    Destination.ofAll(whole.target(), session),
                    whole.mode(),
                    () -> new Replication(this, whole, values));
            return new StatementResult.UpdateCount(replication.run(batch));
        }
        return new StatementResult.UpdateCount(change(command, values).run(execution));
    }

    private long load(Command.LoadCommand command, List<@Nullable Object> values) {
        LoadBatch batch = new LoadBatch(session);
        Function<Runner, Long> attempt = runner -> {
            LoadStatement load = new LoadStatement(session, command, values, runner.planner(command, Permit.WRITE));
            long rows = batch.load(load, runner.execution);
            if (load.isChildless()) {
                execution.listener().warning("The query's table has no views of arrays, so no children were loaded.");
            }
            return rows;
        };
        return batch.logging(
                Destination.of(command.target(), session), command.mode(), () -> LoadAttempts.run(this, attempt));
    }

    private void check(Command.Assert assertion, List<@Nullable Object> values) {
        try (RowStream failures = query(assertion, values).open()) {
            @Nullable Object[] failure = failures.next();
            if (failure != null) {
                Object message = failure[0];
                throw new SluiceException(
                        ErrorCode.ASSERTION,
                        "Assertion failed: " + (message == null ? assertion.condition() : Values.toText(message)));
            }
        }
    }

    private Query query(Command.ReadingCommand select, List<@Nullable Object> values) {
        return planner(select).plan(select.query(), Parameters.of(values));
    }

    /** The planner for a query that is to be run. */
    public Planner planner(Command.ReadingCommand select) {
        return planner(select, session.isReadOnly() ? Permit.READ : Permit.WRITE);
    }

    /** The columns of a statement that gives rows and is not a query. */
    public static Optional<List<Column>> fixedColumns(Command command) {
        return command instanceof Command.Browse browse
                ? Optional.of(new BrowseStatement(browse).columns())
                : Optional.of(PLAN).filter(unused -> command instanceof Command.Explain);
    }

    List<String> explain(Command command, List<@Nullable Object> values) {
        if (command instanceof Command.Browse browse) {
            return List.of("List " + Names.fold(browse.listed().name()));
        }
        if (command instanceof Command.LoadCommand load) {
            return new LoadStatement(session, load, values, planner(load, Permit.DESCRIBE)).explain();
        }
        if (command instanceof Command.Replicate whole) {
            return new Replication(this, whole, values).explain();
        }
        return command instanceof Command.QueryCommand || command instanceof Command.Assert
                ? planner(command, Permit.DESCRIBE)
                        .plan(((Command.ReadingCommand) command).query(), Parameters.of(values))
                        .explain()
                : change(command, values).explain();
    }

    private WarehouseChange change(Command command, List<@Nullable Object> values) {
        Planner planner = planner(command, Permit.DESCRIBE);
        return command instanceof Command.CreateView view
                ? new ViewStatement(session, view, planner.plan(view.query(), Parameters.of(values)))
                : NativeStatement.of(session, (Command.Execute) command, planner, Parameters.of(values));
    }

    /** Validates a statement as far as it can be without its parameters' values. It reads no rows. */
    public Description describe(String sql) {
        Commands.Parsed parsed = Commands.parse(sql);
        Command command = parsed.command();
        if (command instanceof Command.Browse) {
            return new Description(fixedColumns(command), Map.of());
        }
        for (Parameters parameters : Parameters.Unbound.values()) {
            if (!((command instanceof Command.Explain explain ? explain.statement() : command)
                    instanceof Command.ReadingCommand reading)) {
                break;
            }
            try {
                Query query = planner(reading, Permit.DESCRIBE).plan(reading.query(), parameters);
                List<Column> columns = command instanceof Command.Explain ? PLAN : query.columns();
                return new Description(
                        Optional.of(columns).filter(unused -> command.givesRows()), query.parameterTypes());
            } catch (RuntimeException e) {
                ErrorCode code = e instanceof SluiceException known ? known.code() : ErrorCode.INTERNAL;
                if (code != ErrorCode.COLUMNS_UNKNOWN && (parsed.parameterCount() == 0 || CERTAIN.contains(code))) {
                    throw e;
                }
            }
        }
        return Description.UNKNOWN;
    }

    public Planner planner(Command command, Permit permit) {
        return new Planner(catalog(command, permit), session.dialect().queries(), execution);
    }

    /** For a load, each source checks its cached metadata first. A whole source's tables have that done once for all. */
    private Catalog catalog(Command command, Permit permit) {
        SessionDialect dialect = session.dialect();
        return new Catalog(
                Stream.concat(mounts.stream(), dialect.catalogSchemas().stream())
                        .toList(),
                dialect.defaultSchema(),
                dialect.searchPath(),
                mount -> {
                    if (mount.schema() instanceof Source source) {
                        if (command instanceof Command.LoadCommand) {
                            source.refresh(execution);
                        }
                        if (command instanceof Command.LoadCommand || command instanceof Command.Replicate) {
                            source.beginLoad(execution);
                        }
                    }
                },
                (engine, statement) -> {
                    session.checkNativeQueries();
                    return engine.query(statement, permit, execution);
                });
    }

    void refresh(String name, Source source) {
        try {
            source.refresh(execution);
        } catch (SluiceException e) {
            throw e.in(name);
        }
    }
}
