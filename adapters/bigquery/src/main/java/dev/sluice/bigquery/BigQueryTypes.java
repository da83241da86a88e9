package dev.sluice.bigquery;

import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.sluice.database.StoredColumn;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Maps BigQuery's types, as the REST API reports them and as DDL names them, to and from Sluice's. */
final class BigQueryTypes {
    static final DataType NUMERIC = DataType.decimal(38, 9);
    static final DataType BIGNUMERIC = DataType.decimal(76, 38);

    private BigQueryTypes() {}

    /** Whether NUMERIC has this many digits before and after the point. */
    static boolean isNumeric(int whole, int scale) {
        return whole <= NUMERIC.precision() - NUMERIC.scale() && scale <= NUMERIC.scale();
    }

    static StoredColumn column(TableFieldSchema field) {
        String declared = switch (field.getType()) {
            case "INTEGER" -> "INT64";
            case "FLOAT" -> "FLOAT64";
            case "BOOLEAN" -> "BOOL";
            case "RECORD" -> "STRUCT";
            default -> field.getType();
        };
        if ("REPEATED".equals(field.getMode())) {
            declared = "ARRAY<" + declared + ">";
        }
        DataType type = switch (declared) {
            case "BOOL" -> DataType.BOOLEAN;
            case "INT64" -> DataType.BIGINT;
            case "NUMERIC" -> decimal(field, NUMERIC);
            case "BIGNUMERIC" -> decimal(field, BIGNUMERIC);
            case "FLOAT64" -> DataType.DOUBLE;
            case "STRING" ->
                field.getMaxLength() == null
                        ? DataType.VARCHAR
                        : DataType.varchar((int) Math.min(Integer.MAX_VALUE, field.getMaxLength()));
            case "JSON" -> DataType.JSON;
            case "BYTES" -> DataType.BINARY;
            case "DATE" -> DataType.DATE;
            case "TIME" -> DataType.TIME;
            case "DATETIME" -> DataType.TIMESTAMP;
            case "TIMESTAMP" -> DataType.INSTANT;
            default -> null;
        };
        DataType converted = declared.matches("STRUCT|ARRAY.*") ? DataType.JSON : DataType.VARCHAR;
        return new StoredColumn(
                new Column(
                        field.getName(),
                        Objects.requireNonNullElse(type, converted),
                        !"REQUIRED".equals(field.getMode())),
                declared,
                type == null ? StoredColumn.StorageForm.CONVERTED : StoredColumn.StorageForm.SAME,
                /* trimmed= */ false,
                declared.equals("STRUCT") ? columns(field.getFields()) : List.of());
    }

    static List<StoredColumn> columns(@Nullable List<TableFieldSchema> fields) {
        return BigQuerySession.orNone(fields).stream()
                .map(BigQueryTypes::column)
                .toList();
    }

    private static DataType decimal(TableFieldSchema field, DataType unsized) {
        return field.getPrecision() == null
                ? unsized
                : DataType.decimal(
                        field.getPrecision().intValue(),
                        Objects.requireNonNullElse(field.getScale(), 0L).intValue());
    }

    /** A cast and a staging table take a type without its parameters. */
    static String unsized(String typeName) {
        return typeName.replaceFirst("\\(.*", "");
    }

    /** The type in DDL. */
    static String name(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOL";
            case SMALLINT, INTEGER, BIGINT -> "INT64";
            case DECIMAL -> {
                if (type.equals(DataType.ANY_DECIMAL)) {
                    yield "BIGNUMERIC";
                }
                boolean small = isNumeric(type.precision() - type.scale(), type.scale());
                boolean plain = type.equals(NUMERIC) || type.equals(BIGNUMERIC);
                yield (small ? "NUMERIC" : "BIGNUMERIC")
                        + (plain ? "" : "(" + type.precision() + ", " + type.scale() + ")");
            }
            case REAL, DOUBLE -> "FLOAT64";
            case VARCHAR -> type.equals(DataType.VARCHAR) ? "STRING" : "STRING(" + type.precision() + ")";
            case BINARY -> "BYTES";
            case JSON, DATE, TIME -> type.toString();
            case TIMESTAMP -> "DATETIME";
            case INSTANT -> "TIMESTAMP";
        };
    }

    /** The name of the smaller decimal type that holds the value. */
    static String holding(BigDecimal value) {
        return isNumeric(value.precision() - value.scale(), value.scale()) ? "NUMERIC" : "BIGNUMERIC";
    }
}
