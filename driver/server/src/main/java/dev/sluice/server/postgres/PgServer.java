package dev.sluice.server.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.server.ServerContext;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.spi.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Listens for PostgreSQL's clients, and gives each a thread. */
public final class PgServer implements AutoCloseable {
    /** More than the server can seat, so that a crowd is told so and is not just cut off. */
    private static final int MAX_SIGNING_IN = 300;

    private static final Duration ACCEPT_PAUSE = Duration.ofMillis(100);
    private static final int CLOSE_WAIT_MINUTES = 1;

    private final ServerContext context;
    private final ScramVerifier verifier;
    private final ServerSocket listener = new ServerSocket();
    private final Map<Integer, PgConnection> connections = new ConcurrentHashMap<>();

    /** Those that have yet to sign in, oldest first. */
    private final Deque<PgConnection> strangers = new ArrayDeque<>();

    private final Semaphore seats = new Semaphore(ServerContext.MAX_CONNECTIONS);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(1);

    /** Starts to serve. */
    @SuppressWarnings("FutureReturnValueIgnored") // the sweep ends with its executor
    public PgServer(InetSocketAddress address, ServerContext context) throws IOException {
        this.context = context;
        this.verifier = new ScramVerifier(context.credentials().password());
        try {
            listener.bind(address, MAX_SIGNING_IN);
        } catch (BindException e) {
            listener.close();
            throw ServerContext.cannotListen(address, e);
        }
        clock.setRemoveOnCancelPolicy(true);
        clock.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.SECONDS);
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** The URL that psql and most libraries take. */
    public String url() {
        return "postgresql://sluice@" + ServerContext.authority((InetSocketAddress) listener.getLocalSocketAddress())
                + "/" + PgConnection.DATABASE + (context.credentials().tls().isPresent() ? "?sslmode=require" : "");
    }

    private void accept() {
        for (int id = 1; !listener.isClosed(); id = id % Integer.MAX_VALUE + 1) {
            try {
                start(new PgConnection(id, listener.accept(), this));
            } catch (IOException | RejectedExecutionException | OutOfMemoryError e) {
                // The server is closing, or is out of sockets or threads for now.
                Uninterruptibles.sleepUninterruptibly(ACCEPT_PAUSE);
            }
        }
    }

    private void sweep() {
        try {
            connections.values().forEach(connection -> connection.sweep(threads));
        } catch (RejectedExecutionException | OutOfMemoryError e) {
            // The next sweep may fare better, and there would be none if this one threw.
        }
    }

    /** The oldest stranger makes room, so that sockets which say nothing cannot keep users out. */
    private synchronized void start(PgConnection connection) {
        if (strangers.size() >= MAX_SIGNING_IN) {
            strangers.remove().hangUp();
        }
        strangers.add(connection);
        connections.put(connection.id(), connection);
        try {
            threads.execute(connection::serve);
        } catch (RejectedExecutionException | OutOfMemoryError e) {
            connection.hangUp();
            forget(connection);
            throw e;
        }
    }

    /** Gives a client that has signed in its place, and gives the way to leave it. */
    synchronized Execution.Registration seat(PgConnection connection) {
        if (!seats.tryAcquire()) {
            throw PgState.TOO_MANY_CONNECTIONS.error(
                    "The server has " + ServerContext.MAX_CONNECTIONS + " connections, which is its limit.");
        }
        strangers.remove(connection);
        return seats::release;
    }

    synchronized void forget(PgConnection connection) {
        strangers.remove(connection);
        connections.remove(connection.id());
    }

    void cancel(int id, int key) {
        PgConnection connection = connections.get(id);
        if (connection != null) {
            connection.cancel(key);
        }
    }

    ServerContext context() {
        return context;
    }

    ScramVerifier verifier() {
        return verifier;
    }

    ScheduledExecutorService clock() {
        return clock;
    }

    /** Cancels what is running, and waits for any load to clean up. */
    @Override
    public void close() {
        try {
            listener.close();
            synchronized (this) {
                clock.shutdownNow();
                threads.shutdown();
                connections.values().forEach(PgConnection::hangUp);
            }
            threads.awaitTermination(CLOSE_WAIT_MINUTES, TimeUnit.MINUTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
