package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.TextValues;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column that comes from X.
 *
 * @param finder finds the value for an item of a page, or a missing node
 * @param needs what a request must ask for: {@code created_at} for one of the resource's own fields, else as in {@code
 *     expansions=author_id}
 */
record TwitterField(Column column, BiFunction<JsonNode, TwitterPage, JsonNode> finder, List<String> needs) {
    /** A field that X sends unasked. */
    static TwitterField always(String name, DataType type) {
        return new TwitterField(Column.of(name, type), (item, page) -> item.path(name), List.of());
    }

    /** The value under these keys, named for the last and asked for by the first. */
    static TwitterField at(DataType type, String... keys) {
        return new TwitterField(
                Column.of(keys[keys.length - 1], type), (item, page) -> Vocabulary.find(item, keys), List.of(keys[0]));
    }

    static TwitterField derived(
            String name, DataType type, BiFunction<JsonNode, TwitterPage, JsonNode> finder, String... needs) {
        return new TwitterField(Column.of(name, type), finder, List.of(needs));
    }

    @Nullable
    Object read(JsonNode item, TwitterPage page) {
        JsonNode value = finder.apply(item, page);
        if (value.isMissingNode() || value.isNull()) {
            return null;
        }
        try {
            boolean asJson = value.isContainerNode() || column.type().equals(DataType.JSON);
            return TextValues.parse(asJson ? value.toString() : value.asText(), column.type());
        } catch (SluiceException e) {
            throw e.in(column.name());
        }
    }

    /** A field of the user whose id is under a key of the item. X sends that user beside the items when asked to. */
    static TwitterField ofUser(String name, String idKey, String field) {
        return new TwitterField(
                Column.of(name, DataType.VARCHAR),
                (item, page) -> page.included("users", item.path(idKey))
                        .orElse(MissingNode.getInstance())
                        .path(field),
                List.of(idKey, "expansions=" + idKey));
    }
}
