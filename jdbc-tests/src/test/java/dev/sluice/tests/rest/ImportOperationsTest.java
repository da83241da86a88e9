package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Profile;
import dev.sluice.tests.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the importer makes of an operation, and which operations it takes. */
class ImportOperationsTest extends CommandFixture {
    private static final String LIST = "data: {type: array, items: {properties: {id: {type: integer}}}}";

    private Run importText(String document, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("openapi.yaml"), document);
        return sluiceProfile(Stream.concat(Stream.of("import", file, "-p", profile()), Stream.of(options))
                .toArray());
    }

    /** Imports GET /t, which has these fields and a reply of this schema. */
    private void importGet(String fields, String schema) throws Exception {
        Run run = importText("{openapi: 3.0.0, servers: [{url: '" + api.url() + "'}], paths: {/t: {get: {" + fields
                + " responses: {200: {content: {application/json: {schema: " + schema + "}}}}}}}}");
        assertThat(run.text()).contains("Wrote 1 endpoint");
        connect(profile());
    }

    @Test
    void readsSwagger2() throws Exception {
        Files.writeString(folder.resolve("pet.yaml"), """
                Pet:
                  allOf: [{properties: {id: {type: integer}}}]
                  properties:
                    born: {type: [string, 'null'], format: date}
                    chip: {oneOf: [{type: integer}, {type: number}]}
                """);
        Run run = importText("""
                swagger: 2.0
                info: {title: Pets, version: 1.0}
                host: %s
                basePath: /v2
                schemes: [http]
                securityDefinitions: {key: {type: apiKey, in: header, name: x-key}}
                parameters: {offset: {name: offset, in: query, type: integer}}
                responses: {Pets: {description: '', schema: {type: array, items: {$ref: '#/definitions/Pet'}}}}
                definitions: {Pet: {$ref: 'pet.yaml#/Pet'}}
                paths:
                  /owners/{owner}/pets:
                    parameters: [{name: owner, in: path, required: true, type: integer}]
                    get:
                      operationId: pets
                      parameters: [{$ref: '#/parameters/offset'}]
                      responses: {200: {$ref: '#/responses/Pets'}}
                  /find:
                    post:
                      parameters: [{name: body, in: body, schema: {properties: {n: {type: integer}}}}]
                      responses: {200: {$ref: '#/responses/Pets'}}
                """.formatted(api.url().replace("http://", "")), "--post", "/find");
        assertThat(run.text()).contains("Wrote 2 endpoints");
        api.on("/v2/owners/7/pets", call -> {
            int offset = call.number("offset", 0);
            call.reply("k".equals(call.header("x-key")) ? items(offset, Math.min(offset + 2, 5)) : "[]");
        });
        api.on("/v2/find", call -> call.reply("[{'id': " + call.json().get("n").intValue() + "}]"));
        connect(profile(), "apiKey=k");
        assertThat(columns("pets")).contains("id BIGINT", "born DATE", "chip DOUBLE", "owner BIGINT");
        assertThat(rows("SELECT id FROM pets WHERE owner = 7")).isEqualTo(ids(5));
        assertThat(rows("SELECT id FROM find WHERE n = 4")).containsExactly("4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host: a.example,                         | https://a.example
            host: a.example, schemes: [http, https], | https://a.example
            host: a.example, basePath: /v1,          | https://a.example/v1
            """)
    void aSwaggerHostIsCalledByHttpsWhereItMayBe(String host, String baseUrl) throws Exception {
        importText("{swagger: '2.0', " + host + " paths: {/t: {get: {responses: {200: {schema: {type: array}}}}}}}");
        assertThat(Files.readAllLines(profile())).contains("baseUrl: " + baseUrl);
    }

    @ParameterizedTest
    @ValueSource(strings = {"date-time", "dateTime", "datetime", "timestamp"})
    void aTimeIsATimeHoweverItsFormatIsSpelt(String format) throws Exception {
        importGet("", "{type: array, items: {properties: {at: {type: string, format: " + format + "}}}}");
        assertThat(columns("t")).anyMatch(column -> column.startsWith("at TIMESTAMP"));
    }

    @Test
    void aTotalThatIsDescribedNeedNotBeSent() throws Exception {
        api.on("/t", call -> {
            int offset = call.number("offset", 0);
            call.reply("{'data': " + items(offset, Math.min(offset + 2, 5)) + "}");
        });
        importGet(
                "parameters: [{name: offset, in: query, schema: {type: integer}}],",
                "{properties: {" + LIST + ", meta: {properties: {total_count: {type: integer}}}}}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(5));
    }

    @Test
    void anOffsetThatIsTypedAsTextIsAToken() throws Exception {
        api.on(
                "/t",
                call -> call.reply(
                        call.query("offset") == null
                                ? "{'data': [{'id': 0}], 'offset': 'itr/rec'}"
                                : call.query("offset").equals("itr/rec")
                                        ? "{'data': [{'id': 1}]}"
                                        : "{'error': 'bad'}"));
        importGet(
                "parameters: [{name: offset, in: query, schema: {type: string}}],",
                "{properties: {" + LIST + ", offset: {type: string}}}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(2));
    }

    @Test
    void aTokenIsNotCountedWhereTheDocumentDoesNotSayWhereItComesFrom() throws Exception {
        api.on("/t", "{'data': [{'id': 0}]}");
        importGet("parameters: [{name: offset, in: query, schema: {type: string}}],", "{properties: {" + LIST + "}}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(1));
        assertThat(api.targets()).containsExactly("/t");
    }

    @ParameterizedTest
    @CsvSource({"page, default: 0, 0", "page, minimum: 0, 0", "page, minimum: 1, 1", "startIndex, default: 1, 1"})
    void countingStartsWhereTheDocumentSays(String name, String keyword, int first) throws Exception {
        api.on("/t", call -> {
            int at = call.number(name, first) - first;
            call.reply("{'data': " + items(at, Math.min(at + 1, 3)) + "}");
        });
        importGet(
                "parameters: [{name: " + name + ", in: query, schema: {type: integer, " + keyword + "}}],",
                "{properties: {" + LIST + "}}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(3));
    }

    @ParameterizedTest
    @CsvSource({"page, 1", "offset, 0"})
    void aRequiredPositionIsSentFromTheFirstPageOn(String name, int first) throws Exception {
        api.on("/t", call -> {
            int at = Integer.parseInt(call.query(name)) - first;
            call.reply("{'data': " + items(at, Math.min(at + 2, 2)) + "}");
        });
        importGet(
                "parameters: [{name: " + name + ", in: query, required: true, schema: {type: integer}}],",
                "{properties: {" + LIST + "}}");
        assertThat(rows("SELECT id FROM t LIMIT 2")).isEqualTo(ids(2));
    }

    @Test
    void anOptionalArrayThatIsAbsentMeansNoRows() throws Exception {
        api.on("/t", "{'size': 0}");
        importGet("", "{required: [size], properties: {" + LIST + ", size: {type: integer}}}");
        assertThat(rows("SELECT id FROM t")).isEmpty();
    }

    @Test
    void aRequiredArrayThatIsAbsentIsAnError() throws Exception {
        api.on("/t", "{'size': 0}");
        importGet("", "{allOf: [{required: [data]}, {properties: {" + LIST + "}}]}");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining("/data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "''", "' '", "~"})
    void anEmptySummaryGivesWayToTheDescription(String summary) throws Exception {
        importGet("summary: " + summary + " , operationId: " + summary + " , description: Things,", "{type: array}");
        assertThat(Sql.rows(connection.getMetaData().getTables(null, "rest", "%", null), "TABLE_NAME", "REMARKS"))
                .containsExactly("t|Things");
    }

    @Test
    void anOperationThatReturnsCsvIsTaken() throws Exception {
        api.on("/t", call -> call.with("Content-Type", "text/csv").reply("id\n0\n1\n"));
        importText("{openapi: 3.1.0, paths: {/t: {get: {responses: {200: {content: {text/csv: {}}}}}}}}");
        connect(profile(), "url=" + api.url());
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(2));
    }

    private Run importOnly(String patterns) throws IOException {
        return importText("""
                openapi: 3.1.0
                x-replies: &replies {200: {content: {application/json: {schema: {type: array}}}}}
                paths:
                  /pets: {get: {operationId: pets/list, tags: [Pet shop], responses: *replies}}
                  /pets/{id}: {get: {operationId: getPet, tags: [Pet shop], responses: *replies}}
                  /users: {get: {tags: [People], responses: *replies}, post: {tags: [People], responses: *replies}}
                  /lost: {get: {responses: {200: {content: {application/json: {schema: {$ref: lost.yaml}}}}}}}
                """, "--only", patterns);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pet shop      | pets_list getPet
            /pets/*       | getPet
            get*,People   | getPet users
            pets/list     | pets_list
            *_list        | pets_list
            """)
    void onlyPicksByPatternOrTag(String patterns, String tables) throws Exception {
        assertThat(importOnly(patterns).text()).doesNotContain("lost");
        assertThat(Profile.parse("", Files.readString(profile())).endpoints())
                .extracting(Endpoint::name)
                .containsExactly(tables.split(" "));
    }

    @Test
    void aPatternThatPicksNothingIsAnError() throws Exception {
        assertThat(importOnly("People,orders").text()).contains("--only orders. The tags are Pet shop, People.");
        assertThat(profile()).doesNotExist();
    }
}
