package dev.sluice.tests.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.demo.server.LoopbackRequest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * An HTTP server on loopback whose answers get the socket, so that they can break the protocol. It also poses as a
 * proxy, and then answers for every host itself: that keeps a request with a mutated address from going anywhere else.
 */
final class RawServer implements AutoCloseable {
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile Function<LoopbackRequest, Answer> handler;

    RawServer(Function<LoopbackRequest, Answer> handler) {
        this.handler = handler;
        try {
            listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(this::accept);
    }

    void answer(Function<LoopbackRequest, Answer> handler) {
        this.handler = handler;
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                sockets.add(socket);
                inBackground(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            for (String line = in.readLine(); line != null && !line.startsWith("CONNECT"); line = in.readLine()) {
                LoopbackRequest request = read(line, in);
                handler.apply(request).send(socket);
            }
        } catch (IOException left) {
            // The client left, or the answer hung up.
        } finally {
            sockets.remove(socket);
        }
    }

    private static LoopbackRequest read(String first, BufferedReader in) throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
            String[] header = line.split(":", 2);
            headers.put(header[0].toLowerCase(Locale.ROOT), header[1].strip());
        }
        in.skip(Long.parseLong(headers.getOrDefault("content-length", "0")));
        String[] target =
                first.split(" ", 3)[1].replaceFirst("^http://[^/]*", "").split("\\?", 2);
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String parameter : target.length == 1 ? new String[0] : target[1].split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            parameters.put(pair[0].replace("%24", "$"), pair.length == 2 ? pair[1] : "");
        }
        return new LoopbackRequest(target[0], parameters, headers);
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "raw-server");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
