package dev.sluice.http;

import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * A source's sockets. Calls block their own thread, so the only threads are OkHttp's shared daemons, which end when
 * idle. Clients are built on first use, because setting up TLS takes longer than a small query.
 */
final class Connections implements AutoCloseable {
    /** OkHttp acts on a 503's Retry-After by itself, unseen, so that header travels past it under this name. */
    private static final String HIDDEN_RETRY_AFTER = "Sluice-Retry-After";

    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

    private record ClientKind(boolean tls, boolean home, boolean once) {}

    private final Settings settings;
    private final Consumer<OkHttpClient.Builder> atHome;
    private final ConnectionPool pool;
    private final Map<ClientKind, OkHttpClient> clients = new ConcurrentHashMap<>();

    /** The second argument sets up the clients that reach a configured origin. */
    Connections(Settings settings, Consumer<OkHttpClient.Builder> atHome) {
        this.atHome = atHome;
        this.settings = settings;
        this.pool = new ConnectionPool(settings.get(HttpSettings.PARALLELISM) + 1, 30, TimeUnit.SECONDS);
    }

    /** A request that may be sent only once gets a new connection, since a pooled one could have gone stale. */
    Call newCall(Request request, boolean home, boolean once) {
        return clients.computeIfAbsent(new ClientKind(request.isHttps(), home, once), this::build)
                .newCall(request);
    }

    private OkHttpClient build(ClientKind kind) {
        Duration asked = settings.get(HttpSettings.TIMEOUT);
        Duration timeout = asked.compareTo(LONGEST_TIMEOUT) > 0 ? LONGEST_TIMEOUT : asked;
        OkHttpClient.Builder client = new OkHttpClient.Builder();
        Proxies.configure(client, settings, kind.tls());
        if (kind.tls()) {
            Tls.configure(client, settings, kind.home());
        }
        if (kind.home()) {
            atHome.accept(client);
        }
        return client.retryOnConnectionFailure(!kind.once())
                .connectionSpecs(List.of(kind.tls() ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
                .connectionPool(kind.once() ? new ConnectionPool(0, 1, TimeUnit.SECONDS) : pool)
                .connectTimeout(timeout)
                .readTimeout(timeout)
                .writeTimeout(timeout)
                .followRedirects(false)
                .addInterceptor(chain -> renameHeader(chain, HIDDEN_RETRY_AFTER, "Retry-After"))
                .addNetworkInterceptor(chain -> renameHeader(chain, "Retry-After", HIDDEN_RETRY_AFTER))
                .build();
    }

    private static Response renameHeader(Interceptor.Chain chain, String from, String to) throws IOException {
        Response response = chain.proceed(chain.request());
        String value = response.header(from);
        if (value == null) {
            return response;
        }
        Headers.Builder headers =
                response.headers().newBuilder().removeAll(from).addUnsafeNonAscii(to, value);
        return response.newBuilder().headers(headers.build()).build();
    }

    @Override
    public void close() {
        pool.evictAll();
    }
}
