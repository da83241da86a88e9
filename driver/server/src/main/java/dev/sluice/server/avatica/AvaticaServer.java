package dev.sluice.server.avatica;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.sluice.server.ServerContext;
import dev.sluice.server.ServerCredentials;
import dev.sluice.server.SignInThrottle;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.avatica.remote.Handler.HandlerResponse;
import org.apache.calcite.avatica.remote.LocalService;

/** Listens, and checks the password of each request before it reads the body. It expects to have the JVM to itself. */
public final class AvaticaServer implements AutoCloseable {

    private static final int MAX_REQUEST_BYTES = ServerContext.MAX_REQUEST_MB << 20;
    private static final int HTTP_TOO_MANY_REQUESTS = 429;

    private final BasicSignIn signIn;
    private final RemoteConnections clients;
    private final AvaticaEncodings wire;
    private final HttpServer http;
    private final ExecutorService workers = Executors.newCachedThreadPool();
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor();

    /** Starts to serve. */
    @SuppressWarnings("FutureReturnValueIgnored") // the sweep ends with its executor
    public AvaticaServer(InetSocketAddress address, ServerContext context) throws IOException {
        this.signIn = new BasicSignIn(context.credentials());
        this.clients = new RemoteConnections(context);
        this.wire = new AvaticaEncodings(
                new LocalService(new AvaticaCalls(clients, context.policy().fineTime(), context.log())));
        this.http = bind(address, context.credentials());
        http.setExecutor(workers);
        http.createContext("/", this::handle);
        http.start();
        sweeper.scheduleWithFixedDelay(clients::closeIdle, 1, 1, TimeUnit.SECONDS);
    }

    private static HttpServer bind(InetSocketAddress address, ServerCredentials credentials) throws IOException {
        // The JDK's server takes these only as properties. Without the first, each reply waits 40 ms for an ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxReqTime", "60");
        System.setProperty("jdk.httpserver.maxConnections", "1000");
        try {
            if (credentials.tls().isEmpty()) {
                return HttpServer.create(address, 0);
            }
            HttpsServer https = HttpsServer.create(address, 0);
            https.setHttpsConfigurator(new HttpsConfigurator(credentials.tls().get()));
            return https;
        } catch (BindException e) {
            throw ServerContext.cannotListen(address, e);
        }
    }

    /** The URL for Avatica's driver, with dots for the password. */
    public String jdbcUrl() {
        return "jdbc:avatica:remote:url=" + (http instanceof HttpsServer ? "https" : "http") + "://"
                + ServerContext.authority(http.getAddress())
                + ";authentication=BASIC;avatica_user=sluice;avatica_password=...";
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            HandlerResponse<byte[]> response = answer(exchange);
            exchange.sendResponseHeaders(response.getStatusCode(), response.getResponse().length);
            exchange.getResponseBody().write(response.getResponse());
        }
    }

    private HandlerResponse<byte[]> answer(HttpExchange exchange) throws IOException {
        SignInThrottle.Admission admission = signIn.check(
                exchange.getRemoteAddress(), exchange.getRequestHeaders().getFirst("Authorization"));
        if (admission == SignInThrottle.Admission.UNCHECKED) {
            return refusal(HTTP_TOO_MANY_REQUESTS, SignInThrottle.BUSY);
        }
        if (admission == SignInThrottle.Admission.WRONG) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Sluice\", charset=\"UTF-8\"");
            return refusal(HTTP_UNAUTHORIZED, "The password is missing or wrong.");
        }
        if (!exchange.getRequestMethod().equals("POST")) {
            return refusal(HTTP_BAD_METHOD, "This is Sluice's server. Connect to it with an Avatica driver.");
        }
        byte[] request = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES + 1);
        if (request.length > MAX_REQUEST_BYTES) {
            return refusal(
                    HTTP_ENTITY_TOO_LARGE, "A request may have at most " + ServerContext.MAX_REQUEST_MB + " MB.");
        }
        exchange.getResponseHeaders()
                .set(
                        "Content-Type",
                        AvaticaEncodings.isJson(request) ? "application/json" : "application/octet-stream");
        return wire.answer(request);
    }

    private static HandlerResponse<byte[]> refusal(int status, String reason) {
        return new HandlerResponse<>((reason + "\n").getBytes(UTF_8), status);
    }

    public void awaitClose() throws InterruptedException {
        sweeper.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    }

    /** Cancels what is running, and waits for any load to clean up. */
    @Override
    public void close() {
        http.stop(0);
        clients.close();
        workers.shutdown();
        sweeper.shutdown();
    }
}
