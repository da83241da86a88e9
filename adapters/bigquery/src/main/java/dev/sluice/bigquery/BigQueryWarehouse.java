package dev.sluice.bigquery;

import static dev.sluice.bigquery.BigQueryDialect.GOOGLE_SQL;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.PublishingTurns;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.database.warehouse.TableArrangement;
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
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** BigQuery as a warehouse. */
final class BigQueryWarehouse extends Warehouse {
    static final String PARTITION_BY = "partition_by";

    static final Setting<BigQueryPartitioning.Period> PARTITION_PERIOD =
            Setting.choice("partition_period", BigQueryPartitioning.Period.class, "how much time each partition holds");
    private static final String CLUSTER_BY = "cluster_by";
    private static final int MOST_CLUSTERED = 4;

    /** A value must fit in one block of an Avro file, of which BigQuery takes up to 16 MB. */
    private static final int MAX_VALUE_BYTES = 15_000_000;

    private static final Pattern RESERVED_PREFIX =
            Pattern.compile("(?i)_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER|_CHANGE_");

    private static final JsonFactory JSON = new JsonFactory();

    private final BigQueryDatabase database;
    final ScratchTables scratch;
    final PublishingTurns turns = new PublishingTurns();
    final Optional<StagingArea> staging;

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
        return new BigQueryWorkspace(database.open(execution), this);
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
    public List<Setting<?>> options() {
        return List.of(PARTITION_PERIOD);
    }

    @Override
    public void check(TableArrangement arrangement, List<Column> rankedBy) {
        List<Column> partition = arrangement.of(PARTITION_BY);
        List<Column> cluster = arrangement.of(CLUSTER_BY);
        if (partition.size() > 1
                || partition.stream().anyMatch(column -> !column.type().kind().isDated())) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, "partition_by takes one date or timestamp column.");
        }
        if (cluster.size() > MOST_CLUSTERED || !cluster.stream().allMatch(BigQueryWarehouse::canCluster)) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "cluster_by takes at most four columns, and none that is floating-point, binary, a time of day or JSON.");
        }
        if (rankedBy.stream().anyMatch(column -> column.type().kind().isFloatingPoint())) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "In BigQuery, INCREMENTAL BY cannot go with a floating-point key. CAST the key in the query.");
        }
    }

    private static boolean canCluster(Column column) {
        Kind kind = column.type().kind();
        return !kind.isFloatingPoint() && kind != Kind.BINARY && kind != Kind.TIME && kind != Kind.JSON;
    }

    /** BigQuery has no indexes, so a merge finds its rows by the clustering. */
    @Override
    protected String arrange(TableChange.Create create) {
        List<Column> key = StoredColumn.shown(create.key()).stream()
                .filter(BigQueryWarehouse::canCluster)
                .limit(MOST_CLUSTERED)
                .toList();
        List<Column> cluster = create.arrangement().columns().getOrDefault(CLUSTER_BY, key);
        return BigQueryPartitioning.of(create)
                        .map(partitioning -> " PARTITION BY " + partitioning.clause())
                        .orElse("")
                + (cluster.isEmpty() ? "" : " CLUSTER BY " + names(cluster));
    }

    @Override
    public Optional<String> verbatimJson() {
        return Optional.empty();
    }

    /** TO_JSON_STRING writes SQL's NULL as it does JSON's null, so the two are kept apart here. */
    @Override
    protected String asText(String expression, StoredColumn column) {
        return column.type().kind() == Kind.JSON
                ? "CASE WHEN " + expression + " IS NOT NULL THEN TO_JSON_STRING(" + expression + ") END"
                : super.asText(expression, column);
    }

    /** A dataset can give all of its text a collation that ignores case. */
    @Override
    protected String exactText(String expression) {
        return "COLLATE(" + expression + ", '')";
    }

    /** {@link #checkJson} has refused any number that would change, and the exact mode refuses some that would not. */
    @Override
    public String cast(String expression, DataType from, StoredColumn to) {
        Kind kind = to.type().kind();
        if (kind == Kind.JSON) {
            return "PARSE_JSON(" + expression + ", wide_number_mode => 'round')";
        }
        boolean changesZone = kind.isDated() && (kind == Kind.INSTANT) != (from.kind() == Kind.INSTANT);
        return changesZone
                ? GOOGLE_SQL.inUtc(expression, to.type())
                : "CAST(" + expression + " AS " + BigQueryTypes.unsized(to.declared()) + ")";
    }

    @Override
    public List<String> statements(TableName table, TableChange change) {
        if (change instanceof TableChange.CreateSchema) {
            throw new SluiceException(
                    ErrorCode.UNKNOWN_TABLE,
                    "There is no dataset " + table.schema().name() + ". Create it in the location of the default one.");
        }
        if (change instanceof TableChange.Create create) {
            return List.of(createTable(table, create, "")
                    + arrange(create)
                    + (create.comment().isEmpty() ? "" : " " + description(create.comment())));
        }
        if (change instanceof TableChange.Comment comment) {
            return List.of(alter(table) + "SET " + description(comment.comment()));
        }
        if (change instanceof TableChange.Retype retype) {
            throw cannotChange(retype.column(), retype.to().type());
        }
        if (change instanceof TableChange.Widen widen
                && widen.to().type().kind().isDated()) {
            throw cannotChange(widen.column(), widen.to().type());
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
