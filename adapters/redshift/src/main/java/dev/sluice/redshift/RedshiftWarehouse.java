package dev.sluice.redshift;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.warehouse.StagingArea;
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
import java.util.Map;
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

    @Override
    public boolean isHeld(DatabaseSession session, String load) {
        return PostgresFamilyDialect.isHeld(session, sql(), load);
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

    /** Whether the change only makes a VARCHAR longer, which cannot be done inside a transaction. */
    static boolean lengthens(TableChange change) {
        return change instanceof TableChange.Widen widen
                && widen.column().form() == StoredColumn.Form.SAME
                && widen.type().kind() == Kind.VARCHAR;
    }

    @Override
    public String legalName(String name) {
        return PostgresFamilyDialect.fold(name);
    }

    @Override
    public String legalColumnName(String name) {
        return PostgresFamilyDialect.columnName(name, Set.of("oid", "insertxid", "deletexid"));
    }

    /** Queries take memory by the declared size, so it is not the largest; but there is room to grow. */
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
    protected String arrange(Map<String, List<Column>> arrangement) {
        List<Column> distKey = arrangement.getOrDefault(DIST_KEY, List.of());
        List<Column> sortKey = arrangement.getOrDefault(SORT_KEY, List.of());
        if (distKey.size() > 1) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, "dist_key takes one column.");
        }
        return (distKey.isEmpty() ? "" : " DISTKEY (" + names(distKey) + ")")
                + (sortKey.isEmpty() ? "" : " SORTKEY (" + names(sortKey) + ")");
    }

    @Override
    public String cast(String expression, DataType type, String typeName) {
        return type.kind() == Kind.JSON ? "JSON_PARSE(" + expression + ")" : super.cast(expression, type, typeName);
    }

    /** Comparisons ignore trailing blanks. */
    @Override
    public List<String> keyTerms(String expression, DataType type) {
        return type.kind() == Kind.VARCHAR
                ? List.of(expression, "OCTET_LENGTH(" + expression + ")")
                : List.of(expression);
    }

    /** DELETE takes no alias. */
    @Override
    public String subject(TableName table) {
        return sql().quote(table);
    }

    /** ALTER COLUMN changes only a VARCHAR's size. For any other change a new column takes the old one's name. */
    @Override
    public List<String> statements(TableName table, TableChange change) {
        if (change instanceof TableChange.Widen widen) {
            String column = sql().quote(widen.column().name());
            if (lengthens(widen)) {
                return List.of(alter(table) + "ALTER COLUMN " + column + " TYPE " + sql().typeName(widen.type()));
            }
            return replace(table, widen.column(), widen.type(), column);
        }
        if (change instanceof TableChange.Retype retype) {
            return replace(table, retype.column(), retype.type(), "NULL");
        }
        return super.statements(table, change);
    }

    private List<String> replace(TableName table, StoredColumn old, DataType type, String value) {
        Column added = Column.of(Warehouse.RESERVED + "_new", type);
        String name = sql().quote(added.name());
        return List.of(
                alter(table) + "ADD COLUMN " + definition(added),
                "UPDATE " + sql().quote(table) + " SET " + name + " = " + cast(value, type, sql().typeName(type)),
                alter(table) + "DROP COLUMN " + sql().quote(old.name()),
                alter(table) + "RENAME COLUMN " + name + " TO " + sql().quote(old.name()));
    }
}
