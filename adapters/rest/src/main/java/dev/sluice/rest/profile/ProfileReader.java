package dev.sluice.rest.profile;

import dev.sluice.http.HttpSettings;
import dev.sluice.http.RateLimit;
import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.http.auth.AuthScheme;
import dev.sluice.http.auth.SessionDefaults;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.yaml.YamlFile;
import dev.sluice.spi.yaml.YamlNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a profile's top level. Where there is a mistake it carries on with a stand-in, so as to find the others. */
final class ProfileReader {
    private static final List<String> AUTH_FIELDS = List.of(
            "scheme",
            "in",
            "name",
            "tokenUrl",
            "authorizationUrl",
            "scope",
            "loginBody",
            "sessionToken",
            "sessionPrefix");
    private static final List<String> CREDENTIALS =
            List.of("user", "password", "token", "apiKey", "clientId", "clientSecret", "refreshToken");

    private ProfileReader() {}

    static Profile read(YamlFile file) {
        file.version(Profile.VERSION);
        YamlNode root = file.root()
                .allowing("version", "name", "description", "baseUrl", "auth", "rateLimit", "headers", "endpoints");
        root.get("description").text();
        Profile profile = new Profile(
                root.get("name").text().orElse(""),
                root.get("baseUrl").parse(HttpSettings::url),
                auth(root.get("auth")),
                root.get("rateLimit").parse(RateLimit::parse),
                headers(root.get("headers")),
                EndpointReader.named(endpoints(root.get("endpoints")), EndpointReader::read));
        file.check();
        return profile;
    }

    private static YamlNode endpoints(YamlNode node) {
        return node.kind() == YamlNode.YamlKind.ABSENT ? node.required("the API's endpoints, by name") : node;
    }

    private static AuthDefaults auth(YamlNode node) {
        if (!node.isGiven()) {
            return AuthDefaults.NONE;
        }
        Stream<String> misplaced = node.entries().keySet().stream()
                .filter(key -> Names.match(key, CREDENTIALS).isPresent());
        List<String> credentials = misplaced.toList();
        credentials.forEach(key -> node.get(key)
                .mistake("A profile is shared, so it holds no credentials. Make this a setting of the source."));
        node.allowing(Stream.concat(AUTH_FIELDS.stream(), credentials.stream()).toArray(String[]::new));
        AuthScheme scheme = node.get("scheme")
                .required("none, basic, bearer, apiKey, oauth2, ntlm or session")
                .parse(AuthScheme::parse)
                .orElse(null);
        SessionDefaults session = scheme == AuthScheme.SESSION || scheme == null ? session(node) : SessionDefaults.NONE;
        Stream.of("loginBody", "sessionToken", "sessionPrefix")
                .map(node::get)
                .filter(field -> field.isGiven() && scheme != null && scheme != AuthScheme.SESSION)
                .forEach(field -> field.mistake("Only scheme: session has this."));
        return new AuthDefaults(
                scheme,
                ProfileWords.read(node.get("in"), AuthDefaults.CredentialPlace.values())
                        .orElse(null),
                node.get("name").text().orElse(null),
                session.path().isPresent()
                        ? null
                        : node.get("tokenUrl").parse(HttpSettings::url).orElse(null),
                node.get("authorizationUrl").parse(HttpSettings::url).orElse(null),
                node.get("scope").text().orElse(null),
                session);
    }

    private static SessionDefaults session(YamlNode auth) {
        YamlNode body = auth.get("loginBody");
        return new SessionDefaults(
                auth.get("tokenUrl").text().filter(address -> address.startsWith("/")),
                body.kind() == YamlNode.YamlKind.MAPPING
                        ? Optional.of(JsonNodes.text(ProfileValues.json(body)))
                        : body.text().map(String::strip),
                auth.get("sessionToken").text(),
                auth.get("sessionPrefix").text());
    }

    private static Map<String, String> headers(YamlNode node) {
        Map<String, String> headers = new LinkedHashMap<>();
        node.entries().forEach((name, value) -> {
            ParamReader.checkHeaderName(name, value);
            value.required("the header's value").text().ifPresent(text -> headers.put(name, text));
        });
        return Collections.unmodifiableMap(headers);
    }
}
