package dev.sluice.jdbc.session;

import dev.sluice.jdbc.config.Configuration;
import dev.sluice.loader.Loader;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.LoadReport;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RequestRecord;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.config.SecretMasker;
import dev.sluice.spi.run.MemoryPool;
import dev.sluice.spi.text.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a connection holds. Its statements may run at once. */
public final class Session implements AutoCloseable {
    private final SecretMasker masker = new SecretMasker();
    private final Configuration configuration;
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final Map<String, Loader> loaders = new LinkedHashMap<>();
    private final List<Mount> mounts = new ArrayList<>();
    private final SystemSchema system = new SystemSchema(mounts, loaders);
    private final List<Execution.Listener> listeners = new CopyOnWriteArrayList<>();
    private volatile SessionDialect dialect = new JdbcSessionDialect(this);
    private volatile String defaultSchema;
    private volatile boolean readOnly;
    private volatile boolean nativeQueries = true;
    private volatile BiFunction<RowStream, Execution, RowStream> resultWatcher = (rows, execution) -> rows;

    /** Contacts nothing. */
    public Session(Configuration configuration) {
        this.configuration = configuration;
        configuration.entries().forEach(entry -> masker.include(entry.settings().masker()));
        try {
            configuration
                    .sources()
                    .forEach(entry -> add(entry, false, () -> entry.type().create(entry.name(), entry.settings())));
            configuration
                    .warehouses()
                    .forEach(entry -> add(entry, true, () -> {
                        Loader loader = entry.type().create(entry.name(), entry.settings());
                        loaders.put(entry.name(), loader);
                        return loader.source();
                    }));
        } catch (RuntimeException e) {
            sources.values().forEach(Source::close);
            throw e;
        }
        mounts.add(new Mount("sys", system, Pushdown.SAFE, true));
        defaultSchema = mounts.get(0).name();
    }

    private void add(Configuration.ConfiguredSource<?> entry, boolean cheap, Supplier<Source> creator) {
        try {
            Source source = creator.get();
            sources.put(entry.name(), source);
            mounts.add(new Mount(entry.name(), source, entry.settings().get(Pushdown.SETTING), cheap));
        } catch (SluiceException e) {
            throw new SluiceException(e.code(), mask(entry.name() + ": " + e.getMessage()));
        }
    }

    public Configuration configuration() {
        return configuration;
    }

    /** Every schema, in the order configured, with {@code sys} last. */
    public List<Mount> mounts() {
        return Collections.unmodifiableList(mounts);
    }

    /** The sources, then the warehouses as sources, by name. */
    public Map<String, Source> sources() {
        return Collections.unmodifiableMap(sources);
    }

    public Source source(String name) {
        return Objects.requireNonNull(sources.get(find("source", name, List.copyOf(sources.keySet()))));
    }

    Mount mount(String name) {
        return mounts.stream()
                .filter(mount -> mount.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The name of a warehouse as it is configured. */
    String warehouseName(String written) {
        return find("warehouse", written, List.copyOf(loaders.keySet()));
    }

    Loader loader(String name) {
        return Objects.requireNonNull(loaders.get(warehouseName(name)));
    }

    private static String find(String kind, String name, List<String> names) {
        return Names.match(name, names)
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.UNKNOWN_TABLE,
                        "There is no " + kind + " " + name + ". The choices are " + String.join(", ", names) + "."));
    }

    SessionDialect dialect() {
        return dialect;
    }

    public void setDialect(SessionDialect dialect) {
        this.dialect = dialect;
    }

    public String defaultSchema() {
        return defaultSchema;
    }

    public void setDefaultSchema(String name) {
        defaultSchema = find("schema", name, mounts.stream().map(Mount::name).toList());
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public void setReadOnly(boolean readOnly) {
        this.readOnly = readOnly;
    }

    /** Allows or refuses {@code native_query} and EXECUTE ON, which can do whatever the database's user can. */
    public void setNativeQueries(boolean allowed) {
        nativeQueries = allowed;
    }

    void checkNativeQueries() {
        if (!nativeQueries) {
            throw new SluiceException(
                    ErrorCode.PERMISSION, "Native queries and EXECUTE ON are not allowed on this connection.");
        }
    }

    /** Passes the rows of every later result through a function, as a server does to see which are left unread. */
    public void watchResults(BiFunction<RowStream, Execution, RowStream> watcher) {
        resultWatcher = watcher;
    }

    /** A result's rows, as its reader is to have them. */
    public RowStream watched(RowStream rows, Execution execution) {
        return resultWatcher.apply(rows, execution);
    }

    /** Reports every later statement's progress to a listener too. */
    public void addListener(Execution.Listener listener) {
        listeners.add(listener);
    }

    /** Starts a run of a statement, whose requests go to {@code sys.requests}. */
    public Execution newExecution(Consumer<String> warnings) {
        Execution.Listener reports = new Execution.Listener() {
            @Override
            public void warning(String message) {
                String shown = mask(message);
                warnings.accept(shown);
                listeners.forEach(listener -> listener.warning(shown));
            }

            @Override
            public void request(RequestRecord request) {
                RequestRecord shown = request.masked(masker);
                system.record(shown);
                listeners.forEach(listener -> listener.request(shown));
            }

            @Override
            public void rowsRead(long rows) {
                listeners.forEach(listener -> listener.rowsRead(rows));
            }

            @Override
            public void loaded(LoadReport report) {
                listeners.forEach(listener -> listener.loaded(report));
            }

            @Override
            public void tablesDone(int done, int total) {
                listeners.forEach(listener -> listener.tablesDone(done, total));
            }

            @Override
            public void waiting(Duration duration, String reason) {
                listeners.forEach(listener -> listener.waiting(duration, reason));
            }

            @Override
            public void spilled(long bytes) {
                listeners.forEach(listener -> listener.spilled(bytes));
            }
        };
        return new Execution(reports, MemoryPool.SHARED.forStatement(configuration.limits()));
    }

    /** Hides the secrets of every source and warehouse. All text passes through here on its way out, but for rows. */
    public String mask(String text) {
        return masker.mask(text);
    }

    @Override
    public void close() {
        sources.values().forEach(Source::close);
    }
}
