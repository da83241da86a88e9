package dev.sluice.loader;

import dev.sluice.spi.DataType;
import dev.sluice.spi.config.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The OPTIONS of LOAD INTO that every warehouse takes. */
final class LoadOptions {
    enum NewColumns {
        ADD,
        ERROR
    }

    enum LayoutPolicy {
        FLEXIBLE,
        FIXED
    }

    enum MissingRows {
        KEEP,
        DELETE,
        MARK
    }

    enum MissingColumns {
        KEEP,
        DROP,
        ERROR
    }

    static final Setting<Boolean> FULL =
            Setting.flag("full", "read every row, whatever the bound").withDefault("false");
    static final Setting<MissingRows> DELETE_MISSING = Setting.of(
                    "delete_missing",
                    "delete or mark the rows whose keys the query no longer gives",
                    LoadOptions::missingRows)
            .withDefault("false");
    static final Setting<Boolean> CHILDREN = Setting.flag("children", "also load each array of the query's table")
            .withDefault("false");
    static final Setting<Integer> MAX_DELETED = Setting.integer(
            "max_deleted", 0, Integer.MAX_VALUE, "the most rows that delete_missing may remove or mark");
    static final Setting<LayoutPolicy> LAYOUT = Setting.choice(
                    "layout", LayoutPolicy.class, "whether the load may alter the table")
            .withDefault("flexible");
    static final Setting<String> LOAD_ID = Setting.of("load_id", "a name under which the load runs once", text -> {
        if (!text.matches("[^\\p{Cc}\\p{Cs}]{1,200}")) {
            throw new IllegalArgumentException("must be 1 to 200 printable characters");
        }
        return text;
    });
    static final Setting<NewColumns> NEW_COLUMNS = Setting.choice(
                    "new_columns", NewColumns.class, "what to do with a column that the table lacks")
            .withDefault("add");
    static final Setting<MissingColumns> MISSING_COLUMNS =
            Setting.choice("missing_columns", MissingColumns.class, "what to do with a column that the query lacks");
    static final Setting<Map<String, DataType>> TYPES =
            Setting.of("types", "types to load some columns as", LoadOptions::types);

    static final List<Setting<?>> ALL =
            List.of(FULL, CHILDREN, DELETE_MISSING, MAX_DELETED, LAYOUT, LOAD_ID, NEW_COLUMNS, MISSING_COLUMNS, TYPES);

    /** The options that hold for a table's children too. */
    static final List<String> INHERITED = List.of(LAYOUT.name(), NEW_COLUMNS.name(), MISSING_COLUMNS.name());

    private static final String NAME = "(?:\"((?:[^\"]|\"\")++)\"|([^\\s,\"]++))";
    private static final Pattern TYPED_NAME = Pattern.compile(
            "\\G\\s*+" + NAME + "\\s++([A-Za-z ]++)(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?\\s*+(?:,|$)");

    private LoadOptions() {}

    /** An option whose value is column names with commas between. */
    static Setting<List<String>> columns(String option) {
        return Setting.of(
                option,
                "column names",
                text -> Pattern.compile(",")
                        .splitAsStream(text)
                        .map(String::strip)
                        .toList());
    }

    private static MissingRows missingRows(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "false", "no", "off" -> MissingRows.KEEP;
            case "true", "yes", "on" -> MissingRows.DELETE;
            case "mark" -> MissingRows.MARK;
            default -> throw new IllegalArgumentException("must be true, false or 'mark'");
        };
    }

    /** Reads {@code Freight DECIMAL(12,2), "Ship Name" VARCHAR}. */
    private static Map<String, DataType> types(String text) {
        Map<String, DataType> types = new LinkedHashMap<>();
        Matcher matcher = TYPED_NAME.matcher(text);
        do {
            if (!matcher.find()) {
                throw new IllegalArgumentException(
                        "must be names with types, such as 'price DECIMAL(12,2), id BIGINT'");
            }
            String name = matcher.group(1) == null
                    ? matcher.group(2)
                    : matcher.group(1).replace("\"\"", "\"");
            types.put(name, type(matcher));
        } while (matcher.end() < text.length());
        return types;
    }

    private static DataType type(MatchResult written) {
        String name = written.group(3).strip().replaceAll(" +", " ").toUpperCase(Locale.ROOT);
        DataType type = switch (name) {
            case "BOOLEAN" -> DataType.BOOLEAN;
            case "SMALLINT" -> DataType.SMALLINT;
            case "INTEGER", "INT" -> DataType.INTEGER;
            case "BIGINT" -> DataType.BIGINT;
            case "DECIMAL", "NUMERIC" -> DataType.ANY_DECIMAL;
            case "REAL" -> DataType.REAL;
            case "DOUBLE", "DOUBLE PRECISION" -> DataType.DOUBLE;
            case "VARCHAR", "TEXT" -> DataType.VARCHAR;
            case "JSON" -> DataType.JSON;
            case "BINARY", "VARBINARY" -> DataType.BINARY;
            case "DATE" -> DataType.DATE;
            case "TIME" -> DataType.TIME;
            case "TIMESTAMP" -> DataType.TIMESTAMP;
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ" -> DataType.INSTANT;
            default -> throw new IllegalArgumentException("has " + name + ", which is not a type");
        };
        if (written.group(4) == null) {
            return type;
        }
        int size = Integer.parseInt(written.group(4));
        int scale = written.group(5) == null ? 0 : Integer.parseInt(written.group(5));
        if (type.kind() == DataType.Kind.DECIMAL && size >= Math.max(1, scale) && size <= DataType.MAX_PRECISION) {
            return DataType.decimal(size, scale);
        }
        if (type.kind() == DataType.Kind.VARCHAR && size > 0 && scale == 0) {
            return DataType.varchar(size);
        }
        throw new IllegalArgumentException("gives " + name + " a size that it cannot have");
    }
}
