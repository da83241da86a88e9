package dev.sluice.tests.rest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.http.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rows and paging that the importer and the wizard propose. */
class ProposalTest extends CommandFixture {
    /** The schema of a value like this one. */
    private static JsonNode schema(JsonNode value) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        if (value.isArray()) {
            return schema.put("type", "array").set("items", schema(value.get(0)));
        }
        value.forEachEntry(
                (key, member) -> schema.withObjectProperty("properties").set(key, schema(member)));
        return schema.put(
                "type",
                value.isObject() ? "object" : value.isNumber() ? "integer" : value.isBoolean() ? "boolean" : "string");
    }

    private void importGet(String path, String reply, String... parameters) throws Exception {
        String declared = Stream.of(parameters)
                .map(name -> "{'name': '" + name + "', 'in': 'query', 'schema': {'type': 'string'}}")
                .collect(joining(","));
        String document = "{'openapi': '3.0.0', 'servers': [{'url': '" + api.url() + "'}], 'paths': {'" + path
                + "': {'get': {'operationId': 't', 'parameters': [" + declared
                + "], 'responses': {'200': {'content': {'application/json': {'schema': "
                + schema(Json.tree(reply.replace('\'', '"'))) + "}}}}}}}}";
        Path file = Files.writeString(folder.resolve("openapi.json"), document.replace('\'', '"'));
        assertThat(sluiceProfile("import", file, "-p", profile()).status()).isZero();
        connect(profile());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /users/{k}        | {'data': {'id': 7, 'name': 'Ada', 'custom_fields': [{'name': 'Cost centre'}]}}
            /users/{k}        | {'data': {'gid': '7', 'name': 'Ada', 'custom_fields': [{'name': 'Cost centre'}]}}
            /users/{k}        | {'user': {'name': 'Ada', 'items': [{'name': 'Cost centre'}]}, 'meta': {'took': 1}}
            /users/{k}        | {'name': 'Ada', 'groups': [{'name': 'Cost centre'}]}
            /me/{k}/profile   | {'ok': true, 'result': {'name': 'Ada', 'team': {'members': [{'name': 'Cost centre'}]}}}
            /users/{k}/posts  | {'user_name': 'x', 'posts': [{'name': 'Ada'}]}
            /search/{k}       | {'count': 1, 'results': [{'name': 'Ada'}]}
            /teams/{k}/people | {'data': {'total': 1, 'members': [{'name': 'Ada'}]}}
            /teams/{k}/find   | {'term': 'a', 'hits': [{'name': 'Ada'}]}
            /groups/{k}.json  | {'extras': {'names': ['x']}, 'group': {'id': 1, 'name': 'Ada'}}
            /objects/{k}      | {'object': {'id': 1, 'name': 'Ada'}, 'related_objects': [{'name': 'Cost centre'}]}
            /rules/{k}        | {'type': 'x', 'groups': [{'name': 'x'}], 'users': [{'name': 'x'}], 'name': 'Ada'}
            /users/{k}/grants | {'name': 'Ada', 'domains': [{'name': 'x'}], 'images': [{'name': 'x'}]}
            /users/{k}/usage  | {'from': 'a', 'to': 'b', 'page_size': 30, 'meetings': [{'name': 'Ada'}]}
            /a/{k}/Local.json | {'start': 0, 'end': 0, 'uri': 'x', 'page': 0, 'numbers': [{'name': 'Ada'}]}
            """)
    void theRowsAreTheRecordOrTheListThatTheDocumentDescribes(String path, String reply) throws Exception {
        api.on("/.*", reply);
        importGet(path, reply);
        assertThat(rows("SELECT name FROM t WHERE k = 'x'")).containsExactly("Ada");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            starting_after | 'pages': {'next': {'page': 2, 'starting_after': 'b'}}
            after          | 'paging': {'next': {'after': 'b', 'link': 'x'}}
            offset         | 'next_page': {'offset': 'b', 'path': 'x'}
            cursor         | 'meta': {'cursors': {'next': 'b'}}
            """)
    void aNestedTokenIsFollowed(String parameter, String beside) throws Exception {
        String first = "{'data': [{'id': 0}], " + beside + "}";
        api.on("/t", call -> call.reply("b".equals(call.query(parameter)) ? "{'data': [{'id': 1}]}" : first));
        importGet("/t", first, "per_page", parameter);
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"edges", "nodes"})
    void theWizardPagesARelayConnectionAndTakesItsNodes(String list) throws Exception {
        api.on("/graphql", call -> {
            int from = call.json().at("/variables/from").asInt();
            String rows = IntStream.range(from, from + 2)
                    .mapToObj(id ->
                            list.equals("edges") ? "{'cursor': 'c', 'node': {'id': " + id + "}}" : "{'id': " + id + "}")
                    .collect(joining(",", "[", "]"));
            call.reply("{'data': {'repository': {'id': 'R', 'name': 'r', 'issues': {'" + list + "': " + rows
                    + ", 'pageInfo': {'hasNextPage': " + (from < 4) + ", 'startCursor': 's', 'endCursor': '"
                    + (from + 2) + "'}}}}}");
        });
        String query = "query($from: String) { repository { name issues(first: 2, after: $from) { ... } } }";
        Run run = add("/graphql", "-d", "{\"query\": \"" + query + "\"}");
        assertThat(run.text()).contains("Proved");
        assertThat(Files.readString(profile())).contains("idempotent: true", "param: /variables/from");
        connect(profile());
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(6));
    }
}
