package dev.sluice.http;

import dev.sluice.spi.Execution;
import dev.sluice.spi.RequestRecord;
import java.time.Duration;
import java.time.Instant;
import okhttp3.Call;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One call on the wire, from its start to its row in {@code sys.requests}. Stopping the statement aborts it. */
final class Attempt {
    private final HttpClient client;
    private final Execution execution;
    final Call call;
    private final HttpUrl address;
    private final Execution.Registration registration;
    private final Instant start = Instant.now();
    private final long startNanos = System.nanoTime();

    Attempt(HttpClient client, Execution execution, HttpRequest request, Call call) {
        this.address = request.shown == null ? call.request().url() : request.shown;
        this.client = client;
        this.execution = execution;
        this.call = call;
        this.registration = execution.onStop(call::cancel);
        client.calls.add(call);
    }

    void finish(@Nullable Integer status, long rows, long bytes, @Nullable String error) {
        registration.close();
        client.calls.remove(call);
        execution
                .listener()
                .request(new RequestRecord(
                        client.source,
                        call.request().method(),
                        client.origin.show(address),
                        status,
                        rows,
                        bytes,
                        start,
                        Duration.ofNanos(System.nanoTime() - startNanos),
                        error));
    }
}
