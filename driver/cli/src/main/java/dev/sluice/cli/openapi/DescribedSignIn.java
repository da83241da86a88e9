package dev.sluice.cli.openapi;

import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.http.auth.AuthScheme;
import dev.sluice.spi.text.Names;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Chooses a profile's sign-in from a document's security schemes. */
final class DescribedSignIn {
    private DescribedSignIn() {}

    /**
     * The scheme that the document requires, or else the first that it defines and Sluice speaks.
     *
     * @param base what a relative address of OAuth 2 follows
     */
    static AuthDefaults find(OpenAPI model, Optional<HttpUrl> base) {
        Map<String, SecurityScheme> defined = Optional.ofNullable(model.getComponents())
                .map(Components::getSecuritySchemes)
                .orElse(Map.of());
        Stream<SecurityScheme> required = Stream.ofNullable(model.getSecurity())
                .flatMap(List::stream)
                .flatMap(requirement -> requirement.keySet().stream())
                .map(defined::get);
        return Stream.concat(required, defined.values().stream())
                .filter(scheme -> scheme != null && scheme.getType() != null)
                .flatMap(scheme -> auth(scheme, base).stream())
                .findFirst()
                .orElse(AuthDefaults.NONE);
    }

    private static Optional<AuthDefaults> auth(SecurityScheme scheme, Optional<HttpUrl> base) {
        return switch (scheme.getType()) {
            case HTTP ->
                Optional.ofNullable(scheme.getScheme())
                        .map(Names::fold)
                        .filter(name -> name.matches("basic|bearer|ntlm"))
                        .map(name -> new AuthDefaults(AuthScheme.parse(name), null, null, null, null, null));
            case APIKEY ->
                Optional.ofNullable(scheme.getIn())
                        .map(in -> AuthDefaults.CredentialPlace.valueOf(in.name()))
                        .map(in -> new AuthDefaults(AuthScheme.API_KEY, in, scheme.getName(), null, null, null));
            case OAUTH2 ->
                Stream.ofNullable(scheme.getFlows())
                        .flatMap(flows -> Stream.of(flows.getClientCredentials(), flows.getAuthorizationCode()))
                        .filter(flow -> flow != null && flow.getTokenUrl() != null)
                        .findFirst()
                        .map(flow -> new AuthDefaults(
                                AuthScheme.OAUTH2,
                                null,
                                null,
                                address(flow.getTokenUrl(), base),
                                address(flow.getAuthorizationUrl(), base),
                                null));
            default -> Optional.empty();
        };
    }

    private static @Nullable HttpUrl address(@Nullable String written, Optional<HttpUrl> base) {
        return written == null ? null : OpenApiImport.resolve(base, written).orElse(null);
    }
}
