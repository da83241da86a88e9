package dev.sluice.tests.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.demo.server.LoopbackReply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** What a server does with a connection once it has read a request. One that closes the socket ends the connection. */
@FunctionalInterface
interface Answer {
    void send(Socket socket) throws IOException;

    /** How the end of a body is marked. */
    enum Framing {
        LENGTH,
        CHUNKS,
        CLOSE
    }

    /** What follows part of a reply. */
    enum Ending {
        CLOSE,
        RESET,
        SILENCE
    }

    static Answer whole(LoopbackReply reply) {
        return socket -> socket.getOutputStream().write(wire(reply, Framing.LENGTH));
    }

    /** This share of the reply's bytes, counting its headers. */
    static Answer partial(LoopbackReply reply, Framing framing, double share, Ending ending) {
        return socket -> {
            byte[] bytes = wire(reply, framing);
            socket.getOutputStream().write(bytes, 0, (int) (bytes.length * share));
            switch (ending) {
                case CLOSE -> {}
                case RESET -> socket.setSoLinger(true, 0);
                case SILENCE -> socket.getInputStream().read();
            }
            socket.close();
        };
    }

    /** A body that goes on with its filler until the client leaves. */
    static Answer endless(String start, String filler, boolean gzip) {
        String type = start.startsWith("<") ? "application/xml" : "application/json";
        return socket -> {
            OutputStream out = socket.getOutputStream();
            out.write(head(200, Map.of("Content-Type", type), gzip ? "Content-Encoding: gzip" : "Connection: close"));
            out.write(encode(start, gzip));
            byte[] block = encode(filler.repeat((1 << 20) / filler.length()), gzip);
            while (true) {
                out.write(block);
            }
        };
    }

    private static byte[] encode(String text, boolean gzip) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = gzip ? new GZIPOutputStream(bytes) : bytes) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static byte[] wire(LoopbackReply reply, Framing framing) throws IOException {
        byte[] body = new byte[reply.body().remaining()];
        reply.body().duplicate().get(body);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(head(
                reply.status(),
                reply.headers(),
                switch (framing) {
                    case LENGTH -> "Content-Length: " + body.length;
                    case CHUNKS -> "Transfer-Encoding: chunked";
                    case CLOSE -> "Connection: close";
                }));
        out.write((framing == Framing.CHUNKS ? Integer.toHexString(body.length) + "\r\n" : "").getBytes(UTF_8));
        out.write(body);
        out.write((framing == Framing.CHUNKS ? "\r\n0\r\n\r\n" : "").getBytes(UTF_8));
        return out.toByteArray();
    }

    private static byte[] head(int status, Map<String, String> headers, String last) {
        StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " \r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        return (head + last + "\r\n\r\n").getBytes(ISO_8859_1);
    }
}
