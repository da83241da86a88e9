package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One reply: its items, and the users and media that they refer to. */
final class TwitterPage {
    private final JsonNode json;
    private final Map<String, JsonNode> included = new HashMap<>();

    TwitterPage(JsonNode json) {
        this.json = json;
        json.at("/includes/users")
                .forEach(user -> included.put("users/" + user.path("id").asText(), user));
        json.at("/includes/media")
                .forEach(
                        media -> included.put("media/" + media.path("media_key").asText(), media));
    }

    List<JsonNode> items() {
        JsonNode data = json.path("data");
        return data.isObject() ? List.of(data) : data.valueStream().toList();
    }

    List<JsonNode> problems() {
        return json.path("errors").valueStream().toList();
    }

    JsonNode meta() {
        return json.path("meta");
    }

    /** Whether X gave a result, be it an empty one. */
    boolean isResult() {
        return json.path("data").isContainerNode()
                || (meta().isObject() && meta().path("result_count").asInt() == 0);
    }

    Optional<String> nextToken() {
        return Optional.ofNullable(meta().path("next_token").textValue()).filter(token -> !token.isEmpty());
    }

    /** The kind is {@code users} or {@code media}. */
    Optional<JsonNode> included(String kind, JsonNode key) {
        return Optional.ofNullable(included.get(kind + "/" + key.asText()));
    }
}
