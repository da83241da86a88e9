package dev.sluice.jdbc.metadata;

import static dev.sluice.jdbc.metadata.NamePattern.exactly;
import static dev.sluice.jdbc.metadata.NamePattern.like;

import dev.sluice.jdbc.SluiceVersion;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.jdbc.result.ReportedType;
import dev.sluice.jdbc.session.Session;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Execution;
import dev.sluice.spi.TableInfo;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a connection can say of itself and its schemas. There are no catalogs, and one that a call names is ignored. */
public final class SluiceMetaData extends DriverFeatures {
    private static final String NAME = "Sluice";

    /** Builds a listing as a statement of the connection, so that it has warnings and errors like any other. */
    @FunctionalInterface
    public interface ListingRunner {
        ResultSet run(BiFunction<Session, Execution, MetadataRows> listing) throws SQLException;
    }

    private final Connection connection;
    private final String redactedUrl;
    private final ListingRunner runner;

    public SluiceMetaData(Connection connection, String redactedUrl, ListingRunner runner) {
        this.connection = connection;
        this.redactedUrl = redactedUrl;
        this.runner = runner;
    }

    private ResultSet list(Function<SchemaListings, MetadataRows> listing) throws SQLException {
        return runner.run(
                (session, execution) -> listing.apply(new SchemaListings(new SchemaWalk(session, execution))));
    }

    private ResultSet none(String layout) throws SQLException {
        return list(listings -> new MetadataRows(layout));
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return redactedUrl;
    }

    @Override
    public String getUserName() {
        return "";
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return connection.isReadOnly();
    }

    @Override
    public String getDatabaseProductName() {
        return NAME;
    }

    @Override
    public String getDatabaseProductVersion() {
        return SluiceVersion.CURRENT.text();
    }

    @Override
    public int getDatabaseMajorVersion() {
        return SluiceVersion.CURRENT.major();
    }

    @Override
    public int getDatabaseMinorVersion() {
        return SluiceVersion.CURRENT.minor();
    }

    @Override
    public String getDriverName() {
        return NAME + " JDBC Driver";
    }

    @Override
    public String getDriverVersion() {
        return SluiceVersion.CURRENT.text();
    }

    @Override
    public int getDriverMajorVersion() {
        return SluiceVersion.CURRENT.major();
    }

    @Override
    public int getDriverMinorVersion() {
        return SluiceVersion.CURRENT.minor();
    }

    @Override
    public String getSQLKeywords() {
        return String.join(",", Commands.reservedWords());
    }

    @Override
    public boolean supportsConvert(int from, int to) {
        Optional<Kind> source = ReportedType.forCode(from).map(DataType::kind);
        Optional<Kind> target = ReportedType.forCode(to).map(DataType::kind);
        if (source.isEmpty() || target.isEmpty()) {
            return false;
        }
        Predicate<Predicate<Kind>> both = test -> test.test(source.get()) && test.test(target.get());
        return source.equals(target)
                || source.get().isText()
                || target.get().isText()
                || both.test(Kind::isNumber)
                || both.test(Kind::isDated);
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        return list(listings -> listings.schemas(like(schema)));
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        MetadataRows listing = new MetadataRows("TABLE_TYPE");
        Arrays.stream(TableInfo.Kind.values()).forEach(kind -> listing.add().set("TABLE_TYPE", kind.name()));
        return list(listings -> listing);
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String @Nullable [] types)
            throws SQLException {
        return list(listings -> listings.tables(
                like(schema),
                like(table),
                type -> types == null || Arrays.stream(types).anyMatch(type::equalsIgnoreCase)));
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        return list(listings -> listings.columns(like(schema), like(table), like(column)));
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return list(listings -> listings.primaryKeys(exactly(schema), exactly(table)));
    }

    @Override
    public ResultSet getBestRowIdentifier(
            @Nullable String catalog, @Nullable String schema, String table, int scope, boolean nullable)
            throws SQLException {
        return list(listings -> listings.rowIdentifier(exactly(schema), exactly(table)));
    }

    @Override
    public ResultSet getTablePrivileges(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return list(listings -> listings.privileges(like(schema), like(table)));
    }

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(null, null, null, catalog, schema, table);
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(catalog, schema, table, null, null, null);
    }

    @Override
    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parent,
            @Nullable String childCatalog,
            @Nullable String childSchema,
            @Nullable String child)
            throws SQLException {
        // A key never leaves its schema.
        if (parentSchema != null && childSchema != null && !parentSchema.equalsIgnoreCase(childSchema)) {
            return none(SchemaListings.KEY_COLUMNS);
        }
        NamePattern schema = exactly(parentSchema != null ? parentSchema : childSchema);
        return list(listings -> listings.foreignKeys(schema, exactly(child), exactly(parent)));
    }

    @Override
    public ResultSet getFunctions(@Nullable String catalog, @Nullable String schema, @Nullable String function)
            throws SQLException {
        return list(listings -> listings.functions(like(schema), like(function)));
    }

    @Override
    public ResultSet getFunctionColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String function, @Nullable String column)
            throws SQLException {
        return list(listings -> listings.functionParameters(like(schema), like(function), like(column)));
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        MetadataRows listing = new MetadataRows(
                "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:short"
                        + " CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean"
                        + " LOCAL_TYPE_NAME MINIMUM_SCALE:short MAXIMUM_SCALE:short SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int");
        for (Kind kind : Kind.values()) {
            boolean decimal = kind == Kind.DECIMAL;
            ReportedType type = ReportedType.of(
                    decimal ? DataType.decimal(DataType.MAX_PRECISION, DataType.MAX_PRECISION) : DataType.of(kind));
            boolean quoted = !kind.isNumber() && kind != Kind.BOOLEAN;
            listing.add()
                    .set("TYPE_NAME", type.name())
                    .set("DATA_TYPE", type.code())
                    .set("PRECISION", type.precision())
                    .set(
                            "LITERAL_PREFIX",
                            !quoted ? null : kind.isText() ? "'" : kind == Kind.BINARY ? "X'" : type.name() + " '")
                    .set("LITERAL_SUFFIX", quoted ? "'" : null)
                    .set("CREATE_PARAMS", decimal ? "precision,scale" : null)
                    .set("NULLABLE", typeNullable)
                    .set("CASE_SENSITIVE", kind.isText())
                    .set("SEARCHABLE", kind.isText() ? typeSearchable : typePredBasic)
                    .set("UNSIGNED_ATTRIBUTE", false)
                    .set("FIXED_PREC_SCALE", false)
                    .set("AUTO_INCREMENT", false)
                    .set("MINIMUM_SCALE", 0)
                    .set("MAXIMUM_SCALE", type.scale())
                    .set("NUM_PREC_RADIX", 10);
        }
        return list(listings -> listing.sortedBy("DATA_TYPE"));
    }

    // What Sluice has none of.

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return none("TABLE_CAT");
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        return none("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION");
    }

    @Override
    public ResultSet getProcedures(String catalog, String schema, String name) throws SQLException {
        return none(
                "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS PROCEDURE_TYPE:short SPECIFIC_NAME");
    }

    @Override
    public ResultSet getProcedureColumns(String catalog, String schema, String name, String column)
            throws SQLException {
        return none(
                "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int TYPE_NAME PRECISION:int"
                        + " LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int"
                        + " CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME");
    }

    @Override
    public ResultSet getColumnPrivileges(String catalog, String schema, String table, String column)
            throws SQLException {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    public ResultSet getVersionColumns(String catalog, String schema, String table) throws SQLException {
        return none(SchemaListings.ROW_COLUMNS);
    }

    @Override
    public ResultSet getIndexInfo(String catalog, String schema, String table, boolean unique, boolean approximate)
            throws SQLException {
        return none(
                "TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:short ORDINAL_POSITION:short"
                        + " COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long FILTER_CONDITION");
    }

    @Override
    public ResultSet getUDTs(String catalog, String schema, String name, int[] types) throws SQLException {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:short");
    }

    @Override
    public ResultSet getSuperTypes(String catalog, String schema, String name) throws SQLException {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
    }

    @Override
    public ResultSet getSuperTables(String catalog, String schema, String table) throws SQLException {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME");
    }

    @Override
    public ResultSet getAttributes(String catalog, String schema, String type, String name) throws SQLException {
        return none(
                "TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int DECIMAL_DIGITS:int"
                        + " NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int"
                        + " ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short");
    }

    @Override
    public ResultSet getPseudoColumns(String catalog, String schema, String table, String column) throws SQLException {
        return none(
                "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int"
                        + " COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int IS_NULLABLE");
    }
}
