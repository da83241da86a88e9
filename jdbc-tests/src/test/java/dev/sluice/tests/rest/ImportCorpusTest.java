package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Profile;
import dev.sluice.tests.Corpus;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/**
 * Every GET of the vendors' own documents. Where the rows should be follows from each vendor's own convention, which the
 * importer does not know. Whether they are a list, and what fields they have, is read from the document's plain JSON.
 */
class ImportCorpusTest extends CommandFixture {
    private JsonNode document;

    /** PokéAPI ends the id of each paged list in _list, and sends any other resource bare. */
    @Test
    void pokeApi() throws Exception {
        check("rest/openapi/pokeapi-3.1.yml", 100, get -> {
            String id = get.path("operationId").asText();
            return id.endsWith("_list") && !reply(get).has("items") ? "/results" : "";
        });
    }

    /** X puts what was asked for under data. The exceptions are a file's bytes, and the document itself. */
    @Test
    void x() throws Exception {
        Set<String> bare = Set.of("chatMediaDownload", "getOpenApiSpec");
        check(
                "x/openapi-2.159.json",
                94,
                get -> bare.contains(get.path("operationId").asText()) ? "" : "/data");
    }

    /** These two wrap nothing. */
    @ParameterizedTest
    @CsvSource({"petstore-3.0.yaml, 8", "open-meteo-3.0.yml, 1"})
    void documentsWithNoEnvelope(String file, int gets) throws Exception {
        check("rest/openapi/" + file, gets, get -> "");
    }

    private void check(String file, int gets, Function<JsonNode, String> convention) throws Exception {
        String text = Files.readString(Corpus.path(file));
        ObjectMapper mapper = new ObjectMapper();
        document = file.endsWith(".json") ? mapper.readTree(text) : mapper.valueToTree(new Yaml().load(text));
        Run run = sluiceProfile("import", Corpus.path(file), "-p", profile());
        assertThat(run.text()).doesNotContain("cannot be followed");
        Map<String, Endpoint> imported = Profile.parse("", Files.readString(profile())).endpoints().stream()
                .collect(Collectors.toMap(endpoint -> endpoint.request().path(), endpoint -> endpoint));
        Map<String, String> expected = new TreeMap<>();
        Map<String, String> actual = new TreeMap<>();
        document.path("paths").forEachEntry((path, item) -> {
            if (item.has("get")) {
                expected.put(path, described(reply(item.get("get")), convention.apply(item.get("get"))));
                actual.put(path, imported.containsKey(path) ? written(imported.get(path)) : "left out");
            }
        });
        assertThat(expected).hasSize(gets);
        assertSoftly(softly -> expected.forEach(
                (path, rows) -> softly.assertThat(actual.get(path)).as(path).isEqualTo(rows)));
    }

    /** The rows' place, their shape and their fields, as the document has them. */
    private String described(JsonNode reply, String pointer) {
        if (reply.isMissingNode() || reply.path("type").asText().equals("string")) {
            return "left out";
        }
        List<JsonNode> rows =
                pointer.isEmpty() ? List.of(reply) : fields(List.of(reply)).get(pointer.substring(1));
        if (reply.path("additionalProperties").isObject()) {
            return pointer + " MAP [key, value]";
        }
        boolean list = resolve(rows.get(0)).has("items");
        Set<String> fields =
                fields(list ? List.of(resolve(rows.get(0)).get("items")) : rows).keySet();
        return fields.isEmpty() && !list ? "inferred" : pointer + (list ? " ARRAY " : " OBJECT ") + fields;
    }

    /** The same, as the profile has them. */
    private static String written(Endpoint endpoint) {
        Set<String> fields = endpoint.columns().stream()
                .filter(column -> !column.path().matches())
                .map(column -> column.path().getMatchingProperty())
                .collect(Collectors.toCollection(TreeSet::new));
        return endpoint.reply()
                .layout()
                .map(layout -> layout.rows() + " " + layout.shape() + " " + fields)
                .orElse("inferred");
    }

    private JsonNode reply(JsonNode get) {
        return resolve(get.at("/responses/200/content/application~1json/schema"));
    }

    private Map<String, List<JsonNode>> fields(List<JsonNode> schemas) {
        Map<String, List<JsonNode>> fields = new TreeMap<>();
        Deque<JsonNode> pending = new ArrayDeque<>(schemas);
        while (!pending.isEmpty()) {
            JsonNode schema = resolve(pending.pop());
            schema.path("properties")
                    .forEachEntry((name, field) -> fields.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(field));
            Stream.of("allOf", "oneOf", "anyOf").forEach(key -> schema.path(key).forEach(pending::add));
        }
        return fields;
    }

    private JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? resolve(document.at(node.get("$ref").asText().substring(1))) : node;
    }
}
