package dev.sluice.bigquery;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.googleapis.services.AbstractGoogleClient;
import com.google.api.client.googleapis.services.AbstractGoogleClientRequest;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.InputStreamContent;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.GenericJson;
import com.google.api.client.json.JsonFactory;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.storage.Storage;
import com.google.auth.Retryable;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.sluice.database.warehouse.StagedFile;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Google's clients for BigQuery and Cloud Storage, with credentials and retries. Safe for many threads. */
final class GoogleApi {
    private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";

    /** A step that is safe to take twice, such as building a request. */
    interface GoogleStep<T> {
        T run() throws IOException;
    }

    /** Builds a request afresh for each try. */
    interface GoogleRequest<T> extends GoogleStep<AbstractGoogleClientRequest<T>> {}

    private final Settings settings;
    private final Duration timeout;
    private final Bigquery bigQuery;
    private final Storage storage;
    private @Nullable GoogleCredentials credentials;

    /** Whether any request has succeeded. Until one has, no reply means a wrong address, and is not retried. */
    private volatile boolean reached;

    GoogleApi(Settings settings) {
        this.settings = settings;
        this.timeout = settings.get(BigQueryType.TIMEOUT);
        HttpTransport http = new NetHttpTransport.Builder()
                .setConnectionFactory(new GoogleConnections())
                .build();
        JsonFactory json = GsonFactory.getDefaultInstance();
        this.bigQuery =
                configured(new Bigquery.Builder(http, json, this::prepare)).build();
        this.storage =
                configured(new Storage.Builder(http, json, this::prepare)).build();
    }

    private <B extends AbstractGoogleClient.Builder> B configured(B builder) {
        builder.setApplicationName("Sluice");
        settings.find(BigQueryType.ENDPOINT).ifPresent(endpoint -> builder.setRootUrl(endpoint.toString()));
        return builder;
    }

    Bigquery bigQuery() {
        return bigQuery;
    }

    Storage storage() {
        return storage;
    }

    /** Sends a request, and again while it fails in a way that may pass. */
    <T> T call(Execution execution, GoogleRequest<T> request) {
        return callUnless(0, execution, request).orElseThrow();
    }

    /** As {@link #call}, but empty if the reply has the given status, or no body. */
    <T> Optional<T> callUnless(int status, Execution execution, GoogleRequest<T> request) {
        return Optional.ofNullable(send(execution, status, () -> request.run().execute()));
    }

    /** The items of every page. The API leaves out a list that is empty. */
    <P extends GenericJson, T> List<T> list(
            Execution execution, GoogleRequest<P> listing, Function<P, @Nullable List<T>> items) {
        List<T> all = new ArrayList<>();
        String token = null;
        do {
            String from = token;
            P page = call(execution, () -> listing.run().set("pageToken", from));
            all.addAll(Objects.requireNonNullElse(items.apply(page), List.of()));
            token = (String) page.get("nextPageToken");
        } while (token != null);
        return all;
    }

    <T> @Nullable T send(Execution execution, int harmlessStatus, GoogleStep<T> call) {
        GoogleBackoff backoff = new GoogleBackoff(timeout, execution);
        while (true) {
            execution.checkRunning();
            try {
                T reply = GoogleConnections.send(execution, call);
                reached = true;
                return reply;
            } catch (HttpResponseException e) {
                if (e.getStatusCode() == harmlessStatus) {
                    return null;
                }
                if (!mayPass(e) || !backoff.retry("Google is busy")) {
                    throw refusal(e);
                }
            } catch (IOException e) {
                execution.checkRunning();
                if (!reached || !backoff.retry("no reply from Google")) {
                    throw new SluiceException(
                            reached ? ErrorCode.CONNECTION_LOST : ErrorCode.UNREACHABLE,
                            "No reply from " + bigQuery.getRootUrl() + " (" + e + ").",
                            e);
                }
            }
        }
    }

    private static boolean mayPass(HttpResponseException e) {
        return e.getStatusCode() >= 500
                || e.getStatusCode() == 429
                || (e.getStatusCode() == 403 && String.valueOf(e.getContent()).contains("rateLimitExceeded"));
    }

    private static SluiceException refusal(HttpResponseException e) {
        String message = e instanceof GoogleJsonResponseException json && json.getDetails() != null
                ? json.getDetails().getMessage()
                : e.getStatusMessage();
        ErrorCode code = switch (e.getStatusCode()) {
            case 401 -> ErrorCode.AUTHENTICATION;
            case 403 -> ErrorCode.PERMISSION;
            default -> ErrorCode.REMOTE_ERROR;
        };
        return new SluiceException(code, "Google answered " + e.getStatusCode() + ": " + message, e);
    }

    /** Not to be sent twice: a request that is tried again is built again. */
    static InputStreamContent content(StagedFile part) {
        return new InputStreamContent("application/octet-stream", part.open()).setLength(part.size());
    }

    private void prepare(HttpRequest request) {
        int millis = (int) Math.min(Integer.MAX_VALUE, timeout.toMillis());
        request.setConnectTimeout(millis).setReadTimeout(millis).setFollowRedirects(false);
        GoogleCredentials signedIn = signIn();
        request.getHeaders()
                .setAuthorization("Bearer "
                        + Objects.requireNonNull(signedIn.getAccessToken()).getTokenValue())
                .set("x-goog-user-project", signedIn.getQuotaProjectId());
    }

    private synchronized GoogleCredentials signIn() {
        if (credentials == null) {
            credentials = settings.find(BigQueryType.CREDENTIALS)
                    .map(GoogleApi::readKey)
                    .orElseGet(GoogleApi::applicationDefault)
                    .createScoped(SCOPE);
        }
        try {
            credentials.refreshIfExpired();
            return credentials;
        } catch (IOException e) {
            boolean refused = e.getCause() instanceof HttpResponseException
                    && !(e instanceof Retryable retryable && retryable.isRetryable());
            throw new SluiceException(
                    refused ? ErrorCode.AUTHENTICATION : ErrorCode.UNREACHABLE,
                    "Cannot sign in to Google: "
                            + String.valueOf(e.getMessage()).replaceAll("\\s+", " "));
        }
    }

    private static GoogleCredentials readKey(Path file) {
        if (!Files.isReadable(file)) {
            // Without the value, which may be the key itself.
            throw new SluiceException(ErrorCode.CONFIGURATION, "credentials names no file that can be read.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return ServiceAccountCredentials.fromStream(in);
        } catch (IOException | IllegalArgumentException e) {
            // Without the cause, which may quote the key.
            throw new SluiceException(ErrorCode.CONFIGURATION, file + " is not a service account's key in JSON.");
        }
    }

    private static GoogleCredentials applicationDefault() {
        try {
            return GoogleCredentials.getApplicationDefault();
        } catch (IOException e) {
            throw new SluiceException(
                    ErrorCode.AUTHENTICATION,
                    "There are no application default credentials. Set credentials to a service account's key file.",
                    e);
        }
    }
}
