package dev.sluice.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** An HTTP reply. One that sets Content-Length itself also ends the connection, which lets a test cut a body short. */
public record LoopbackReply(int status, Map<String, String> headers, ByteBuffer body) {
    public static LoopbackReply of(int status, String contentType, byte[] body) {
        return new LoopbackReply(status, Map.of("Content-Type", contentType), ByteBuffer.wrap(body));
    }

    public static LoopbackReply of(int status, String contentType, String body) {
        return of(status, contentType, body.getBytes(UTF_8));
    }

    public LoopbackReply with(String header, String value) {
        Map<String, String> changed = new LinkedHashMap<>(headers);
        changed.put(header, value);
        return new LoopbackReply(status, changed, body);
    }
}
