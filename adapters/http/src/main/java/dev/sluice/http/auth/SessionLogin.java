package dev.sluice.http.auth;

import static dev.sluice.http.auth.AuthSettings.PASSWORD;
import static dev.sluice.http.auth.AuthSettings.USER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.Json;
import dev.sluice.http.RefusalException;
import dev.sluice.http.Reply;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Cookie;
import okhttp3.HttpUrl;
import okhttp3.Request;

/**
 * Posts the credentials to a login address, and sends the cookies or the token that come back with every request. It logs
 * in again when the service answers 401. With no other settings it logs in as SAP Business One asks.
 */
final class SessionLogin implements Credentials {
    private static final long MAX_REPLY_BYTES = 1 << 20;
    private static final String USUAL_BODY = "{\"UserName\": \"{user}\", \"Password\": \"{password}\"}";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(user|password|apiKey|clientId|clientSecret)}");
    private static final List<String> USUAL_TOKENS = List.of(
            "access_token",
            "accessToken",
            "token",
            "auth_token",
            "authToken",
            "jwt",
            "session_token",
            "sessionToken",
            "session_id",
            "sessionId");
    private static final String ADVICE = "Check user, password and tokenParams.";

    /** One login's proofs. Each request is tagged with its own, so that a 401 says which login has ended. */
    private static final class Started {
        final List<Credentials> proofs = new ArrayList<>();
    }

    private final HttpClient service;
    private final Settings settings;
    private final AuthDefaults defaults;
    private final HttpUrl loginUrl;
    private final HttpClient loginClient;
    private final Map<String, String> extras;
    private final RenewedValue<Started> session = new RenewedValue<>();

    SessionLogin(HttpClient service, AuthDefaults defaults) {
        this.service = service;
        this.settings = service.settings();
        this.defaults = defaults;
        this.extras = TokenForms.extras(settings);
        this.loginUrl = settings.find(AuthSettings.TOKEN_URL)
                .or(() -> Optional.ofNullable(defaults.tokenUrl()))
                .or(() -> defaults.session()
                        .path()
                        .map(path -> HttpUrl.get(service.root().toString().replaceFirst("/$", "") + path)))
                .orElseGet(() -> usualLoginUrl(service.root()));
        this.loginClient = service.isHome(loginUrl) ? service : service.forTokens(loginUrl);
    }

    /** {@code Login} under the service's root, which the configured address may go beyond. */
    private static HttpUrl usualLoginUrl(HttpUrl url) {
        String root = url.encodedPath().replaceFirst("(/b1s/v\\d+)/.*|/(\\$metadata)?$", "$1");
        return url.newBuilder().encodedPath(root + "/Login").build();
    }

    @Override
    public Request sign(Request request, Execution execution) {
        Started started = session.get(any -> true, this::logIn, execution);
        Request signed = request.newBuilder().tag(Started.class, started).build();
        for (Credentials proof : started.proofs) {
            signed = proof.sign(signed, execution);
        }
        return signed;
    }

    @Override
    public boolean renew(Request refused, Execution execution) {
        session.get(started -> !started.equals(refused.tag(Started.class)), this::logIn, execution);
        return true;
    }

    @Override
    public String advice() {
        return "The service refuses a new session. Check sessionToken, apiKeyIn and apiKeyName.";
    }

    private Started logIn(Execution execution) {
        String template = settings.find(AuthSettings.LOGIN_BODY)
                .or(defaults.session()::body)
                .orElse(USUAL_BODY);
        HttpRequest request = (template.startsWith("{")
                        ? HttpRequest.post(loginUrl, "application/json", json(template))
                        : HttpRequest.post(loginUrl, "application/x-www-form-urlencoded", form(template)))
                .header("Accept", "application/json")
                .signedBy(StandardCredentials.unsigned(ADVICE))
                .named("the login")
                .limitedTo(MAX_REPLY_BYTES)
                .repeatable();
        try {
            return loginClient.fetch(request, execution, reply -> read(reply, request));
        } catch (RefusalException e) {
            throw TokenEndpoint.explained(e, ADVICE);
        }
    }

    private Started read(Reply reply, HttpRequest request) throws IOException {
        Started started = new Started();
        for (Cookie cookie : Cookie.parseAll(reply.url(), reply.headers())) {
            if (cookie.expiresAt() > System.currentTimeMillis()) {
                settings.masker().addSignature(cookie.value());
                started.proofs.add(StandardCredentials.header("Cookie", cookie.name() + "=" + cookie.value(), ADVICE));
            }
        }
        Optional<String> place = settings.find(AuthSettings.SESSION_TOKEN).or(defaults.session()::token);
        String token = "";
        if (place.isPresent()) {
            token = place.get().startsWith("/")
                    ? Json.privateTree(reply).at(place.get()).asText("")
                    : Objects.requireNonNullElse(reply.headers().get(place.get()), "");
            if (token.isBlank()) {
                throw lacking("no token at " + place.get(), request, "Check sessionToken, user and password.");
            }
        } else if (started.proofs.isEmpty() || StandardCredentials.placesToken(settings, defaults)) {
            token = usualToken(reply);
        }
        if (!token.isBlank()) {
            service.protect(token);
            started.proofs.add(StandardCredentials.sessionToken(token.strip(), settings, defaults));
        } else if (started.proofs.isEmpty()) {
            throw lacking("no cookie", request, "If the service answers with a token, say where in sessionToken.");
        }
        return started;
    }

    /** The text under a name that tokens usually have, at any depth, or else empty text. */
    private static String usualToken(Reply reply) throws IOException {
        String text = Reply.text(reply.body().readAllBytes());
        try {
            JsonNode body = Json.tree(text);
            return USUAL_TOKENS.stream()
                    .flatMap(name -> body.findValues(name).stream())
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::asText)
                    .findFirst()
                    .orElse("");
        } catch (IOException notJson) {
            return "";
        }
    }

    private SluiceException lacking(String what, HttpRequest request, String advice) {
        return new SluiceException(
                ErrorCode.AUTHENTICATION, "the login got " + what + " (" + loginClient.show(request) + "). " + advice);
    }

    private String json(String template) {
        try {
            ObjectNode body = (ObjectNode) filled(Json.tree(template));
            extras.forEach(body::put);
            return body.toString();
        } catch (IOException e) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    "loginBody starts with a brace, but is not JSON. A placeholder goes in quotes, as \"{user}\".");
        }
    }

    private JsonNode filled(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(filled(field.getValue())));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, filled(array.get(i)));
            }
        }
        return node.isTextual() ? TextNode.valueOf(filled(node.asText(), value -> value)) : node;
    }

    private String form(String template) {
        String form = filled(template, value -> URLEncoder.encode(value, UTF_8));
        return extras.isEmpty() ? form : form + "&" + TokenForms.encode(extras);
    }

    private String filled(String text, UnaryOperator<String> escape) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(escape.apply(value(found.group(1)))));
    }

    private String value(String setting) {
        Optional<String> value = switch (setting) {
            case "user" -> settings.find(USER);
            case "password" -> settings.find(PASSWORD).map(Secret::reveal);
            case "apiKey" -> settings.find(AuthSettings.API_KEY).map(Secret::reveal);
            case "clientId" -> settings.find(AuthSettings.CLIENT_ID);
            default -> settings.find(AuthSettings.CLIENT_SECRET).map(Secret::reveal);
        };
        return value.orElseThrow(
                () -> new SluiceException(ErrorCode.CONFIGURATION, "The login needs the setting " + setting + "."));
    }
}
