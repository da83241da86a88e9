package dev.sluice.bigquery;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** BigQuery as a warehouse. */
final class BigQueryWarehouse extends Warehouse {
    private static final String PARTITION_BY = "partition_by";

    private static final String CLUSTER_BY = "cluster_by";

    /** Under the 16 MB of an Avro block. */
    private static final int MAX_VALUE_BYTES = 15_000_000;

    private static final Pattern RESERVED_PREFIX =
            Pattern.compile("(?i)_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER|_CHANGE_");

    private static final JsonFactory JSON = new JsonFactory();

    private final BigQueryDatabase database;
    private final ScratchTables scratch;
    private final Optional<StagingArea> staging;

    BigQueryWarehouse(BigQueryDatabase database, Settings settings) {
        super(database);
        GoogleApi api = database.api();
        this.database = database;
        this.scratch = new ScratchTables(api, database.dataset());
        this.staging = settings.find(BigQueryType.STAGING)
                .map(location -> new StagingArea(location, new CloudStorage(api, location)));
    }

    @Override
    public WarehouseLimits limits() {
        return new WarehouseLimits(
                76,
                38,
                1,
                9999,
                MAX_VALUE_BYTES,
                MAX_VALUE_BYTES,
                300,
                /* lengthInBytes= */ false,
                /* nulInText= */ true);
    }

    @Override
    public Workspace open(Execution execution) {
        return new BigQueryWorkspace(database.open(execution), this, scratch, staging);
    }

    @Override
    public boolean isHeld(DatabaseSession session, String load) {
        TableName hold = database.dataset().table(Warehouse.holdTable(load));
        return session.describe(hold).isPresent();
    }

    @Override
    public Set<String> stagedLoads() {
        try (DatabaseSession session = database.open(Execution.detached())) {
            Set<String> loads = new HashSet<>(Warehouse.loadsIn(
                    session.tables(database.dataset()).stream().map(TableInfo::name)));
            staging.ifPresent(area -> loads.addAll(area.loads()));
            return loads;
        }
    }

    @Override
    public void removeStaged(String load) {
        scratch.drop(Warehouse.stagingTable(load));
        staging.ifPresent(area -> area.remove(load));
    }

    @Override
    public String legalName(String name) {
        return name.replaceAll("[^\\p{L}\\p{M}\\p{N}_]", "_");
    }

    @Override
    public String legalColumnName(String name) {
        String legal = legalName(name);
        return RESERVED_PREFIX.matcher(legal).lookingAt() ? "c" + legal : legal;
    }

    /** BigQuery keeps a number in JSON as a 64-bit integer or as a double. */
    @Override
    public void checkJson(String json) {
        try (JsonParser parser = JSON.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isNumeric() && !survives(parser.getDecimalValue(), token)) {
                    throw new SluiceException(
                            ErrorCode.OUT_OF_RANGE,
                            "BigQuery's JSON would round the number " + parser.getText()
                                    + ". Load the column as VARCHAR, with the types option.");
                }
            }
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.INVALID_VALUE, "The text is not JSON that BigQuery can hold.", e);
        }
    }

    private static boolean survives(BigDecimal number, JsonToken token) {
        if (token == JsonToken.VALUE_NUMBER_INT
                && number.toBigInteger().bitLength() <= (number.signum() < 0 ? 63 : 64)) {
            return true;
        }
        double nearest = number.doubleValue();
        int digits = number.stripTrailingZeros().precision();
        return Double.isFinite(nearest) && new BigDecimal(nearest, new MathContext(digits)).compareTo(number) == 0;
    }

    @Override
    public List<String> arrangements() {
        return List.of(PARTITION_BY, CLUSTER_BY);
    }

    @Override
    protected String arrange(Map<String, List<Column>> arrangement) {
        List<Column> partition = arrangement.getOrDefault(PARTITION_BY, List.of());
        List<Column> cluster = arrangement.getOrDefault(CLUSTER_BY, List.of());
        String clauses = "";
        if (!partition.isEmpty()) {
            Kind kind = partition.get(0).type().kind();
            if (partition.size() > 1 || !kind.isDated()) {
                throw new SluiceException(ErrorCode.INVALID_QUERY, "partition_by takes one date or timestamp column.");
            }
            clauses = " PARTITION BY " + (kind == Kind.DATE ? names(partition) : "DATE(" + names(partition) + ")");
        }
        if (cluster.size() > 4) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, "cluster_by takes at most four columns.");
        }
        return clauses + (cluster.isEmpty() ? "" : " CLUSTER BY " + names(cluster));
    }

    @Override
    public String cast(String expression, DataType type, String typeName) {
        return type.kind() == Kind.JSON
                ? "PARSE_JSON(" + expression + ")"
                : super.cast(expression, type, BigQueryTypes.unsized(typeName));
    }

    @Override
    public List<String> statements(TableName table, TableChange change) {
        if (change instanceof TableChange.CreateSchema) {
            throw new SluiceException(
                    ErrorCode.UNKNOWN_TABLE,
                    "There is no dataset " + table.schema().name() + ". Create it in the location of the default one.");
        }
        if (change instanceof TableChange.Create create) {
            return List.of(createTable(table, create)
                    + (create.comment().isEmpty() ? "" : " " + description(create.comment())));
        }
        if (change instanceof TableChange.Comment comment) {
            return List.of(alter(table) + "SET " + description(comment.comment()));
        }
        if (change instanceof TableChange.Retype retype) {
            throw cannotChange(retype.column(), retype.type());
        }
        if (change instanceof TableChange.Widen widen && widen.type().kind().isDated()) {
            throw cannotChange(widen.column(), widen.type());
        }
        return super.statements(table, change);
    }

    private String description(String text) {
        return "OPTIONS (description = " + sql().text(text) + ")";
    }

    private SluiceException cannotChange(StoredColumn column, DataType type) {
        return new SluiceException(
                ErrorCode.NOT_SUPPORTED,
                "BigQuery cannot change the column " + column.name() + " from " + sql().typeName(column.type()) + " to "
                        + sql().typeName(type) + ". CAST it in the query, or drop the column first.");
    }
}
