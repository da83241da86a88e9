package dev.sluice.mysql;

import dev.sluice.database.PrintedValues;
import dev.sluice.database.StoredColumn;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Maps MySQL's types to Sluice's, and says how to get at the values of each. */
final class MySqlTypes {
    private static final Pattern DECLARED = Pattern.compile("([a-z]+)(?:\\((\\d+)(?:,(\\d+))?\\))?.*", Pattern.DOTALL);

    private MySqlTypes() {}

    /** Takes a type as {@code information_schema} prints it, such as {@code int(10) unsigned}. */
    static StoredColumn column(String name, String declared, boolean nullable) {
        Matcher parts = DECLARED.matcher(Names.fold(declared));
        String base = parts.matches() ? parts.group(1) : "";
        int size = base.isEmpty() || parts.group(2) == null ? DataType.UNSPECIFIED : Integer.parseInt(parts.group(2));
        boolean unsigned = Names.fold(declared).contains(" unsigned");
        DataType type = switch (base) {
            case "tinyint", "boolean", "year" -> DataType.SMALLINT;
            case "smallint" -> unsigned ? DataType.INTEGER : DataType.SMALLINT;
            case "mediumint" -> DataType.INTEGER;
            case "int", "integer" -> unsigned ? DataType.BIGINT : DataType.INTEGER;
            case "bigint" -> unsigned ? DataType.decimal(20, 0) : DataType.BIGINT;
            case "bit" -> size <= 1 ? DataType.BOOLEAN : size < 64 ? DataType.BIGINT : DataType.decimal(20, 0);
            case "decimal" ->
                size < 1
                        ? DataType.ANY_DECIMAL
                        : DataType.decimal(size, parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
            case "float" -> DataType.REAL;
            case "double" -> DataType.DOUBLE;
            case "char", "varchar" -> DataType.varchar(size);
            case "json" -> DataType.JSON;
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "vector" -> DataType.BINARY;
            case "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" -> DataType.BINARY;
            case "date" -> DataType.DATE;
            case "time" -> DataType.TIME;
            case "datetime" -> DataType.TIMESTAMP;
            case "timestamp" -> DataType.INSTANT;
            default -> DataType.VARCHAR;
        };
        boolean converted = type.kind().isDated()
                || type.kind().isFloatingPoint()
                || base.matches("bit|year")
                || (type.kind() == Kind.VARCHAR && !base.matches(".*(char|text)"));
        // Even a column that is NOT NULL can hold the zero date.
        return new StoredColumn(
                new Column(name, type, nullable || type.kind().isDated()),
                declared,
                converted ? StoredColumn.StorageForm.CONVERTED : StoredColumn.StorageForm.SAME);
    }

    /**
     * A column's value as Sluice shows it. The zero date is NULL. Arithmetic makes a BIT a number, keeps a YEAR from
     * taking 70 for 1970, and gives a FLOAT all of its digits.
     */
    static String value(String name, StoredColumn column) {
        Kind kind = column.type().kind();
        if (column.form() != StoredColumn.StorageForm.CONVERTED || kind.isText()) {
            return name;
        }
        return kind.isDated()
                ? "(CASE WHEN " + name + " + 0 <> 0 THEN " + name + " END)"
                : "(" + name + (kind.isFloatingPoint() ? " + 0e0)" : " + 0)");
    }

    /** Reads a value as the server prints it. */
    static @Nullable Object parse(String text, DataType type) {
        if (type.kind() == Kind.REAL) {
            return (float) Double.parseDouble(text);
        }
        if (type.kind().isDated() && text.matches("[-0 :.]+")) {
            return null;
        }
        try {
            return type.kind() == Kind.BOOLEAN ? !text.matches("0|false") : PrintedValues.parse(text, type);
        } catch (SluiceException e) {
            throw type.kind().isNumber() ? e : e.adding("Read it as text, with CAST(... AS CHAR) in native_query.");
        }
    }
}
