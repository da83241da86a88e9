package dev.sluice.bigquery;

import com.google.api.client.http.javanet.ConnectionFactory;
import dev.sluice.spi.Execution;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Opens the connections of Google's clients, which have no way of their own to abort a request. */
final class GoogleConnections implements ConnectionFactory {
    /** A request that is under way gets a moment to end, so that what it made is known and can be removed. */
    private static final Executor AFTER_GRACE = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run);

    private static final ThreadLocal<AtomicReference<@Nullable HttpURLConnection>> CURRENT =
            ThreadLocal.withInitial(AtomicReference::new);

    @Override
    public HttpURLConnection openConnection(URL url) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url.openConnection();
        CURRENT.get().set(connection);
        return connection;
    }

    /** Sends a request on this thread, and cuts its connection if the statement is stopped and no reply follows. */
    static <T> T send(Execution execution, GoogleApi.GoogleStep<T> call) throws IOException {
        AtomicReference<@Nullable HttpURLConnection> open = CURRENT.get();
        Execution.Registration abort = execution.onStop(() -> AFTER_GRACE.execute(() -> {
            HttpURLConnection connection = open.get();
            if (connection != null) {
                connection.disconnect();
            }
        }));
        try (abort) {
            return call.run();
        } finally {
            open.set(null);
            CURRENT.remove();
        }
    }
}
