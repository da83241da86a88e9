package dev.sluice.demo.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Answers GET over HTTP/1.1 on a free loopback port. The JDK's own server would do, but only a JVM-wide property stops
 * it from delaying each reply by 40 ms.
 */
public final class LoopbackServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final ServerSocket listener;
    private final Function<LoopbackRequest, LoopbackReply> handler;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    private LoopbackServer(ServerSocket listener, Function<LoopbackRequest, LoopbackReply> handler) {
        this.listener = listener;
        this.handler = handler;
    }

    @SuppressWarnings("AddressSelection") // A literal address has one meaning.
    public static LoopbackServer start(Function<LoopbackRequest, LoopbackReply> handler) {
        try {
            LoopbackServer server = new LoopbackServer(new ServerSocket(0, 256, InetAddress.getByName(HOST)), handler);
            inBackground(server::accept);
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The scheme, host and port. */
    public String origin() {
        return "http://" + HOST + ":" + listener.getLocalPort();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                connections.add(socket);
                inBackground(() -> serve(socket));
            }
        } catch (IOException closed) {
            connections.forEach(IOUtils::closeQuietly);
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            OutputStream out = new BufferedOutputStream(socket.getOutputStream());
            for (LoopbackRequest request = read(in); request != null; request = read(in)) {
                LoopbackReply reply = handler.apply(request);
                write(reply, out);
                if (reply.headers().containsKey("Content-Length")) {
                    return;
                }
            }
        } catch (IOException ignored) {
            // The client left.
        } finally {
            connections.remove(socket);
        }
    }

    private static @Nullable LoopbackRequest read(BufferedReader in) throws IOException {
        String line = in.readLine();
        if (line == null || !line.startsWith("GET ")) {
            return null;
        }
        URI target = URI.create(line.substring("GET ".length(), line.lastIndexOf(' ')));
        Map<String, String> headers = new HashMap<>();
        for (line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
            String[] header = line.split(":", 2);
            headers.put(header[0].toLowerCase(Locale.ROOT), header[1].strip());
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        if (target.getRawQuery() != null) {
            for (String parameter : target.getRawQuery().split("&", -1)) {
                String[] pair = parameter.split("=", 2);
                parameters.merge(
                        LoopbackRequest.decode(pair[0]), pair.length == 2 ? pair[1] : "", (a, b) -> a + "," + b);
            }
        }
        return new LoopbackRequest(target.getRawPath(), parameters, headers);
    }

    private static void write(LoopbackReply reply, OutputStream out) throws IOException {
        ByteBuffer body = reply.body().duplicate();
        Map<String, String> headers = new LinkedHashMap<>(reply.headers());
        headers.putIfAbsent("Content-Length", String.valueOf(body.remaining()));
        StringBuilder head = new StringBuilder("HTTP/1.1 " + reply.status() + " \r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        out.write((head + "\r\n").getBytes(ISO_8859_1));
        out.write(body.array(), body.arrayOffset() + body.position(), body.remaining());
        out.flush();
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "loopback-server");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(listener);
        connections.forEach(IOUtils::closeQuietly);
    }
}
