package dev.sluice.database.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.database.StoredColumn;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the types that a catalogue prints. One that is neither standard nor an alias is shown as text.
 *
 * @param aliases for each of the database's own names, in lower case, the standard type with the same values
 */
public record TypeNames(Map<String, String> aliases) implements JdbcDialect.ColumnMaker {
    private static final Pattern SIZE = Pattern.compile("\\((\\d+)(?:, ?(\\d+))?\\)");

    @Override
    public StoredColumn column(String name, String declared, boolean nullable) {
        String own = Names.fold(SIZE.matcher(declared).replaceFirst(""));
        String standard = aliases.getOrDefault(own, own);
        Matcher size = SIZE.matcher(standard + declared);
        boolean sized = size.find();
        int first = sized ? Integer.parseInt(size.group(1)) : DataType.UNSPECIFIED;
        int second = sized && size.group(2) != null ? Integer.parseInt(size.group(2)) : 0;
        String base = SIZE.matcher(standard).replaceFirst("");
        DataType type = switch (base) {
            case "boolean" -> DataType.BOOLEAN;
            case "smallint" -> DataType.SMALLINT;
            case "integer" -> DataType.INTEGER;
            case "bigint" -> DataType.BIGINT;
            case "decimal", "numeric" ->
                sized ? DataType.decimal(Math.max(first, second), second) : DataType.ANY_DECIMAL;
            case "real" -> DataType.REAL;
            case "double precision" -> DataType.DOUBLE;
            case "varchar", "character varying", "character" -> DataType.varchar(first);
            case "json" -> DataType.JSON;
            case "blob", "binary varying" -> DataType.BINARY;
            case "date" -> DataType.DATE;
            case "time", "time without time zone" -> DataType.TIME;
            case "timestamp", "timestamp without time zone" -> DataType.TIMESTAMP;
            case "timestamp with time zone" -> DataType.INSTANT;
            default -> null;
        };
        int digits = sized && base.startsWith("time") ? first : 6;
        StoredColumn.StorageForm form = type == null || digits > 6
                ? StoredColumn.StorageForm.CONVERTED
                : digits < 6 ? StoredColumn.StorageForm.COARSE : StoredColumn.StorageForm.SAME;
        return new StoredColumn(new Column(name, requireNonNullElse(type, DataType.VARCHAR), nullable), declared, form)
                .trimmed(base.equals("character"));
    }
}
