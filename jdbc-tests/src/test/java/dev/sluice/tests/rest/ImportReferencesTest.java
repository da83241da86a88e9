package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Documents in several files, on disk and on a server, and where their references may lead. */
class ImportReferencesTest extends CommandFixture {
    private static final String SECRET = "{properties: {secret: {type: string}}}";

    /** Each part is in another file, and a pet's owner has pets. */
    private static final Map<String, String> SPLIT = Map.of(
            "api.yaml", "{openapi: 3.0.3, servers: [{url: /v1}], paths: {/pets: {$ref: paths/pets.yaml}}}",
            "paths/pets.yaml", "get: {$ref: '#/x-list'}\nx-list: {$ref: list%20pets.json}",
            "paths/list pets.json", """
                    {"operationId": "t", "parameters": [{"$ref": "../shared.yaml#/parameters/0"}],
                     "responses": {"200": {"$ref": "../shared.yaml#/replies/~1pets"}}}""",
            "shared.yaml", """
                    parameters: [{name: page, in: query, schema: {$ref: '#/Count'}}]
                    Count: {type: integer, minimum: 0}
                    replies:
                      /pets: {content: {application/json: {schema: {items: {$ref: models/pet.yaml}}}}}""",
            "models/pet.yaml", "properties: {id: {$ref: '../shared.yaml#/Count'}, owner: {$ref: ./owner.yaml}}",
            "models/owner.yaml", "properties: {born: {type: string, format: date}, pet: {$ref: pet.yaml}}");

    @AutoClose
    private final FakeApi other = new FakeApi();

    /** An endpoint whose records have an id, and what the reference adds. */
    private static String referringTo(String reference) {
        return "{openapi: 3.0.3, paths: {/t: {get: {responses: {200: {content: {application/json: {schema:"
                + " {allOf: [{properties: {id: {type: integer}}}, {$ref: '" + reference + "'}]}}}}}}}}}";
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private void serve(FakeApi server, String path, String text) {
        server.on(path, call -> call.reply(200, text.getBytes(StandardCharsets.UTF_8)));
    }

    private void redirect(String path, String target) {
        api.on(path, call -> call.with("Location", target).reply(302, new byte[0]));
    }

    private void assertReadsPets(Run run) throws Exception {
        assertThat(run.text()).contains("Wrote 1 endpoint").doesNotContain("reference");
        api.on(
                "/v1/pets",
                call -> call.reply(call.number("page", 0) < 2 ? "[{'id': " + call.number("page", 0) + "}]" : "[]"));
        connect(profile());
        assertThat(columns("t")).containsExactly("id BIGINT", "owner_born DATE", "owner_pet JSON", "_record JSON");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(2));
    }

    private void assertRefuses(Object document, String reference, String reason) throws Exception {
        Run run = sluiceProfile("import", document, "-p", profile());
        assertThat(run.text()).contains("The reference " + reference + " in ", "cannot be followed", reason);
        assertThat(Files.readString(profile())).contains("id: {path: /id").doesNotContain("secret");
        assertThat(other.calls).isEmpty();
    }

    @Test
    void readsADocumentThatIsSplitOverFiles() throws Exception {
        for (Map.Entry<String, String> file : SPLIT.entrySet()) {
            write("my docs/" + file.getKey(), "\uFEFF" + file.getValue().replace("\n", "\r\n"));
        }
        assertReadsPets(sluiceProfile(
                "import", folder.resolve("my docs/api.yaml"), "-p", profile(), "--url", api.url() + "/v1"));
    }

    @Test
    void readsADocumentFromItsUrlAndEachFileOnce() throws Exception {
        SPLIT.forEach((name, text) -> serve(api, "/docs/" + name, text));
        redirect("/latest", "/docs/api.yaml");
        Run run = sluiceProfile("import", api.url() + "/latest", "-p", profile(), "--token", "opensesame");
        assertThat(api.targets()).hasSize(1 + SPLIT.size()).doesNotHaveDuplicates();
        assertThat(api.calls).allMatch(call -> "Bearer opensesame".equals(call.header("Authorization")));
        assertThat(Files.readString(profile())).doesNotContain("opensesame");
        assertReadsPets(run);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../out.yaml",
                "%2e%2e/out.yaml",
                "..%2Fout.yaml",
                "sub/../../out.yaml",
                "../docs2/out.yaml",
                "../absent.yaml",
                "link.yaml",
                "up/out.yaml",
                "FOLDER/out.yaml",
                "file://FOLDER/out.yaml",
                "OTHER/out.yaml"
            })
    void aReferenceInAFileStaysInItsFolder(String written) throws Exception {
        String reference = written.replace("FOLDER", folder.toString()).replace("OTHER", other.url());
        Path document = write("docs/api.yaml", referringTo(reference));
        Files.createSymbolicLink(folder.resolve("docs/link.yaml"), write("out.yaml", SECRET));
        Files.createSymbolicLink(folder.resolve("docs/up"), folder);
        write("docs2/out.yaml", SECRET);
        serve(other, "/.*", SECRET);
        assertRefuses(document, reference, "out of the document's folder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ../out.yaml          | out of the document's folder
            %2e%2E/out.yaml      | out of the document's folder
            ..%2Fout.yaml        | out of the document's folder
            %252e%252e/out.yaml  | out of the document's folder
            ..;/out.yaml         | out of the document's folder
            ..\\out.yaml         | out of the document's folder
            /docs2/out.yaml      | out of the document's folder
            OTHER/docs/out.yaml  | out of the document's folder
            file://FOLDER/o.yaml | out of the document's folder
            away.yaml            | where it may not go
            up.yaml              | where it may not go
            """)
    void aReferenceOnAServerStaysInItsFolder(String written, String reason) throws Exception {
        String reference = written.replace("FOLDER", folder.toString()).replace("OTHER", other.url());
        write("o.yaml", SECRET);
        serve(api, "/docs/api.yaml", referringTo(reference));
        serve(api, ".*out.yaml", SECRET);
        serve(other, "/.*", SECRET);
        redirect("/docs/away.yaml", other.url() + "/docs/out.yaml");
        redirect("/docs/up.yaml", "/out.yaml");
        assertRefuses(api.url() + "/docs/api.yaml", reference, reason);
        assertThat(api.targets()).noneMatch(target -> target.contains("out.yaml"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            absent.yaml         | There is no file
            broken.yaml         | broken.yaml:1
            .                   | is not a file
            #/components/absent | There is nothing at that place
            loop.yaml#/a        | It leads back to itself
            """)
    void aReferenceThatLeadsNowhereIsNamed(String reference, String reason) throws Exception {
        write("broken.yaml", "{a: [");
        write("loop.yaml", "a: {$ref: 'loop.yaml#/a'}");
        assertRefuses(write("openapi.yaml", referringTo(reference)), reference, reason);
    }

    @Test
    void referencesThatNestForEverAreRefused() throws Exception {
        Path document = write("openapi.yaml", "{openapi: 3.0.3, paths: {a: {$ref: '#/paths'}, b: {$ref: '#/paths'}}}");
        assertThat(sluiceProfile("import", document, "-p", profile()).text()).contains("nested over 20 levels");
    }
}
