package dev.sluice.http;

import dev.sluice.http.auth.Credentials;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import org.jspecify.annotations.Nullable;

/** A request without its credentials. Immutable: each method gives a changed copy. */
public final class HttpRequest {
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7e]*");

    // Not final only so that copy() can set them; none changes once a request is returned.
    HttpUrl url;
    Headers headers = Headers.of();

    @Nullable
    PostBody body;

    boolean repeatable = true;
    boolean takesAccepted;
    String subject = "the request";
    long maxBytes = Long.MAX_VALUE;
    Predicate<HttpUrl> redirectable = target -> true;

    @Nullable
    Credentials credentials;

    @Nullable
    HttpUrl shown;

    record PostBody(MediaType type, String text) {}

    private HttpRequest(HttpUrl url) {
        this.url = url;
    }

    public static HttpRequest get(HttpUrl url) {
        return new HttpRequest(url);
    }

    /** A POST of UTF-8 text. Unless it is marked {@link #repeatable}, only a 401 that new credentials mend repeats it. */
    public static HttpRequest post(HttpUrl url, String contentType, String body) {
        return get(url).copy(request -> {
            request.body = new PostBody(MediaType.get(contentType), body);
            request.repeatable = false;
        });
    }

    /** Sets a header, unless the user's {@code customHeaders} do. Refuses a value that a header cannot carry. */
    public HttpRequest header(String name, String value) {
        checkHeader(name, value, ErrorCode.INVALID_VALUE);
        return copy(request ->
                request.headers = headers.newBuilder().set(name, value).build());
    }

    /** Says that this POST only reads, so that it may be retried. */
    public HttpRequest repeatable() {
        return copy(request -> request.repeatable = true);
    }

    /** Says that this request starts something, so that it is not sent again after a failure. */
    public HttpRequest once() {
        return copy(request -> request.repeatable = false);
    }

    /** Hands a reply with the status 202 to the caller, where the client would ask again until the result is ready. */
    public HttpRequest takingAccepted() {
        return copy(request -> request.takesAccepted = true);
    }

    /** Names the request at the start of its errors: "page 7" gives "page 7 ended early after 5 tries". */
    public HttpRequest named(String subject) {
        return copy(request -> request.subject = subject);
    }

    /** Has errors and the log of requests show another address, since any part of the true one may be a token. */
    public HttpRequest shownAs(HttpUrl shown) {
        return copy(request -> request.shown = shown);
    }

    /** Limits the unpacked reply more tightly than {@code maxReplyMb}, for one that will be held in memory. */
    public HttpRequest limitedTo(long maxBytes) {
        return copy(request -> request.maxBytes = maxBytes);
    }

    /** Follows a redirect only to such an address, and fails at any other. */
    public HttpRequest redirectableTo(Predicate<HttpUrl> targets) {
        return copy(request -> request.redirectable = targets);
    }

    /** Signs with these instead of the client's credentials, for a source that has several kinds. */
    public HttpRequest signedBy(Credentials credentials) {
        return copy(request -> request.credentials = credentials);
    }

    public HttpUrl url() {
        return url;
    }

    public String method() {
        return body == null ? "GET" : "POST";
    }

    HttpRequest redirected(HttpUrl target, boolean keepBody) {
        return copy(request -> {
            request.url = target;
            request.body = keepBody ? body : null;
        });
    }

    private HttpRequest copy(Consumer<HttpRequest> change) {
        HttpRequest copy = new HttpRequest(url);
        copy.headers = headers;
        copy.body = body;
        copy.repeatable = repeatable;
        copy.takesAccepted = takesAccepted;
        copy.subject = subject;
        copy.shown = shown;
        copy.maxBytes = maxBytes;
        copy.redirectable = redirectable;
        copy.credentials = credentials;
        change.accept(copy);
        return copy;
    }

    /** OkHttp makes the same checks, but its message repeats the value. */
    public static void checkHeader(String name, String value, ErrorCode code) {
        if (!HEADER_NAME.matcher(name).matches()) {
            throw new SluiceException(code, "A header's name may hold only letters, digits and marks such as - and _.");
        }
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw new SluiceException(
                    code,
                    "The value for the header " + name + " holds a line break or a character outside printable ASCII.");
        }
    }
}
