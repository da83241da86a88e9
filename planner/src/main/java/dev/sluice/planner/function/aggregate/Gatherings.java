package dev.sluice.planner.function.aggregate;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Bytes;
import dev.sluice.planner.type.ArrayInput;
import dev.sluice.planner.type.JsonText;
import dev.sluice.planner.type.Jsonb;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The aggregates that put their rows' values together in text, an array or JSON. */
final class Gatherings {
    private Gatherings() {}

    static void define(AggregateLibrary library) {
        library.define(
                "STRING_AGG|LISTAGG|GROUP_CONCAT(text, text?) text",
                (arguments, result) -> Gathered.present(Gatherings::joinText));
        library.define(
                "STRING_AGG(binary, binary) binary", (arguments, result) -> Gathered.present(Gatherings::joinBytes));
        library.define(
                "ARRAY_AGG|COLLECT(any) $1[]",
                (arguments, result) ->
                        Gathered.all(rows -> Types.dimensions(result) > 1 ? stack(rows) : Gathered.values(rows)));
        for (String type : List.of("json", "jsonb")) {
            String prefix = type.toUpperCase(Locale.ROOT);
            Function<String, Object> read = type.equals("json") ? text -> text : Jsonb::parse;
            library.define(
                    prefix + "_AGG(any) " + type,
                    (arguments, result) -> Gathered.all(rows -> read.apply(array(rows, arguments.get(0)))));
            library.define(
                    prefix + "_AGG_STRICT" + (type.equals("json") ? "|JSON_ARRAYAGG" : "") + "(any) " + type,
                    (arguments, result) -> Gathered.all(rows -> read.apply(
                            array(rows.stream().filter(row -> row[0] != null).toList(), arguments.get(0)))));
            library.define(
                    prefix + "_OBJECT_AGG" + (type.equals("json") ? "|JSON_OBJECTAGG" : "") + "(any, any) " + type,
                    (arguments, result) -> Gathered.all(rows -> read.apply(object(rows, arguments.get(1)))));
        }
    }

    /** Each value but the first comes after its own row's separator. */
    private static String joinText(List<@Nullable Object[]> rows) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < rows.size(); i++) {
            @Nullable Object[] row = rows.get(i);
            text.append(i == 0 ? "" : row.length == 1 ? "," : Objects.toString(row[1], ""))
                    .append(row[0]);
        }
        return text.toString();
    }

    private static byte[] joinBytes(List<@Nullable Object[]> rows) {
        List<byte[]> parts = new ArrayList<>();
        for (@Nullable Object[] row : rows) {
            if (!parts.isEmpty() && row[1] instanceof byte[] separator) {
                parts.add(separator);
            }
            parts.add((byte[]) Objects.requireNonNull(row[0]));
        }
        return Bytes.concat(parts.toArray(byte[][]::new));
    }

    private static List<?> stack(List<@Nullable Object[]> rows) {
        List<?> stacked = ArrayInput.stack(Gathered.values(rows));
        if (stacked.isEmpty()) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE, "ARRAY_AGG cannot gather arrays that are empty or NULL.");
        }
        return stacked;
    }

    private static String array(List<@Nullable Object[]> rows, RelDataType type) {
        StringJoiner array = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < rows.size(); i++) {
            Object value = rows.get(i)[0];
            array.add((i > 0 && value instanceof List<?> ? "\n " : "") + JsonText.write(value, type));
        }
        return array.toString();
    }

    private static String object(List<@Nullable Object[]> rows, RelDataType type) {
        return rows.stream()
                .map(row -> JsonText.key(row[0]) + " : " + JsonText.write(row[1], type))
                .collect(joining(", ", "{ ", " }"));
    }
}
