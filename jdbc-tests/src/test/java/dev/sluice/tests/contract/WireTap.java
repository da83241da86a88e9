package dev.sluice.tests.contract;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Stands between Sluice and a server on loopback. It counts the open sockets, and can make the server fall silent. */
public final class WireTap implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private volatile boolean silent;

    public WireTap(String serverUrl) throws IOException {
        int port = URI.create(serverUrl).getPort();
        inBackground(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(listener.getInetAddress(), port);
                    clients.add(client);
                    inBackground(() -> pass(client, server, () -> false));
                    inBackground(() -> pass(server, client, () -> silent));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    /** It can stand for the server, or for an HTTP proxy. */
    public String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** While silent, it throws the server's replies away and keeps the sockets open. */
    void setSilent(boolean silent) {
        this.silent = silent;
    }

    int openSockets() {
        return clients.size();
    }

    private void pass(Socket from, Socket to, BooleanSupplier dropping) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            OutputStream out = to.getOutputStream();
            byte[] buffer = new byte[1 << 14];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (dropping.getAsBoolean()) {
                    // Only the client may end a connection whose reply was lost.
                    while (clients.contains(to)) {
                        Thread.sleep(10);
                    }
                    return;
                }
                out.write(buffer, 0, count);
            }
        } catch (IOException | InterruptedException hungUp) {
            // Closing both sockets tells the other side.
        } finally {
            clients.remove(from);
            clients.remove(to);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "wire-tap");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket client : clients) {
            client.close();
        }
    }
}
