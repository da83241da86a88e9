package dev.sluice.database;

import dev.sluice.spi.DataType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.List;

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
}
