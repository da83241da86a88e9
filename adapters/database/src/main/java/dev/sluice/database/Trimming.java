package dev.sluice.database;

import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which text loses its trailing spaces. */
public enum Trimming {
    /** Only that of a type which pads its values. */
    PADDING,
    ALL,
    NONE;

    public static final Setting<Boolean> SETTING = Setting.flag(
            "trimTrailingSpaces", "true trims all text, and false none; by default only CHAR's padding is trimmed");

    public static Trimming of(Settings settings) {
        return settings.find(SETTING).map(all -> all ? ALL : NONE).orElse(PADDING);
    }

    public List<StoredColumn> apply(List<StoredColumn> columns) {
        return columns.stream()
                .map(column -> this != PADDING && column.type().kind() == DataType.Kind.VARCHAR
                        ? column.trimmed(this == ALL)
                        : column)
                .toList();
    }

    /** Some fields of each row, without the trailing spaces of the columns that are {@linkplain StoredColumn#trimmed()}. */
    public static RowStream pick(RowStream rows, List<StoredColumn> columns, int[] fields) {
        return rows.map(whole -> {
            @Nullable Object[] row = new Object[fields.length];
            for (int i = 0; i < fields.length; i++) {
                Object value = whole[fields[i]];
                row[i] = columns.get(fields[i]).trimmed() && value instanceof String text ? trim(text) : value;
            }
            return row;
        });
    }

    private static String trim(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }
}
