package dev.sluice.loader;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.sql.SelectWriter;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseSource;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.loader.request.LoadQuery;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.loader.request.ViewRequest;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.text.Names;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A configured warehouse, as the driver sees it. */
public final class Loader {
    static final int ID_LENGTH = 32;

    private final String name;
    private final Warehouse warehouse;
    private final Source source;

    Loader(String name, Warehouse warehouse) {
        this.name = name;
        this.warehouse = warehouse;
        this.source = new WarehouseSource(name, warehouse);
    }

    /** The warehouse as a schema. Closing it releases everything that the warehouse holds. */
    public Source source() {
        return source;
    }

    /** Throws if a load's mode or options do not suit its query. It does not contact the warehouse. */
    public void check(LoadRequest request, LoadQuery query) {
        LoadFamily.check(LoadJob.of(request, query, warehouse), warehouse);
    }

    /** An id for a load or for a run of them: {@value #ID_LENGTH} hex digits. */
    public static String newId() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    /** Runs a load, all or nothing. The loads of one statement share a run's {@linkplain #newId id}. */
    public LoadResult load(LoadRequest request, LoadQuery query, String runId, Execution execution) {
        return new LoadRun(runId, name, warehouse, LoadJob.of(request, query, warehouse), execution).run();
    }

    /**
     * Logs a load that failed while it was planned. Does nothing if the run has already logged the table.
     *
     * @param request only its table and its kind of mode are used
     * @param error without any secret
     */
    public void logFailure(LoadRequest request, String runId, Instant start, String error) {
        try (Workspace workspace = warehouse.open(Execution.detached())) {
            LoadTarget target = LoadTarget.resolve(request.schema(), request.table(), workspace.session(), warehouse);
            new LoadLog(warehouse, workspace.session())
                    .fail(workspace, runId, target, LoadJob.word(request.mode()), start, error);
        }
    }

    /** For EXPLAIN: the query that the warehouse would run for a load. Declines if the rows would pass through Sluice. */
    public String ownQuery(LoadRequest request, LoadQuery query) throws Declined {
        return new StagedQuery(LoadJob.of(request, query, warehouse), warehouse).select();
    }

    /** Creates a view, with names made legal as a load's are. Declines if its query cannot be written in the warehouse's SQL. */
    public void createView(ViewRequest request, Execution execution) throws Declined {
        try {
            writeView(request, execution);
        } catch (SluiceException e) {
            throw e.in(name);
        }
    }

    /** Whether a table's name is of the kind that Sluice keeps for its log and its staged rows. */
    public static boolean isReserved(String table) {
        return Names.fold(table).startsWith(Warehouse.RESERVED);
    }

    /** The name that a new table gets. Two tables whose names come out alike, in any letter case, are one table. */
    public String tableName(String written) {
        return new WarehouseNames(warehouse).table(written);
    }

    /** Makes the log and a schema ready, so that loads which run at once do not all try to. */
    public void prepare(Optional<String> schema, Execution execution) {
        try (Workspace workspace = warehouse.open(execution)) {
            new LoadLog(warehouse, workspace.session()).prepare(workspace);
            createSchema(LoadTarget.resolve(schema, Warehouse.LOG, workspace.session(), warehouse), workspace);
        } catch (SluiceException e) {
            throw e.in(name);
        }
    }

    private void createSchema(LoadTarget target, Workspace workspace) {
        if (!target.schemaExists()) {
            warehouse.statements(target.table(), new TableChange.CreateSchema()).forEach(workspace::execute);
        }
    }

    /** The warehouse's log, oldest first; empty, and with nothing created, if there has been no load. */
    public List<LoadEntry> log(Execution execution) {
        if (!warehouse.database().exists()) {
            return List.of();
        }
        try (DatabaseSession session = warehouse.database().open(execution)) {
            return new LoadLog(warehouse, session).entries();
        }
    }

    private void writeView(ViewRequest request, Execution execution) throws Declined {
        LoadJob.checkName(request.name());
        List<String> names = new WarehouseNames(warehouse)
                .columns(request.columns().stream().map(Column::name).toList());
        String query = SelectWriter.write(request.relation(), names, warehouse.sql(), SelectWriter.SqlPurpose.VIEW);
        try (Workspace workspace = warehouse.open(execution)) {
            DatabaseSession session = workspace.session();
            LoadTarget target = LoadTarget.resolve(request.schema(), request.name(), session, warehouse);
            createSchema(target, workspace);
            session.describe(target.table()).ifPresent(existing -> {
                boolean view = existing.info().kind() == TableInfo.Kind.VIEW;
                if (!view || !request.replace()) {
                    throw new SluiceException(
                            ErrorCode.TABLE_EXISTS,
                            target.label()
                                    + (view
                                            ? " exists. CREATE OR REPLACE VIEW replaces it."
                                            : " is a table, which a view cannot replace."));
                }
            });
            workspace.execute("CREATE OR REPLACE VIEW " + warehouse.sql().quote(target.table()) + " AS " + query);
        }
    }
}
