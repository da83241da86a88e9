package dev.sluice.http.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.ErrorBodies;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.Json;
import dev.sluice.http.Refusal;
import dev.sluice.http.RefusalException;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;

/** An OAuth 2 server's token endpoint (RFC 6749), as one client sees it. */
final class TokenEndpoint {
    private static final MediaType FORM = MediaType.get("application/x-www-form-urlencoded");
    private static final long MAX_REPLY_BYTES = 1 << 20;
    private static final long LONGEST_MARGIN_SECONDS = 60;

    private final HttpClient client;
    private final TokenForms forms;
    private final Optional<String> id;
    private final Optional<Secret> secret;

    /** Servers must take the client's secret as Basic, but some take it only in the form. */
    private volatile boolean secretInForm;

    /** What the server issued. A token with no stated lifetime is used until the service refuses it. */
    record Tokens(Secret access, Instant renewAt, Optional<Secret> refresh) {}

    TokenEndpoint(HttpClient service, HttpUrl url, TokenForms forms) {
        this.forms = forms;
        this.client = service.forTokens(url);
        this.id = service.settings().find(AuthSettings.CLIENT_ID);
        this.secret = service.settings().find(AuthSettings.CLIENT_SECRET).filter(any -> !forms.keyIdentifiesClient());
    }

    /** The grant gives its fields anew for each attempt. The advice is what to tell the user if the server refuses it. */
    Tokens request(Supplier<Map<String, String>> grant, String advice, Execution execution) {
        try {
            return post(grant, secretInForm, advice, execution);
        } catch (RefusalException e) {
            if (secret.isEmpty() || secretInForm || !blamesClient(e.refusal())) {
                throw explained(e, advice);
            }
        }
        try {
            Tokens tokens = post(grant, true, advice, execution);
            secretInForm = true;
            return tokens;
        } catch (RefusalException e) {
            throw explained(e, advice);
        }
    }

    private static boolean blamesClient(Refusal refusal) {
        return (refusal.status() == 400 || refusal.status() == 401)
                && !refusal.body().contains("invalid_grant")
                && !refusal.body().contains("invalid_scope");
    }

    /** Never a {@link RefusalException}, which an adapter would take for the service's answer to its own request. */
    static SluiceException explained(RefusalException e, String advice) {
        return switch (e.status()) {
            case 400 -> new SluiceException(ErrorCode.AUTHENTICATION, e.getMessage()).adding(advice);
            case 404, 405 -> new SluiceException(ErrorCode.CONFIGURATION, e.getMessage()).adding("Check tokenUrl.");
            default -> new SluiceException(e.code(), e.getMessage());
        };
    }

    private Tokens post(Supplier<Map<String, String>> grant, boolean inForm, String advice, Execution execution) {
        // Asking again cannot harm: if a lost reply spent a single-use token, its successor is lost either way.
        HttpRequest request = HttpRequest.post(client.root(), FORM.toString(), "")
                .header("Accept", "application/json")
                .signedBy(signer(grant, inForm, advice))
                .named("the token request")
                .limitedTo(MAX_REPLY_BYTES)
                .repeatable();
        Instant asked = Instant.now();
        JsonNode reply = client.fetch(request, execution, Json::privateTree);
        Optional<Secret> access = token(reply, "access_token");
        if (access.isEmpty()) {
            String words = reply.has("error") ? ": " + client.quote(ErrorBodies.message(reply.toString())) : "";
            throw new SluiceException(
                    ErrorCode.AUTHENTICATION,
                    "the token request got no access_token" + words + " (" + client.show(request) + "). " + advice);
        }
        long lifetime = Math.min(reply.path("expires_in").asLong(), Integer.MAX_VALUE);
        Instant renewAt = lifetime <= 0
                ? Instant.MAX
                : asked.plusMillis(lifetime * 1000 - Math.min(lifetime * 100, LONGEST_MARGIN_SECONDS * 1000));
        return new Tokens(access.get(), renewAt, token(reply, "refresh_token"));
    }

    private Optional<Secret> token(JsonNode reply, String name) {
        Optional<String> token =
                Optional.ofNullable(reply.path(name).textValue()).filter(text -> !text.isEmpty());
        token.ifPresent(client::protect);
        return token.map(Secret::new);
    }

    /** Writes the form as each attempt is signed, since an assertion that was sent before may be refused as a replay. */
    private Credentials signer(Supplier<Map<String, String>> grant, boolean inForm, String advice) {
        return new Credentials() {
            @Override
            public Request sign(Request request, Execution execution) {
                if (request.body() == null) {
                    throw new SluiceException(
                            ErrorCode.CONFIGURATION, "the token request was sent on to a page. Check tokenUrl.");
                }
                Request.Builder signed = request.newBuilder();
                Map<String, String> form = new LinkedHashMap<>(grant.get());
                if (secret.isPresent() && !inForm) {
                    signed.header(
                            "Authorization",
                            okhttp3.Credentials.basic(
                                    encode(id.orElse("")), encode(secret.get().reveal())));
                } else {
                    id.ifPresent(value -> form.put("client_id", value));
                    secret.ifPresent(value -> form.put("client_secret", value.reveal()));
                }
                if (forms.keyIdentifiesClient()) {
                    form.putAll(forms.clientAssertion());
                }
                form.putAll(forms.extras());
                return signed.post(RequestBody.create(TokenForms.encode(form).getBytes(UTF_8), FORM))
                        .build();
            }

            @Override
            public String advice() {
                return advice;
            }
        };
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
