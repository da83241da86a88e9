package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.planner.Query;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine.Permit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Explains a script's statements in turn, each as if those before it had run. It changes nothing. */
public final class Rehearsal {
    private static final Set<ErrorCode> NOT_FOUND = Set.of(ErrorCode.UNKNOWN_TABLE, ErrorCode.UNKNOWN_COLUMN);

    /**
     * What a statement would do.
     *
     * @param doubt why it could not be checked, when only a real run can tell whether it is right
     */
    public record Outcome(List<String> plan, Optional<String> doubt) {}

    private final Map<String, Forecast> forecasts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Session session;
    private final List<Mount> mounts;

    public Rehearsal(Session session) {
        this.session = session;
        session.mounts().forEach(mount -> forecasts.put(mount.name(), new Forecast(mount.schema())));
        this.mounts = session.mounts().stream()
                .map(mount -> new Mount(mount.name(), forecast(mount.name()).schema(), mount.pushdown(), mount.cheap()))
                .toList();
    }

    /** Throws if the statement would fail.  */
    public Outcome next(Runner real, Command command, List<@Nullable Object> values) {
        forecasts.values().forEach(Forecast::beginStatement);
        try {
            List<String> plan = explain(new Runner(session, real.execution(), mounts), command, values);
            return new Outcome(plan.stream().map(session::mask).toList(), Optional.empty());
        } catch (SluiceException e) {
            boolean excused = e.code() == ErrorCode.COLUMNS_UNKNOWN
                    || (NOT_FOUND.contains(e.code())
                            && forecasts.values().stream().anyMatch(Forecast::mayHaveMisled));
            if (!excused) {
                throw e;
            }
            target(command).ifPresent(target -> forecast(target.warehouse()).expectAnything());
            return new Outcome(List.of(), Optional.of(session.mask(e.getMessage())));
        }
    }

    private List<String> explain(Runner runner, Command command, List<@Nullable Object> values) {
        if (command instanceof Command.LoadCommand load) {
            LoadStatement statement = new LoadStatement(session, load, values, runner.planner(load, Permit.DESCRIBE));
            List<String> plan = statement.explain();
            statement.foretell(this::forecast, runner.execution());
            return plan;
        }
        if (command instanceof Command.Replicate whole) {
            return new Replication(runner, whole, values)
                    .rehearse(load -> load.foretell(this::forecast, runner.execution()));
        }
        if (command instanceof Command.CreateView view) {
            Query query = runner.planner(view, Permit.DESCRIBE).plan(view.query(), Parameters.of(values));
            List<String> plan = new ViewStatement(session, view, query).explain();
            Destination name = Destination.of(view.target(), session);
            forecast(name.warehouse()).expect(name, query.uniqueColumns(), false, runner.execution());
            return plan;
        }
        if (command instanceof Command.Refresh refresh) {
            refresh.source().ifPresent(session::source);
            return List.of("Refresh the metadata of " + refresh.source().orElse("every source"));
        }
        List<String> plan =
                runner.explain(command instanceof Command.Explain explain ? explain.statement() : command, values);
        if (command instanceof Command.Execute execute) {
            forecast(execute.warehouse()).expectAnything();
        }
        return plan;
    }

    private Optional<Destination> target(Command command) {
        if (command instanceof Command.LoadCommand load) {
            return Optional.of(Destination.of(load.target(), session));
        }
        if (command instanceof Command.Replicate whole) {
            return Optional.of(Destination.ofAll(whole.target(), session));
        }
        return command instanceof Command.CreateView view
                ? Optional.of(Destination.of(view.target(), session))
                : Optional.empty();
    }

    private Forecast forecast(String mount) {
        return Objects.requireNonNull(forecasts.get(mount));
    }
}
