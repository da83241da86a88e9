package dev.sluice.rest.infer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import java.util.Map;
import java.util.regex.Pattern;

/** What the name of a field says of its part in a reply. */
public final class ReplyWords {
    private static final Pattern LIST = Pattern.compile(
            "data|items?|results?|records?|rows|values?|entries|entry|features|hits|edges|nodes|docs|documents|list"
                    + "|content|elements|objects|resources|payload|collection|(hydra)?member");
    private static final Pattern ASIDE = Pattern.compile(
            "errors?|errormessages|warnings?|links?|included|includes|facets?|aggregations|columns|fields|headers"
                    + "|meta(data)?|paging|pagination|schemas?|sort|filters?|bbox");
    private static final Pattern ENVELOPE = Pattern.compile(
            ".*(count|total|page|cursor|token|offset|limit|next|prev|more|version|results|odata|hydra|request|status"
                    + "|success|error|message|copyright|attribution|timestamp|query).*|ok|code?|cnt|kind|etag|object"
                    + "|type|url|href|self|expand|start(at)?|skip|size|first|last|islast|done|took|timedout|after|before"
                    + "|jsonrpc|method|maxscore|numfound.*|empty|number(ofelements)?");
    private static final Pattern IDENTITY = Pattern.compile("id|uuid|guid");

    private ReplyWords() {}

    /** Whether it is a usual name for the rows, such as {@code items}. */
    public static boolean namesRows(String key) {
        return matches(LIST, key);
    }

    /** Whether it is a usual name for something beside the rows, such as {@code links}. */
    public static boolean namesAside(String key) {
        return matches(ASIDE, key);
    }

    /** Whether it is a scalar that says something of a thing, and not of a page or a request. */
    public static boolean isFact(Map.Entry<String, JsonNode> field) {
        return field.getValue().isValueNode() && !matches(ENVELOPE, field.getKey()) && !namesRows(field.getKey());
    }

    public static boolean hasId(JsonNode object) {
        return object.propertyStream().anyMatch(field -> matches(IDENTITY, field.getKey()));
    }

    /** The last part of a path, in the form of {@link JsonNodes#word}. It often names the rows. */
    public static String resource(String path) {
        return JsonNodes.word(path.replaceAll("[?.].*|/+$", "").replaceAll(".*/", ""));
    }

    private static boolean matches(Pattern words, String key) {
        return words.matcher(JsonNodes.word(key)).matches();
    }
}
