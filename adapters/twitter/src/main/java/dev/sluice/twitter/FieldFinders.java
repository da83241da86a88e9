package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the values that are not simply under a key of their item. */
final class FieldFinders {
    private FieldFinders() {}

    /** The whole text, with X's three escapes undone. */
    static JsonNode text(JsonNode item, TwitterPage page) {
        JsonNode text = whole(item).path("text");
        return text.isTextual()
                ? TextNode.valueOf(
                        text.asText().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
                : text;
    }

    /** One value from each entity of a kind in the whole text: the first of these keys that it has. */
    static BiFunction<JsonNode, TwitterPage, JsonNode> entities(String kind, String... keys) {
        return (item, page) -> {
            JsonNode whole = whole(item);
            // A direct message has them at its top level.
            JsonNode entities =
                    whole.has(kind) ? whole.get(kind) : whole.path("entities").path(kind);
            return each(
                    entities,
                    entity -> Stream.of(keys)
                            .filter(entity::hasNonNull)
                            .map(entity::get)
                            .findFirst()
                            .orElse(NullNode.getInstance()));
        };
    }

    /** The id of the post that this one quotes, repeats or answers. */
    static BiFunction<JsonNode, TwitterPage, JsonNode> reference(String... types) {
        return (item, page) -> Vocabulary.find(item, "referenced_tweets")
                .valueStream()
                .filter(reference ->
                        Stream.of(types).anyMatch(reference.path("type").asText()::equals))
                .map(reference -> reference.path("id"))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** Each attachment's description, or only its key if X gave none. */
    static JsonNode media(JsonNode item, TwitterPage page) {
        return each(
                item.at("/attachments/media_keys"),
                key -> page.included("media", key)
                        .orElseGet(() -> JsonNodeFactory.instance.objectNode().set("media_key", key)));
    }

    /** A long post's own text and entities stop at 280 characters. */
    private static JsonNode whole(JsonNode item) {
        JsonNode note = Vocabulary.find(item, "note_tweet");
        return note.hasNonNull("text") ? note : item;
    }

    private static JsonNode each(JsonNode list, UnaryOperator<JsonNode> change) {
        ArrayNode changed = JsonNodeFactory.instance.arrayNode();
        list.forEach(element -> changed.add(change.apply(element)));
        return changed.isEmpty() ? MissingNode.getInstance() : changed;
    }
}
