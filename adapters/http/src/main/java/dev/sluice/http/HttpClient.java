package dev.sluice.http;

import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.http.auth.AuthSettings;
import dev.sluice.http.auth.Credentials;
import dev.sluice.http.auth.OAuth2;
import dev.sluice.http.auth.StandardCredentials;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okio.Buffer;

/**
 * One source's way to its service. Safe for many threads.
 *
 * <p>Credentials, custom headers and custom parameters go only to the origin of {@link #root}. A request or redirect
 * to anywhere else goes without them, and never from HTTPS to plain HTTP. Every failure is a {@link SluiceException}
 * that names the request and holds no secret.
 */
public final class HttpClient implements AutoCloseable {
    private static final int MAX_QUOTED = 400;

    final String source;
    final Settings settings;
    final HomeOrigin origin;
    final Connections connections;
    final Throttle throttle;
    final Credentials credentials;
    final ErrorPolicy errors;
    final Set<Call> calls = ConcurrentHashMap.newKeySet();
    /** Whether any reply has come yet. */
    volatile boolean answered;

    final AtomicLong throttlings = new AtomicLong();

    /** Reads a whole body. It may be called again on a fresh reply, so it must keep nothing from a failed call. */
    public interface BodyReader<T> {
        T read(Reply reply) throws IOException;
    }

    /** A client that signs in as its settings say. */
    public HttpClient(String source, HttpUrl root, Settings settings, ErrorPolicy errors) {
        this(source, root, settings, errors, Optional.empty(), http -> StandardCredentials.of(http, AuthDefaults.NONE));
    }

    /**
     * Contacts nobody. The settings must have been parsed against {@link HttpSettings#ALL}, or at least {@link
     * HttpSettings#TRANSPORT}.
     *
     * @param rateLimit holds unless the {@code rateLimit} setting gives another
     * @param signIn makes the credentials, as {@link StandardCredentials#of} does from the settings
     */
    public HttpClient(
            String source,
            HttpUrl root,
            Settings settings,
            ErrorPolicy errors,
            Optional<RateLimit> rateLimit,
            Function<HttpClient, Credentials> signIn) {
        this.source = source;
        this.settings = settings;
        this.errors = errors;
        origin = new HomeOrigin(root, settings, settings.masker());
        connections = new Connections(settings, this::configure);
        throttle = new Throttle(
                parallelism(),
                settings.find(HttpSettings.RATE_LIMIT).or(() -> rateLimit).orElse(null));
        credentials = signIn.apply(this);
    }

    private HttpClient(HttpClient service, HttpUrl tokenUrl) {

        source = service.source;
        settings = service.settings;
        Settings noExtras = Settings.parse(List.of(), Map.of(), ErrorCode.CONFIGURATION);
        origin = new HomeOrigin(tokenUrl, noExtras, settings.masker());
        connections = service.connections;
        throttle = new Throttle(1, null);
        errors = ErrorPolicy.STANDARD;
        credentials = (request, execution) -> request;
    }

    private void configure(OkHttpClient.Builder client) {
        credentials.configure(client);
    }

    /** A client for the source's token endpoint. Closing the source lets its requests finish. */
    public HttpClient forTokens(HttpUrl tokenUrl) {
        return new HttpClient(this, tokenUrl);
    }

    /**
     * Sends a request, with redirects and retries, until the headers of a 2xx reply that is not a web page arrive.
     *
     * @throws RefusalException for any other status
     */
    public Reply send(HttpRequest request, Execution execution) {
        return new Exchange(this, request, execution).send();
    }

    /** Sends a request and reads its reply, starting again if the body is cut off or stalls. */
    public <T> T fetch(HttpRequest request, Execution execution, BodyReader<T> reader) {
        Reply reply = send(request, execution);
        try {
            while (true) {
                try {
                    return reader.read(reply);
                } catch (IOException | SluiceException e) {
                    reply = reply.retry(e);
                }
            }
        } finally {
            reply.close();
        }
    }

    /** The name of the source that this client serves. */
    public String source() {
        return source;
    }

    public Settings settings() {
        return settings;
    }

    /** The configured address, without its query. */
    public HttpUrl root() {
        return origin.root();
    }

    /** The names of the parameters that the user has configured for every request. */
    public Set<String> customParameters() {
        return origin.parameterNames();
    }

    /** Whether a URL has the root's scheme, host and port, and so would get the credentials. */
    public boolean isHome(HttpUrl url) {
        return origin.contains(url);
    }

    /** "GET https://host/path?query", as it would be sent but with no secret: for EXPLAIN and for messages. */
    public String show(HttpRequest request) {
        return request.method() + " " + showAddress(request);
    }

    String showAddress(HttpRequest request) {
        return show(request.shown == null ? request.url : request.shown);
    }

    public String show(HttpUrl url) {
        return origin.show(origin.complete(url));
    }

    /** Masks this source's secrets in text that came from the service. */
    public String redact(String text) {
        return settings.masker().maskEcho(text);
    }

    /** A service's words as one short line, with no secret and nothing that a terminal would obey. */
    public String quote(String text) {
        String line =
                redact(text).replaceAll("[\\p{Cc}\\p{Cf}\\s]+", " ").strip().replaceFirst("\\.$", "");
        return line.length() > MAX_QUOTED ? line.substring(0, MAX_QUOTED) + "..." : line;
    }

    /** Masks one more secret from now on. */
    public void protect(String secret) {
        settings.masker().add(secret);
    }

    /** Does the work of {@link dev.sluice.spi.Source#login} for a source that uses {@link AuthSettings}. */
    public String login(Prompt prompt, Execution execution) {
        if (credentials instanceof OAuth2 oauth) {
            return oauth.login(prompt, execution);
        }
        throw new SluiceException(
                ErrorCode.CONFIGURATION,
                "Signing in needs the OAuth 2 settings clientId, authorizationUrl and tokenUrl.");
    }

    /** The most requests that an adapter should have open for one scan. */
    public int parallelism() {
        return settings.get(HttpSettings.PARALLELISM);
    }

    /** How often the service has asked this source to slow down. */
    public long throttlings() {
        return throttlings.get();
    }

    /** A digest that differs when the address or any credential does: the key for a cache that connections share. */
    public String identity() {
        Buffer all = new Buffer().writeUtf8(origin.complete(root()).toString());
        for (Setting<?> setting : HttpSettings.ALL) {
            Object value = settings.find(setting).orElse(null);
            all.writeByte(0).writeUtf8(value instanceof Secret secret ? secret.reveal() : String.valueOf(value));
        }
        return all.writeUtf8(credentials.identity()).sha256().hex();
    }

    /** Aborts any request still open, and closes the sockets. */
    @Override
    public void close() {
        calls.forEach(Call::cancel);
        connections.close();
    }
}
