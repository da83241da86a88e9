package dev.sluice.cli.openapi;

import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.text.Names;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.servers.Server;
import io.swagger.v3.oas.models.servers.ServerVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Makes a profile from an OpenAPI 3 or Swagger 2 document, with an endpoint for each GET that returns records. */
public final class OpenApiImport {
    /** The profile, and sentences on what it leaves out. */
    public record ImportedProfile(Profile profile, List<String> notes) {}

    private final OpenApiDocument document;
    private final Optional<HttpUrl> documentUrl;
    private final List<String> notes = new ArrayList<>();

    private OpenApiImport(DocumentFolder folder) {
        document = new OpenApiDocument(folder);
        documentUrl = Optional.ofNullable(HttpUrl.parse(folder.document().address()));
    }

    /**
     * Reads a document in YAML or JSON.
     *
     * @param baseUrl to use instead of the document's server
     */
    public static ImportedProfile read(DocumentFolder folder, Optional<HttpUrl> baseUrl, OperationChoice choice) {
        return new OpenApiImport(folder).read(baseUrl, choice);
    }

    private ImportedProfile read(Optional<HttpUrl> givenUrl, OperationChoice choice) {
        OpenAPI model = document.model();
        List<OpenApiOperation> chosen = choice.pick(operations(), notes::add);
        String server = server(chosen);
        List<Endpoint> endpoints = new ArrayList<>();
        Names.uniquely(chosen, OpenApiOperation::name).forEach((name, operation) -> {
            if (address(operation.servers()).orElse(server).equals(server)) {
                operation
                        .endpoint(name)
                        .ifPresentOrElse(
                                endpoints::add,
                                () -> notes.add(
                                        operation + " is left out, since the document describes no records for it."));
            } else {
                notes.add(operation + " is left out, since another server has it.");
            }
        });
        notes.addAll(document.problems());
        Optional<HttpUrl> baseUrl = givenUrl.or(() -> resolve(documentUrl, server));
        if (baseUrl.isEmpty()) {
            notes.add("The document names no host. Write a baseUrl, or give the source a url"
                    + (server.equals("/") ? "." : " that ends in " + server + "."));
        }
        String title = Optional.ofNullable(model.getInfo()).map(Info::getTitle).orElse("");
        AuthDefaults auth = DescribedSignIn.find(model, baseUrl);
        return new ImportedProfile(new Profile(title, baseUrl, auth, Optional.empty(), Map.of(), endpoints), notes);
    }

    /** An address as a document writes it. One that names a host and no scheme is HTTPS, unless the base says. */
    static Optional<HttpUrl> resolve(Optional<HttpUrl> base, String written) {
        return Optional.ofNullable(
                        base.isPresent()
                                ? base.get().resolve(written)
                                : HttpUrl.parse(written.replaceFirst("^//", "https://")))
                .map(url -> url.newBuilder().username("").password("").build());
    }

    private List<OpenApiOperation> operations() {
        Map<String, PathItem> paths =
                Objects.requireNonNullElse(document.model().getPaths(), Map.of());
        List<OpenApiOperation> operations = new ArrayList<>();
        paths.forEach((path, item) -> {
            for (RequestSpec.Method method : RequestSpec.Method.values()) {
                Optional.ofNullable(method == RequestSpec.Method.GET ? item.getGet() : item.getPost())
                        .map(operation -> new OpenApiOperation(document, method, path, item, operation))
                        .ifPresent(operations::add);
            }
        });
        return operations;
    }

    /** The document's server, unless it has none of the operations. Then it is the first operation's. */
    private String server(List<OpenApiOperation> operations) {
        String own = address(document.model().getServers()).orElse("/");
        List<String> used = operations.stream()
                .map(operation -> address(operation.servers()).orElse(own))
                .toList();
        return used.contains(own) && !own.equals("/")
                ? own
                : used.stream()
                        .filter(server -> !server.equals("/"))
                        .findFirst()
                        .orElse(own);
    }

    /** The first server's address, by HTTPS if that is listed too. */
    private static Optional<String> address(@Nullable List<Server> servers) {
        List<String> addresses = Objects.requireNonNullElse(servers, List.<Server>of()).stream()
                .filter(server -> server.getUrl() != null && !server.getUrl().isBlank())
                .map(OpenApiImport::withDefaults)
                .toList();
        return addresses.stream().findFirst().map(first -> {
            String encrypted = first.replaceFirst("^http:", "https:");
            return addresses.contains(encrypted) ? encrypted : first;
        });
    }

    private static String withDefaults(Server server) {
        return RequestSpec.PLACEHOLDER
                .matcher(server.getUrl())
                .replaceAll(found -> Matcher.quoteReplacement(Optional.ofNullable(server.getVariables())
                        .map(variables -> variables.get(found.group(1)))
                        .map(ServerVariable::getDefault)
                        .orElse("")));
    }
}
