package dev.sluice.rest.fetch;

import dev.sluice.http.Reply;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/**
 * What comes before a reply's body.
 *
 * @param url where it came from, after redirects
 */
public record ReplyHead(int status, HttpUrl url, Headers headers) {
    private static final int NO_CONTENT = 204;

    static ReplyHead of(Reply reply) {
        return new ReplyHead(reply.status(), reply.url(), reply.headers());
    }

    /** Stands for a refusal that means no rows. */
    static ReplyHead blank(PageRequest request) {
        return new ReplyHead(NO_CONTENT, request.filled().url(), Headers.of());
    }

    boolean isBlank() {
        return status == NO_CONTENT;
    }
}
