package dev.sluice.server.postgres;

import com.google.common.primitives.Ints;
import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.jdbc.session.Session;
import dev.sluice.server.ServerContext;
import dev.sluice.server.postgres.message.MessageBody;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.server.postgres.message.MessageReader;
import dev.sluice.server.postgres.message.Notices;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.server.postgres.session.ClientSession;
import dev.sluice.server.postgres.session.ClientSettings;
import dev.sluice.server.postgres.session.StatementWatch;
import dev.sluice.spi.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** One client's socket, from its first byte through TLS and sign-in to its end. */
final class PgConnection {
    static final String DATABASE = "sluice";

    private static final int MAX_STARTUP_BYTES = 10_000;
    private static final Duration SIGN_IN_TIME = Duration.ofSeconds(30);
    private static final SecureRandom RANDOM = new SecureRandom();

    // What a first message has in place of the protocol's version.
    private static final int CANCEL_REQUEST = 80_877_102;
    private static final int TLS_REQUEST = 80_877_103;
    private static final int GSS_REQUEST = 80_877_104;
    private static final int VERSION_3 = 3 << 16;

    private final int id;
    private final int cancelKey = RANDOM.nextInt();
    private final long start = System.nanoTime();
    private final Socket plain;
    private final PgServer server;
    private final ServerContext context;
    private final StatementWatch watch;

    /** The same as {@link #plain}, until TLS wraps that. */
    private Socket socket;

    private volatile MessageBuffer out;

    /** Set once the client has signed in. */
    private volatile @Nullable MessageReader signedIn;

    PgConnection(int id, Socket socket, PgServer server) throws IOException {
        this.id = id;
        this.plain = socket;
        this.socket = socket;
        this.server = server;
        this.context = server.context();
        this.watch = new StatementWatch(server.clock());
        this.out = new MessageBuffer(socket.getOutputStream());
    }

    int id() {
        return id;
    }

    void serve() {
        try {
            try {
                plain.setTcpNoDelay(true);
                plain.setKeepAlive(true);
                Optional<StartupMessage> startup = negotiate();
                if (startup.isPresent()) {
                    signIn(startup.get());
                }
            } catch (SocketTimeoutException e) {
                long seconds = context.policy().idleTimeout().toSeconds();
                Notices.fatal(
                        out, PgState.IDLE_SESSION_TIMEOUT.error("The connection was idle for " + seconds + " s."));
            } catch (UncheckedIOException clientGone) {
                return;
            } catch (RuntimeException | SQLException | OutOfMemoryError e) {
                Notices.fatal(out, logged(PgError.of(e, UnaryOperator.identity())));
            }
            socket.close();
        } catch (IOException | UncheckedIOException clientGone) {
            // There is nobody left to tell.
        } finally {
            hangUp();
            server.forget(this);
        }
    }

    /** Answers the requests for encryption, each of which may come once. Empty if the client only came to cancel. */
    private Optional<StartupMessage> negotiate() throws IOException {
        Set<Integer> answered = new HashSet<>();
        while (true) {
            MessageBody first = MessageReader.first(socket, MAX_STARTUP_BYTES);
            int code = first.int32();
            if (code == CANCEL_REQUEST) {
                server.cancel(first.int32(), first.int32());
                return Optional.empty();
            }
            if ((code != TLS_REQUEST && code != GSS_REQUEST) || !answered.add(code)) {
                return Optional.of(startup(code, first));
            }
            Optional<SSLContext> tls = context.credentials().tls().filter(unused -> code == TLS_REQUEST);
            socket.getOutputStream().write(tls.isPresent() ? 'S' : 'N');
            if (tls.isPresent()) {
                socket = tls.get().getSocketFactory().createSocket(plain, null, true);
                out = new MessageBuffer(socket.getOutputStream());
            }
        }
    }

    private StartupMessage startup(int version, MessageBody body) {
        if ((version & 0xFFFF0000) != VERSION_3) {
            throw PgState.FEATURE_NOT_SUPPORTED.error("Sluice speaks version 3.0 of PostgreSQL's protocol.");
        }
        if (context.credentials().tls().isPresent() && !(socket instanceof SSLSocket)) {
            throw PgState.INVALID_AUTHORIZATION_SPECIFICATION.error(
                    "This server needs TLS. Connect with sslmode=require.");
        }
        StartupMessage startup = StartupMessage.read(body);
        if (version != VERSION_3 || !startup.extensions().isEmpty()) {
            out.begin('v').int32(VERSION_3).int32(startup.extensions().size());
            startup.extensions().forEach(out::string);
            out.end();
        }
        return startup;
    }

    @SuppressWarnings("try") // the seat is only held
    private void signIn(StartupMessage startup) throws IOException, SQLException {
        MessageReader in = new MessageReader(socket);
        new ScramExchange(socket, in, out)
                .run(server.verifier(), context.credentials().throttle());
        out.begin('R').int32(0).end();
        if (!startup.database().equals(DATABASE)) {
            throw PgState.INVALID_CATALOG_NAME.error("There is no database \"" + startup.database()
                    + "\". Connect to \"" + DATABASE + "\", in which each source is a schema.");
        }
        try (Execution.Registration seat = server.seat(this);
                SluiceConnection connection = context.connect()) {
            signedIn = in;
            socket.setSoTimeout(
                    Ints.saturatedCast(context.policy().idleTimeout().toMillis()));
            converse(startup, in, connection);
        }
    }

    private void converse(StartupMessage startup, MessageReader in, SluiceConnection connection) throws IOException {
        Session driver = connection.session();
        ClientSettings settings = new ClientSettings(startup.user(), id, driver.defaultSchema(), startup.settings());
        try (ClientSession session = new ClientSession(connection, settings, context, watch)) {
            out.begin('K').int32(id).int32(cancelKey).end();
            new Conversation(in, out, session, watch, failure -> logged(PgError.of(failure, driver::mask))).run();
        }
    }

    private PgError logged(PgError error) {
        context.log().accept("failed", error.state() + " " + error.getMessage());
        return error;
    }

    void cancel(int key) {
        if (key == cancelKey) {
            watch.cancel();
        }
    }

    /** Once a second, ends the connection if its client is too slow to sign in, has stopped reading, or has gone. */
    void sweep(Executor threads) {
        MessageReader in = signedIn;
        if (in == null
                ? System.nanoTime() - start > SIGN_IN_TIME.toNanos()
                : out.isStalled(context.policy().idleTimeout())) {
            hangUp();
        } else if (in != null && watch.isRunning()) {
            threads.execute(() -> {
                if (in.hasHungUp()) {
                    hangUp();
                }
            });
        }
    }

    /** Any thread may call this. The connection's own thread then finds that it has nothing more to do. */
    void hangUp() {
        try {
            plain.close();
        } catch (IOException alreadyBroken) {
            // It is closed either way.
        }
        watch.close();
    }
}
