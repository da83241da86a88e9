package dev.sluice.jdbc.metadata;

import static java.sql.DatabaseMetaData.bestRowNotPseudo;
import static java.sql.DatabaseMetaData.bestRowSession;
import static java.sql.DatabaseMetaData.columnNoNulls;
import static java.sql.DatabaseMetaData.columnNullable;
import static java.sql.DatabaseMetaData.functionColumnIn;
import static java.sql.DatabaseMetaData.functionNoTable;
import static java.sql.DatabaseMetaData.functionNullableUnknown;
import static java.sql.DatabaseMetaData.functionReturnsTable;
import static java.sql.DatabaseMetaData.importedKeyNoAction;
import static java.sql.DatabaseMetaData.importedKeyNotDeferrable;

import dev.sluice.jdbc.metadata.SchemaWalk.PlacedTable;
import dev.sluice.jdbc.result.ReportedType;
import dev.sluice.planner.function.Functions;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ForeignKey;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** DatabaseMetaData's listings of what is in the schemas, each in the layout and order that JDBC gives it. */
record SchemaListings(SchemaWalk walk) {
    static final String ROW_COLUMNS = "SCOPE:short COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int"
            + " BUFFER_LENGTH:int DECIMAL_DIGITS:short PSEUDO_COLUMN:short";
    static final String KEY_COLUMNS = "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM"
            + " FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:short UPDATE_RULE:short DELETE_RULE:short FK_NAME PK_NAME"
            + " DEFERRABILITY:short";

    MetadataRows schemas(NamePattern schemas) {
        MetadataRows listing = new MetadataRows("TABLE_SCHEM TABLE_CATALOG");
        walk.schemas(schemas).forEach(name -> listing.add().set("TABLE_SCHEM", name));
        return listing.sortedBy("TABLE_SCHEM");
    }

    MetadataRows tables(NamePattern schemas, NamePattern tables, Predicate<String> types) {
        MetadataRows listing =
                new MetadataRows("TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM"
                        + " TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION");
        for (PlacedTable place : walk.tables(
                schemas,
                info -> tables.test(info.name()) && types.test(info.kind().name()))) {
            row(listing, place)
                    .set("TABLE_TYPE", place.info().kind().name())
                    .set("REMARKS", orNull(place.info().remarks()));
        }
        return listing.sortedBy("TABLE_TYPE", "TABLE_SCHEM", "TABLE_NAME");
    }

    MetadataRows privileges(NamePattern schemas, NamePattern tables) {
        MetadataRows listing =
                new MetadataRows("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
        for (PlacedTable place : walk.tables(schemas, info -> tables.test(info.name()))) {
            row(listing, place).set("GRANTEE", "").set("PRIVILEGE", "SELECT").set("IS_GRANTABLE", "NO");
        }
        return listing.sortedBy("TABLE_SCHEM", "TABLE_NAME");
    }

    MetadataRows columns(NamePattern schemas, NamePattern tables, NamePattern wanted) {
        MetadataRows listing = new MetadataRows("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME"
                + " COLUMN_SIZE:int BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS"
                + " COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int"
                + " IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short IS_AUTOINCREMENT"
                + " IS_GENERATEDCOLUMN");
        eachTable(schemas, tables, (place, table) -> {
            List<Column> columns = table.columns();
            List<String> names = Names.unique(columns.stream().map(Column::name).toList());
            for (int i = 0; i < columns.size(); i++) {
                if (wanted.test(names.get(i))) {
                    describe(row(listing, place), columns.get(i))
                            .set("COLUMN_NAME", names.get(i))
                            .set("REMARKS", orNull(table.remarks(columns.get(i))))
                            .set("ORDINAL_POSITION", i + 1);
                }
            }
        });
        return listing.sortedBy("TABLE_SCHEM", "TABLE_NAME");
    }

    private static MetadataRows.ListingRow describe(MetadataRows.ListingRow row, Column column) {
        Kind kind = column.type().kind();
        long octets = 4L * ReportedType.of(column.type()).precision();
        return sized(row, column)
                .set("NUM_PREC_RADIX", kind.isNumber() ? 10 : null)
                .set("CHAR_OCTET_LENGTH", kind.isText() ? Math.min(octets, Integer.MAX_VALUE) : null)
                .set("NULLABLE", column.nullable() ? columnNullable : columnNoNulls)
                .set("IS_NULLABLE", column.nullable() ? "YES" : "NO")
                .set("IS_AUTOINCREMENT", "NO")
                .set("IS_GENERATEDCOLUMN", "NO");
    }

    MetadataRows primaryKeys(NamePattern schemas, NamePattern tables) {
        MetadataRows listing = new MetadataRows("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:short PK_NAME");
        eachTable(schemas, tables, (place, table) -> {
            for (int i = 0; i < table.key().size(); i++) {
                row(listing, place)
                        .set("COLUMN_NAME", table.key().get(i).name())
                        .set("KEY_SEQ", i + 1)
                        .set("PK_NAME", keyName(place.info().name()));
            }
        });
        return listing.sortedBy("TABLE_SCHEM", "TABLE_NAME", "COLUMN_NAME");
    }

    MetadataRows rowIdentifier(NamePattern schemas, NamePattern tables) {
        MetadataRows listing = new MetadataRows(ROW_COLUMNS);
        eachTable(
                schemas,
                tables,
                (place, table) -> table.key()
                        .forEach(column -> sized(listing.add(), column)
                                .set("SCOPE", bestRowSession)
                                .set("PSEUDO_COLUMN", bestRowNotPseudo)));
        return listing;
    }

    /** Views have no foreign keys, so those of a whole schema are listed without building its views. */
    MetadataRows foreignKeys(NamePattern schemas, NamePattern children, NamePattern parents) {
        MetadataRows listing = new MetadataRows(KEY_COLUMNS);
        walk.open(
                walk.tables(schemas, info -> info.kind() == TableInfo.Kind.TABLE && children.test(info.name())),
                (place, table) -> table.foreignKeys().stream()
                        .filter(key -> parents.test(key.targetTable()))
                        .forEach(key -> add(listing, place, key)));
        return listing.sortedBy("PKTABLE_SCHEM", "PKTABLE_NAME", "FKTABLE_NAME");
    }

    private static void add(MetadataRows listing, PlacedTable place, ForeignKey key) {
        for (int i = 0; i < key.columns().size(); i++) {
            listing.add()
                    .set("PKTABLE_SCHEM", place.schema())
                    .set("PKTABLE_NAME", key.targetTable())
                    .set("PKCOLUMN_NAME", key.targetColumns().get(i))
                    .set("FKTABLE_SCHEM", place.schema())
                    .set("FKTABLE_NAME", place.info().name())
                    .set("FKCOLUMN_NAME", key.columns().get(i).name())
                    .set("KEY_SEQ", i + 1)
                    .set("UPDATE_RULE", importedKeyNoAction)
                    .set("DELETE_RULE", importedKeyNoAction)
                    .set("FK_NAME", key.name())
                    .set("PK_NAME", keyName(key.targetTable()))
                    .set("DEFERRABILITY", importedKeyNotDeferrable);
        }
    }

    /** The scalar functions, which are in no schema, then the sources' table functions. */
    MetadataRows functions(NamePattern schemas, NamePattern wanted) {
        MetadataRows listing =
                new MetadataRows("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short SPECIFIC_NAME");
        Arrays.stream(Functions.Family.values())
                .flatMap(family -> Functions.TABLE.names(family).stream())
                .filter(name -> schemas.test("") && wanted.test(name))
                .forEach(name -> function(listing, null, name).set("FUNCTION_TYPE", functionNoTable));
        walk.functions(schemas, wanted)
                .forEach(found ->
                        function(listing, found.schema(), found.name()).set("FUNCTION_TYPE", functionReturnsTable));
        return listing.sortedBy("FUNCTION_SCHEM", "FUNCTION_NAME");
    }

    MetadataRows functionParameters(NamePattern schemas, NamePattern functions, NamePattern wanted) {
        MetadataRows listing =
                new MetadataRows("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:short"
                        + " DATA_TYPE:int TYPE_NAME PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS"
                        + " CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME");
        for (SchemaWalk.PlacedFunction found : walk.functions(schemas, functions)) {
            List<Column> parameters = found.function().parameters();
            for (int i = 0; i < parameters.size(); i++) {
                Column parameter = parameters.get(i);
                ReportedType type = ReportedType.of(parameter.type());
                if (wanted.test(parameter.name())) {
                    typed(function(listing, found.schema(), found.name()), parameter)
                            .set("COLUMN_TYPE", functionColumnIn)
                            .set("PRECISION", type.precision())
                            .set("SCALE", type.scale())
                            .set("NULLABLE", functionNullableUnknown)
                            .set("ORDINAL_POSITION", i + 1)
                            .set("IS_NULLABLE", "");
                }
            }
        }
        return listing.sortedBy("FUNCTION_SCHEM", "FUNCTION_NAME");
    }

    private void eachTable(NamePattern schemas, NamePattern tables, BiConsumer<PlacedTable, Table> action) {
        walk.open(walk.tables(schemas, info -> tables.test(info.name())), action);
    }

    private static MetadataRows.ListingRow function(MetadataRows listing, @Nullable String schema, String name) {
        return listing.add()
                .set("FUNCTION_SCHEM", schema)
                .set("FUNCTION_NAME", name)
                .set("SPECIFIC_NAME", name);
    }

    private static MetadataRows.ListingRow row(MetadataRows listing, PlacedTable place) {
        return listing.add()
                .set("TABLE_SCHEM", place.schema())
                .set("TABLE_NAME", place.info().name());
    }

    private static MetadataRows.ListingRow typed(MetadataRows.ListingRow row, Column column) {
        ReportedType type = ReportedType.of(column.type());
        return row.set("COLUMN_NAME", column.name())
                .set("DATA_TYPE", type.code())
                .set("TYPE_NAME", type.name());
    }

    private static MetadataRows.ListingRow sized(MetadataRows.ListingRow row, Column column) {
        ReportedType type = ReportedType.of(column.type());
        return typed(row, column)
                .set("COLUMN_SIZE", type.precision())
                .set("DECIMAL_DIGITS", column.type().kind().isText() ? null : type.scale());
    }

    private static String keyName(String table) {
        return "PK_" + table;
    }

    private static @Nullable String orNull(String remarks) {
        return remarks.isEmpty() ? null : remarks;
    }
}
