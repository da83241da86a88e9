package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.http.auth.AuthScheme;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.ProfileValues;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Names;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TextFiles;
import dev.sluice.spi.yaml.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Makes a profile from an OpenAPI 3.0 or 3.1 document, with an endpoint for each GET that returns JSON. */
public final class OpenApiImport {
    /** The profile, and sentences on what it leaves out. */
    public record Result(Profile profile, List<String> notes) {}

    private final JsonNode document;
    private final SchemaExamples schemas;
    private final List<String> notes = new ArrayList<>();

    private OpenApiImport(JsonNode document) {
        this.document = document;
        this.schemas = new SchemaExamples(document);
    }

    /**
     * Reads a document in YAML or JSON.
     *
     * @param baseUrl to use instead of the document's server
     * @param posts the ids or paths of POST operations to take too. A POST may change data, so none is taken unasked.
     */
    public static Result read(Path file, Optional<HttpUrl> baseUrl, Set<String> posts) {
        String text = TextFiles.read(file);
        JsonNode document = JsonNodes.parse(text)
                .orElseGet(() ->
                        ProfileValues.json(YamlFile.parse(file.toString(), text).root()));
        if (!document.path("openapi").asText().startsWith("3.")) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    file
                            + (document.has("swagger")
                                    ? " is a Swagger 2 document. Convert it to OpenAPI 3 first."
                                    : " is not an OpenAPI 3.0 or 3.1 document."));
        }
        return new OpenApiImport(document).read(baseUrl, posts);
    }

    private Result read(Optional<HttpUrl> givenUrl, Set<String> posts) {
        List<Endpoint> endpoints = new ArrayList<>();
        Set<String> unmatched = new HashSet<>(posts);
        Set<String> names = new HashSet<>();
        String server = server(document.path("paths").valueStream());
        int others = 0;
        for (Map.Entry<String, JsonNode> entry : document.path("paths").properties()) {
            String path = entry.getKey();
            JsonNode item = schemas.resolve(entry.getValue());
            for (RequestSpec.Method method : RequestSpec.Method.values()) {
                JsonNode operation = item.path(Names.fold(method.name()));
                List<String> handles = List.of(operation.path("operationId").asText(), path);
                if (!operation.isObject() || !path.startsWith("/")) {
                    continue;
                }
                if (method == RequestSpec.Method.POST && handles.stream().noneMatch(posts::contains)) {
                    others++;
                } else if (!server(Stream.of(operation, item), server).equals(server)) {
                    notes.add(method + " " + path + " is left out, since another server has it.");
                } else {
                    handles.stream()
                            .filter(handle -> method == RequestSpec.Method.POST)
                            .forEach(unmatched::remove);
                    new OpenApiOperation(schemas, method, path, item, operation)
                            .endpoint(freeName(handles, names))
                            .ifPresentOrElse(
                                    endpoints::add,
                                    () -> notes.add(
                                            method + " " + path + " is left out, since it returns no JSON records."));
                }
            }
        }
        if (!unmatched.isEmpty()) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    "The document has no POST operation " + String.join(" or ", unmatched) + ".");
        }
        if (others > 0) {
            notes.add("POST operations may change data, so " + others
                    + " are left out. Name any that only read with --post.");
        }
        Optional<HttpUrl> baseUrl = givenUrl.or(() -> Optional.ofNullable(HttpUrl.parse(server)));
        if (baseUrl.isEmpty()) {
            notes.add("The document names no host. Write a baseUrl, or give the source a url"
                    + (server.isEmpty() ? "." : " that ends in " + server + "."));
        }
        String title = document.at("/info/title").asText();
        return new Result(new Profile(title, baseUrl, auth(), Optional.empty(), Map.of(), endpoints), notes);
    }

    /** The document's first server, or else the first that a path names. */
    private String server(Stream<JsonNode> paths) {
        return server(Stream.concat(Stream.of(document), paths.flatMap(item -> Stream.of(item, item.path("get")))), "");
    }

    private static String server(Stream<JsonNode> owners, String otherwise) {
        return owners.map(owner -> owner.at("/servers/0"))
                .filter(server -> server.has("url"))
                .findFirst()
                .map(server -> RequestSpec.PLACEHOLDER
                        .matcher(server.path("url").asText())
                        .replaceAll(variable -> Matcher.quoteReplacement(server.path("variables")
                                .path(variable.group(1))
                                .path("default")
                                .asText())))
                .orElse(otherwise);
    }

    private static String freeName(List<String> handles, Set<String> taken) {
        String stem = handles.stream()
                .map(handle -> handle.replaceAll("[^\\p{L}\\p{N}]+", "_").replaceAll("^_|_$", ""))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("root");
        String name = stem;
        for (int suffix = 2; !taken.add(Names.fold(name)); suffix++) {
            name = stem + "_" + suffix;
        }
        return name;
    }

    /** The scheme that the document requires, or else the first that it defines and Sluice speaks. */
    private AuthDefaults auth() {
        JsonNode defined = document.at("/components/securitySchemes");
        Stream<JsonNode> required = document.path("security")
                .valueStream()
                .flatMap(JsonNode::propertyStream)
                .map(requirement -> defined.path(requirement.getKey()));
        return Stream.concat(required, defined.valueStream())
                .flatMap(scheme -> auth(schemas.resolve(scheme)).stream())
                .findFirst()
                .orElse(AuthDefaults.NONE);
    }

    private static Optional<AuthDefaults> auth(JsonNode scheme) {
        String kind =
                Names.fold(scheme.path(scheme.has("scheme") ? "scheme" : "type").asText());
        return switch (kind) {
            case "basic", "bearer" ->
                Optional.of(new AuthDefaults(AuthScheme.parse(kind), null, null, null, null, null));
            case "apikey" ->
                Arrays.stream(AuthDefaults.Place.values())
                        .filter(place ->
                                place.name().equalsIgnoreCase(scheme.path("in").asText()))
                        .findFirst()
                        .map(in -> new AuthDefaults(
                                AuthScheme.API_KEY, in, scheme.path("name").asText(), null, null, null));
            case "oauth2" ->
                Stream.of("clientCredentials", "authorizationCode")
                        .map(scheme.path("flows")::path)
                        .filter(flow -> flow.has("tokenUrl"))
                        .findFirst()
                        .map(flow -> new AuthDefaults(
                                AuthScheme.OAUTH2,
                                null,
                                null,
                                HttpUrl.parse(flow.path("tokenUrl").asText()),
                                HttpUrl.parse(flow.path("authorizationUrl").asText()),
                                null));
            default -> Optional.empty();
        };
    }
}
