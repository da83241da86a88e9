package dev.sluice.redshift;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.database.warehouse.TableArrangement;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.postgres.PostgresFamilyDialect;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Redshift as a warehouse. */
final class RedshiftWarehouse extends Warehouse {
    private static final String SORT_KEY = "sort_key";
    private static final String DIST_KEY = "dist_key";

    private final DatabaseServer server;
    private final S3Store store;
    private final StagingArea staging;
    private final String access;

    RedshiftWarehouse(DatabaseServer server, Settings settings) {
        super(server);
        this.server = server;
        this.store = new S3Store(settings);
        this.staging = new StagingArea(settings.get(RedshiftType.STAGING), store);
        String role = settings.get(RedshiftType.IAM_ROLE);
        this.access = "IAM_ROLE "
                + (role.equalsIgnoreCase("default") ? "default" : sql().text(role))
                + settings.find(RedshiftType.REGION)
                        .map(region -> " REGION " + sql().text(region))
                        .orElse("");
    }

    @Override
    public WarehouseLimits limits() {
        return new WarehouseLimits(
                38,
                38,
                37,
                1,
                9999,
                RedshiftDialect.MAX_VARCHAR,
                RedshiftDialect.MAX_VARBYTE,
                127,
                /* lengthInBytes= */ true,
                /* nulInText= */ false);
    }

    @Override
    public Workspace open(Execution execution) {
        return new RedshiftWorkspace(server.openForWriting(execution), this, staging, access);
    }

    /** A temporary table is in the catalogue, for all to see, for as long as its connection lives. */
    @Override
    public boolean isHeld(DatabaseSession session, String load) {
        return session.count("pg_catalog.pg_class WHERE relname = " + sql().text(holdTable(load))) > 0;
    }

    @Override
    public Set<String> stagedLoads() {
        return staging.loads();
    }

    @Override
    public void removeStaged(String load) {
        staging.remove(load);
    }

    @Override
    protected void close() {
        store.close();
        server.close();
    }

    @Override
    public String legalName(String name) {
        return PostgresFamilyDialect.fold(name);
    }

    @Override
    public String legalColumnName(String name) {
        return PostgresFamilyDialect.columnName(name, Set.of("oid", "insertxid", "deletexid"));
    }

    /** Leaves room for longer text. It is not the largest VARCHAR, since a query takes memory by the declared size. */
    @Override
    public DataType textType(int length) {
        int size = 256;
        while (size < 2L * length) {
            size *= 4;
        }
        return DataType.varchar(Math.min(size, RedshiftDialect.MAX_VARCHAR));
    }

    @Override
    public List<String> arrangements() {
        return List.of(SORT_KEY, DIST_KEY);
    }

    @Override
    public void check(TableArrangement arrangement, List<Column> rankedBy) {
        if (arrangement.of(DIST_KEY).size() > 1) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, "dist_key takes one column.");
        }
    }

    /** Redshift has no indexes, so a merge finds its rows by the sort key. */
    @Override
    protected String arrange(TableChange.Create create) {
        List<Column> distKey = create.arrangement().of(DIST_KEY);
        List<Column> sortKey = create.arrangement()
                .columns()
                .getOrDefault(
                        SORT_KEY,
                        StoredColumn.shown(create.key()).stream()
                                .filter(column -> column.type().kind() != Kind.BINARY)
                                .toList());
        return (distKey.isEmpty() ? "" : " DISTKEY (" + names(distKey) + ")")
                + (sortKey.isEmpty() ? "" : " SORTKEY (" + names(sortKey) + ")");
    }

    @Override
    public Optional<String> verbatimJson() {
        return Optional.empty();
    }

    @Override
    public String cast(String expression, DataType from, StoredColumn to) {
        if (to.type().kind() == Kind.BINARY) {
            // A cast to the column's own size would cut a value that INSERT refuses.
            return super.cast(expression, from, column("", DataType.BINARY));
        }
        return to.type().kind() == Kind.JSON ? "JSON_PARSE(" + expression + ")" : super.cast(expression, from, to);
    }

    @Override
    protected String asText(String expression, StoredColumn column) {
        return column.type().kind() == Kind.JSON
                ? "JSON_SERIALIZE(" + expression + ")"
                : super.asText(expression, column);
    }

    /** Comparisons ignore trailing blanks, and may ignore case. */
    @Override
    protected String exactText(String expression) {
        return "COLLATE(CAST(" + expression + " AS VARCHAR(65535)) || CHR(1), 'case_sensitive')";
    }

    /** DELETE takes no alias. */
    @Override
    public String subject(TableName table) {
        return sql().quote(table);
    }
}
