package dev.sluice.http.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.http.HttpClient;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import okhttp3.HttpUrl;
import okio.ByteString;

/**
 * The browser's half of the authorization code grant, with PKCE (RFC 7636 and 8252). The code comes back to a listener
 * on loopback, or is pasted by someone whose browser is on another machine.
 */
final class BrowserLogin {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "::1");
    private static final int PATIENCE_MINUTES = 10;

    private final HttpClient client;
    private final HttpUrl authorizationUrl;
    private final String clientId;
    private final String configuredRedirect;
    private final String state = random();
    private final String verifier = random();
    private final CompletableFuture<HttpUrl> answer = new CompletableFuture<>();

    BrowserLogin(HttpClient client, HttpUrl authorizationUrl, String clientId, String redirectUri) {
        this.client = client;
        this.authorizationUrl = authorizationUrl;
        this.clientId = clientId;
        this.configuredRedirect = redirectUri;
    }

    /** Returns the form that turns the user's consent into tokens. */
    Map<String, String> authorize(Optional<String> scope, Prompt prompt, Execution execution) {
        HttpUrl redirect = HttpUrl.get(configuredRedirect);
        Optional<HttpServer> listener = !redirect.isHttps() && LOOPBACK.contains(redirect.host())
                ? Optional.of(listen(redirect))
                : Optional.empty();
        try {
            // Servers compare this with the registered text, so it is sent as written unless it lacks a port.
            String redirectUri = listener.filter(server -> redirect.port() == 80)
                    .map(server -> redirect.newBuilder()
                            .port(server.getAddress().getPort())
                            .toString())
                    .orElse(configuredRedirect);
            prompt.visit(page(redirectUri, scope));
            // Nothing can stop a read of the terminal, so the task is left to end by itself.
            Execution.detached().fork(task -> {
                readPasted(prompt, listener.isPresent());
                return true;
            });
            CompletableFuture.delayedExecutor(PATIENCE_MINUTES, TimeUnit.MINUTES, Runnable::run)
                    .execute(() -> fail("Nobody signed in within " + PATIENCE_MINUTES + " minutes."));
            String code = code(Futures.await(answer, execution));
            return Map.of(
                    "grant_type",
                    "authorization_code",
                    "code",
                    code,
                    "redirect_uri",
                    redirectUri,
                    "code_verifier",
                    verifier);
        } finally {
            listener.ifPresent(server -> server.stop(0));
        }
    }

    private URI page(String redirectUri, Optional<String> scope) {
        HttpUrl.Builder page = authorizationUrl
                .newBuilder()
                .setQueryParameter("response_type", "code")
                .setQueryParameter("client_id", clientId)
                .setQueryParameter("redirect_uri", redirectUri)
                .setQueryParameter("state", state)
                .setQueryParameter(
                        "code_challenge",
                        JwtAssertion.base64Url(
                                ByteString.encodeUtf8(verifier).sha256().toByteArray()))
                .setQueryParameter("code_challenge_method", "S256");
        scope.ifPresent(value -> page.setQueryParameter("scope", value));
        return page.build().uri();
    }

    private HttpServer listen(HttpUrl redirect) {
        try {
            int port = redirect.port() == 80 ? 0 : redirect.port();
            HttpServer server =
                    HttpServer.create(new InetSocketAddress(InetAddress.getByName(redirect.host()), port), 0);
            server.createContext("/", exchange -> receive(exchange, redirect));
            server.start();
            return server;
        } catch (IOException e) {
            throw new SluiceException(
                    ErrorCode.IO,
                    "Sluice cannot listen at " + redirect + ": " + e.getMessage()
                            + ". Free the port, or register another and set redirectUri.");
        }
    }

    /** Any web page can send the browser here, so a request without our state changes nothing. */
    private void receive(HttpExchange exchange, HttpUrl redirect) throws IOException {
        HttpUrl url = redirect.newBuilder()
                .encodedQuery(exchange.getRequestURI().getRawQuery())
                .build();
        boolean ours = state.equals(url.queryParameter("state"));
        byte[] page = (ours
                        ? "You can close this page and return to Sluice."
                        : "This is not the sign-in that Sluice is waiting for.")
                .getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(ours ? 200 : 400, page.length);
            exchange.getResponseBody().write(page);
        } finally {
            if (ours) {
                answer.complete(url);
            }
        }
    }

    private void readPasted(Prompt prompt, boolean listening) {
        String question = listening
                ? "Waiting for the browser. If it is on another machine, paste the address where it ends up:"
                : "Paste the address where the browser ends up:";
        while (!answer.isDone()) {
            Optional<String> line = prompt.ask(question);
            if (line.isEmpty()) {
                if (!listening) {
                    fail("No address was pasted.");
                }
                return;
            }
            line.map(String::strip)
                    .map(HttpUrl::parse)
                    .filter(url -> state.equals(url.queryParameter("state")))
                    .ifPresent(answer::complete);
            question = "That is not the end of this sign-in. Paste the whole address, with its code and state:";
        }
    }

    private String code(HttpUrl answered) {
        String code = answered.queryParameter("code");
        if (code == null) {
            String error = Objects.requireNonNullElse(answered.queryParameter("error"), "no code came");
            String detail = answered.queryParameter("error_description");
            throw new SluiceException(
                    ErrorCode.AUTHENTICATION,
                    "The sign-in was refused: " + client.quote(detail == null ? error : error + ": " + detail) + ".");
        }
        client.protect(code);
        return code;
    }

    private void fail(String message) {
        answer.completeExceptionally(new SluiceException(ErrorCode.AUTHENTICATION, message));
    }

    private static String random() {
        byte[] bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        return JwtAssertion.base64Url(bytes);
    }
}
