package dev.sluice.jdbc.session;

import static java.util.stream.Collectors.toSet;

import dev.sluice.loader.LoadEntry;
import dev.sluice.loader.Loader;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RequestRecord;
import dev.sluice.spi.Schema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code sys} schema. */
final class SystemSchema implements Schema {
    private static final int REQUESTS_KEPT = 1_000;

    private record LoggedLoad(String warehouse, LoadEntry entry) {}

    private record ListedTable(Mount mount, TableInfo info) {}

    private record ListedFunction(String source, String name, String parameters) {}

    private record Described(ListedTable table, int position, Column column, String remarks, int keyIndex) {}

    private final List<Mount> mounts;
    private final Deque<RequestRecord> requests = new ArrayDeque<>();
    private final Map<String, Loader> loaders;

    SystemSchema(List<Mount> mounts, Map<String, Loader> loaders) {
        this.mounts = mounts;
        this.loaders = loaders;
    }

    synchronized void record(RequestRecord request) {
        if (requests.size() == REQUESTS_KEPT) {
            requests.removeFirst();
        }
        requests.addLast(request);
    }

    private synchronized List<RequestRecord> requests() {
        return List.copyOf(requests);
    }

    private List<LoggedLoad> listLoads(BiPredicate<String, String> wanted, Execution execution) {
        return loaders.entrySet().stream()
                .filter(warehouse -> wanted.test("warehouse", warehouse.getKey()))
                .flatMap(warehouse -> at(
                                warehouse.getKey(), () -> warehouse.getValue().log(execution))
                        .stream()
                        .map(entry -> new LoggedLoad(warehouse.getKey(), entry)))
                .toList();
    }

    private List<ListedTable> listTables(BiPredicate<String, String> wanted, Execution execution) {
        return mounts.stream()
                .filter(mount -> wanted.test("source", mount.name()))
                .flatMap(mount -> at(mount.name(), () -> mount.schema().tables(execution)).stream()
                        .map(info -> new ListedTable(mount, info)))
                .filter(table -> wanted.test("table_name", table.info().name()))
                .toList();
    }

    private List<Described> listColumns(BiPredicate<String, String> wanted, Execution execution) {
        List<Described> described = new ArrayList<>();
        List<ListedTable> tables = listTables(wanted, execution);
        Map<String, Function<String, Table>> browsers = new HashMap<>();
        for (ListedTable listed : tables) {
            Function<String, Table> browser = browsers.computeIfAbsent(
                    listed.mount().name(),
                    source -> listed.mount()
                            .schema()
                            .browseAll(
                                    tables.stream()
                                            .filter(other ->
                                                    other.mount().name().equals(source))
                                            .map(other -> other.info().name())
                                            .collect(toSet()),
                                    execution));
            String name = listed.info().name();
            Table table;
            try {
                table = at(listed.mount().name() + "." + name, () -> browser.apply(name));
            } catch (SluiceException e) {
                // A table whose definition cannot be understood has no columns to list, and must not hide the others'.
                if (e.code() != ErrorCode.BAD_REPLY || tables.size() == 1) {
                    throw e;
                }
                execution.listener().warning(e.getMessage());
                continue;
            }
            int before = described.size();
            List<Column> key = table.key();
            table.columns()
                    .forEach(column -> described.add(new Described(
                            listed,
                            described.size() - before + 1,
                            column,
                            table.remarks(column),
                            key.indexOf(column))));
        }
        return described;
    }

    private List<ListedFunction> listFunctions(BiPredicate<String, String> wanted, Execution execution) {
        return mounts.stream()
                .filter(mount -> wanted.test("source", mount.name()))
                .flatMap(mount -> at(mount.name(), () -> mount.schema().functions(execution)).entrySet().stream()
                        .map(function -> new ListedFunction(
                                mount.name(),
                                function.getKey(),
                                function.getValue().parameters().stream()
                                        .map(parameter -> parameter.name() + " " + parameter.type())
                                        .collect(Collectors.joining(", ")))))
                .toList();
    }

    private static <T> T at(String place, Supplier<T> action) {
        try {
            return action.get();
        } catch (SluiceException e) {
            throw e.in(place);
        }
    }

    @Override
    public List<TableInfo> tables(Execution execution) {
        return List.of(
                new TableInfo("columns", TableInfo.Kind.VIEW, "The columns of every table"),
                new TableInfo("functions", TableInfo.Kind.VIEW, "The table functions of every schema"),
                new TableInfo("loads", TableInfo.Kind.VIEW, "The loads that each warehouse has logged"),
                new TableInfo("requests", TableInfo.Kind.VIEW, "This connection's last " + REQUESTS_KEPT + " requests"),
                new TableInfo("tables", TableInfo.Kind.VIEW, "The tables and views of every schema"));
    }

    @Override
    public Table table(String name, Execution execution) {
        return switch (name) {
            case "tables" ->
                new ListTable<>(this::listTables)
                        .with("source", DataType.VARCHAR, table -> table.mount().name())
                        .with(
                                "table_name",
                                DataType.VARCHAR,
                                table -> table.info().name())
                        .with(
                                "kind",
                                DataType.VARCHAR,
                                table -> table.info().kind().name())
                        .with("remarks", DataType.VARCHAR, table -> table.info().remarks());
            case "columns" ->
                new ListTable<>(this::listColumns)
                        .with(
                                "source",
                                DataType.VARCHAR,
                                item -> item.table().mount().name())
                        .with(
                                "table_name",
                                DataType.VARCHAR,
                                item -> item.table().info().name())
                        .with("position", DataType.INTEGER, Described::position)
                        .with(
                                "column_name",
                                DataType.VARCHAR,
                                item -> item.column().name())
                        .with(
                                "type",
                                DataType.VARCHAR,
                                item -> item.column().type().toString())
                        .with("remarks", DataType.VARCHAR, Described::remarks)
                        .with(
                                "key_position",
                                DataType.INTEGER,
                                item -> item.keyIndex() < 0 ? null : item.keyIndex() + 1);
            case "functions" ->
                new ListTable<>(this::listFunctions)
                        .with("source", DataType.VARCHAR, ListedFunction::source)
                        .with("function_name", DataType.VARCHAR, ListedFunction::name)
                        .with("parameters", DataType.VARCHAR, ListedFunction::parameters);
            case "requests" ->
                new ListTable<RequestRecord>((wanted, unused) -> requests())
                        .with("source", DataType.VARCHAR, RequestRecord::source)
                        .with("method", DataType.VARCHAR, RequestRecord::method)
                        .with("url", DataType.VARCHAR, RequestRecord::url)
                        .with("status", DataType.INTEGER, RequestRecord::status)
                        .with("rows", DataType.BIGINT, RequestRecord::rows)
                        .with("bytes", DataType.BIGINT, RequestRecord::bytes)
                        .with(
                                "started_at",
                                DataType.INSTANT,
                                request -> request.start().truncatedTo(ChronoUnit.MICROS))
                        .with("duration_ms", DataType.BIGINT, request -> millis(request.duration()))
                        .with("error", DataType.VARCHAR, RequestRecord::error);
            default ->
                new ListTable<>(this::listLoads)
                        .with("warehouse", DataType.VARCHAR, LoggedLoad::warehouse)
                        .with("id", DataType.VARCHAR, load -> load.entry().id())
                        .with("target", DataType.VARCHAR, load -> load.entry().target())
                        .with("mode", DataType.VARCHAR, load -> load.entry().mode())
                        .with("rows", DataType.BIGINT, load -> load.entry().rows())
                        .with(
                                "started_at",
                                DataType.INSTANT,
                                load -> load.entry().start().truncatedTo(ChronoUnit.MICROS))
                        .with(
                                "duration_ms",
                                DataType.BIGINT,
                                load -> millis(load.entry().duration()))
                        .with("bound", DataType.VARCHAR, load -> load.entry().bound())
                        .with("outcome", DataType.VARCHAR, load -> load.entry().outcome())
                        .with("error", DataType.VARCHAR, load -> load.entry().error())
                        .with("run_id", DataType.VARCHAR, load -> load.entry().runId())
                        .with("inserted", DataType.BIGINT, load -> load.entry().inserted())
                        .with("updated", DataType.BIGINT, load -> load.entry().updated())
                        .with("deleted", DataType.BIGINT, load -> load.entry().deleted());
        };
    }

    private static @Nullable Long millis(@Nullable Duration duration) {
        return duration == null ? null : duration.toMillis();
    }
}
