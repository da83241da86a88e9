package dev.sluice.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;

/**
 * A successful reply whose body is still to be read, by one thread at a time. Closing it reports the request.
 *
 * <p>A caller that streams rows handles a failed read like this, then skips the rows that it has already given out:
 *
 * <pre>{@code
 * } catch (IOException e) {
 *     reply = reply.retry(e);
 * }
 * }</pre>
 */
public final class Reply implements AutoCloseable {
    private final Exchange exchange;
    final Attempt attempt;
    private final Response response;
    final ReplyBody raw;
    private long rows;
    private boolean closed;

    Reply(Exchange exchange, Attempt attempt, Response response, ReplyBody raw) {
        this.exchange = exchange;
        this.attempt = attempt;
        this.response = response;
        this.raw = raw;
    }

    public int status() {
        return response.code();
    }

    public Headers headers() {
        return response.headers();
    }

    /** The type and subtype in lower case, such as {@code application/json}, or empty text. */
    public String mediaType() {
        MediaType type = response.body().contentType();
        return type == null ? "" : type.type() + "/" + type.subtype();
    }

    /** Where the reply came from, after redirects: the base for its links. Show it only through the client. */
    public HttpUrl url() {
        return response.request().url();
    }

    /** The unpacked body. Past a size limit, a read throws {@code SluiceException}. Closing it is optional. */
    public InputStream body() {
        return raw;
    }

    /** Sets the number of rows decoded so far, for {@code sys.requests}. */
    public void rows(long rows) {
        this.rows = rows;
    }

    /**
     * Closes this reply after a failure to read or parse it, and asks again if it was cut off or stalled.
     *
     * @param failure what the stream or the parser threw
     * @throws dev.sluice.spi.SluiceException naming the cause, if the statement was stopped, the body is malformed or
     *     past a limit, the request may not be repeated, or the tries have run out
     */
    public Reply retry(Exception failure) {
        exchange.recover(this, failure);
        return exchange.send();
    }

    @Override
    public void close() {
        fail(null);
    }

    /** Closes the reply, and reports the request as failed if there is an error. */
    public void fail(@Nullable String error) {
        if (!closed) {
            closed = true;
            raw.release();
            // Closing reads on to the end to save the connection, which is worth only a moment.
            response.body().source().timeout().deadline(5, TimeUnit.MILLISECONDS);
            response.close();
            attempt.finish(response.code(), rows, raw.bytes(), error);
        }
    }

    /** Bytes as UTF-8 text, without a byte-order mark. */
    public static String text(byte[] bytes) throws IOException {
        return ResponseBody.create(bytes, null).string();
    }
}
