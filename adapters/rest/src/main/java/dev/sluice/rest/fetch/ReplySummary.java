package dev.sluice.rest.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/**
 * What a reply said besides its records.
 *
 * @param envelope all of the reply but its rows
 * @param list whether its repeating element was an array
 */
public record ReplySummary(ReplyHead head, JsonNode envelope, long records, boolean list) {
    public int status() {
        return head.status();
    }

    public HttpUrl url() {
        return head.url();
    }

    public Headers headers() {
        return head.headers();
    }
}
