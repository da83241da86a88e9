package dev.sluice.bigquery;

import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.sluice.database.PrintedValues;
import dev.sluice.database.Utc;
import dev.sluice.spi.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes rows as the REST API gives them: a record is {@code {"f": [cell, ...]}}, and a cell is {@code {"v": value}}. */
final class BigQueryCells {
    private BigQueryCells() {}

    /** The first values of a row, with each record flattened and each array as JSON. */
    static @Nullable Object[] row(Map<String, Object> cells, List<TableFieldSchema> fields, List<DataType> types) {
        List<@Nullable String> texts = new ArrayList<>(types.size());
        flatten(cells, fields, texts);
        @Nullable Object[] row = new Object[types.size()];
        for (int i = 0; i < row.length; i++) {
            String text = texts.get(i);
            row[i] = text == null ? null : value(text, types.get(i));
        }
        return row;
    }

    /** Reads a value's text. An instant is in microseconds. */
    static Object value(String text, DataType type) {
        return switch (type.kind()) {
            case BINARY -> Base64.getDecoder().decode(text);
            case INSTANT -> Utc.instant(Long.parseLong(text));
            default -> PrintedValues.parse(text, type);
        };
    }

    private static void flatten(@Nullable Object record, List<TableFieldSchema> fields, List<@Nullable String> texts) {
        for (int i = 0; i < fields.size(); i++) {
            TableFieldSchema field = fields.get(i);
            Object value = member(record, i);
            if ("REPEATED".equals(field.getMode())) {
                texts.add(value instanceof List<?> ? json(value, field).toString() : null);
            } else if (!BigQuerySession.orNone(field.getFields()).isEmpty()) {
                flatten(value, field.getFields(), texts);
            } else {
                texts.add(value instanceof String text ? text : null);
            }
        }
    }

    /** A record's value at an index. For NULL, Google's client gives an object that is no text, list or map. */
    private static @Nullable Object member(@Nullable Object record, int index) {
        return record instanceof Map<?, ?> map && map.get("f") instanceof List<?> cells
                ? ((Map<?, ?>) cells.get(index)).get("v")
                : null;
    }

    private static JsonElement json(@Nullable Object value, TableFieldSchema field) {
        if (value instanceof List<?> cells) {
            JsonArray array = new JsonArray();
            cells.forEach(cell -> array.add(json(((Map<?, ?>) cell).get("v"), field)));
            return array;
        }
        if (value instanceof Map<?, ?>) {
            JsonObject object = new JsonObject();
            for (TableFieldSchema member : field.getFields()) {
                object.add(member.getName(), json(member(value, object.size()), member));
            }
            return object;
        }
        if (!(value instanceof String text)) {
            return JsonNull.INSTANCE;
        }
        return switch (field.getType()) {
            case "BOOLEAN", "BOOL", "JSON" -> JsonParser.parseString(text);
            case "INTEGER", "INT64", "FLOAT", "FLOAT64", "NUMERIC", "BIGNUMERIC" ->
                text.matches("-?\\d.*") ? new JsonPrimitive(new BigDecimal(text)) : new JsonPrimitive(text);
            case "TIMESTAMP" -> new JsonPrimitive(value(text, DataType.INSTANT).toString());
            default -> new JsonPrimitive(text);
        };
    }
}
