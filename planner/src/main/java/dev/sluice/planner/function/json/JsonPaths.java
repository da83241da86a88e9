package dev.sluice.planner.function.json;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import com.jayway.jsonpath.spi.json.JacksonJsonNodeJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.JsonText;
import dev.sluice.planner.type.Jsonb;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that take a path such as {@code $.items[0].name}. One that finds nothing gives NULL. */
public final class JsonPaths {
    private static final Pattern MODE = Pattern.compile("^\\s*(lax|strict)\\s+", Pattern.CASE_INSENSITIVE);
    private static final Pattern QUOTED_KEY = Pattern.compile("\\.\"([^\"'\\\\]*)\"");
    private static final Pattern STEP = Pattern.compile(
            "\\.(?:(?<key>[\\p{L}_][\\p{L}\\w]*+)|\"(?<quoted>[^\"\\\\]*+)\"|\\*)|\\[(?<index>\\d{1,9}|last|\\*)]");

    /** Kept apart so that Jackson's mapper is not built until a query needs it. */
    private static final class ConfigurationHolder {
        static final Configuration CONFIGURATION = Configuration.builder()
                .jsonProvider(new JacksonJsonNodeJsonProvider(JsonText.mapper()))
                .mappingProvider(new JacksonMappingProvider(JsonText.mapper()))
                .build();
    }

    private JsonPaths() {}

    public static void define(Library library) {
        define(library, "JSON_VALUE", "text", node -> node.isValueNode() ? JsonAccess.text(node.toString()) : null);
        define(library, "JSON_QUERY|JSON_EXTRACT", "json", node -> node.isMissingNode() ? null : node.toString());
        define(library, "JSON_EXISTS", "boolean", node -> !node.isMissingNode());
        define(library, "JSON_LENGTH", "integer", node -> node.isContainerNode() ? node.size() : null);
        define(
                library,
                "JSON_TYPE",
                "text",
                node -> node.isMissingNode()
                        ? null
                        : Names.fold(node.getNodeType().name()));
        define(
                library,
                "JSON_KEYS",
                "json",
                node -> node.isObject()
                        ? node.properties().stream()
                                .map(member -> JsonText.quote(member.getKey()))
                                .collect(joining(",", "[", "]"))
                        : null);
        define(
                library,
                "JSON_ELEMENTS",
                "text[]",
                node -> node.isMissingNode() ? List.of() : JsonAccess.elementsAsText(node.toString()));
        Map.<String, Predicate<JsonNode>>of(
                        "IS JSON|IS JSON VALUE", node -> true,
                        "IS JSON OBJECT", JsonNode::isObject,
                        "IS JSON ARRAY", JsonNode::isArray,
                        "IS JSON SCALAR", JsonNode::isValueNode)
                .forEach((names, test) -> library.define(names + "(text) boolean", a -> isJson(a.text(0), test)));
        library.define(
                "JSONB_PATH_QUERY(jsonb, text) setof jsonb",
                a -> query(a).stream().map(Jsonb::new).toList());
        library.define(
                "JSONB_PATH_QUERY_ARRAY(jsonb, text) jsonb",
                a -> new Jsonb(JsonNodeFactory.instance.arrayNode().addAll(query(a))));
        library.define(
                "JSONB_PATH_QUERY_FIRST(jsonb, text) jsonb",
                a -> query(a).stream().findFirst().map(Jsonb::new).orElse(null));
        library.define("JSONB_PATH_EXISTS(jsonb, text) boolean", a -> !query(a).isEmpty());
    }

    private static void define(
            Library library, String names, String result, Function<JsonNode, @Nullable Object> body) {
        library.define(names + "(text, text?) " + result, a -> body.apply(find(a)));
    }

    private static boolean isJson(String text, Predicate<JsonNode> test) {
        try {
            return test.test(JsonText.parse(text));
        } catch (SluiceException e) {
            return false;
        }
    }

    /** A path with a wildcard or a filter gives an array of its matches. */
    private static JsonNode find(Args a) {
        JsonNode document = JsonText.parse(a.text(0));
        String text = MODE.matcher(a.text(1, "$")).replaceFirst("");
        try {
            JsonPath path = JsonPath.compile(QUOTED_KEY.matcher(text).replaceAll("['$1']"));
            Object read = path.read(document, ConfigurationHolder.CONFIGURATION);
            JsonNode found =
                    read instanceof JsonNode node ? node : JsonText.mapper().valueToTree(read);
            return path.isDefinite() || !found.isEmpty() ? found : MissingNode.getInstance();
        } catch (PathNotFoundException e) {
            return MissingNode.getInstance();
        } catch (JsonPathException e) {
            throw new IllegalArgumentException(Casts.quote(text) + " is not a JSON path such as '$.items[0].name'", e);
        }
    }

    /** PostgreSQL's lax paths, as far as keys, numbers and wildcards go. */
    private static List<JsonNode> query(Args a) {
        String path = a.text(1).strip().replaceFirst("^lax\\s+", "");
        List<JsonNode> found = List.of(a.jsonb(0));
        Matcher step = STEP.matcher(path);
        int offset = path.startsWith("$") ? 1 : 0;
        while (offset > 0 && step.region(offset, path.length()).lookingAt()) {
            found = found.stream().flatMap(node -> follow(node, step)).toList();
            offset = step.end();
        }
        if (offset == 0 || offset < path.length()) {
            throw Compiler.unsupported(
                    "A path with more than keys, numbers and wildcards, such as " + Casts.quote(path) + ",");
        }
        return found;
    }

    /** A key is sought in each element of an array, and any other value counts as an array of itself. */
    private static Stream<JsonNode> follow(JsonNode node, Matcher step) {
        List<JsonNode> elements = node.isArray() ? ImmutableList.copyOf(node) : List.of(node);
        String index = step.group("index");
        if (index == null) {
            String key = step.group("key") != null ? step.group("key") : step.group("quoted");
            return elements.stream()
                    .flatMap(element -> Jsonb.keys(element).stream()
                            .filter(name -> key == null || name.equals(key))
                            .map(element::get));
        }
        return switch (index) {
            case "*" -> elements.stream();
            case "last" -> Lists.reverse(elements).stream().limit(1);
            default -> elements.stream().skip(Long.parseLong(index)).limit(1);
        };
    }
}
