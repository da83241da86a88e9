package dev.sluice.server;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Slows down the guessing of passwords, in whichever protocol. An address has one password checked at a time, and a wrong
 * one keeps the turn for a second. Right passwords wait for the turn too, or else a slow answer would say "wrong" at once.
 *
 * <p>The newest waiter goes first, so that a user is not stuck behind a pile of guesses.
 */
public final class SignInThrottle {
    /** What to tell a client whose password is {@link Admission#UNCHECKED}. */
    public static final String BUSY = "Too many wrong passwords are coming from this address. Try again shortly.";

    private static final Duration PENALTY = Duration.ofSeconds(1);
    private static final Duration MAX_WAIT = Duration.ofSeconds(10);
    private static final int MAX_WAITING = 500;
    private static final int IPV6_NETWORK_BYTES = 8;

    public enum Admission {
        RIGHT,
        WRONG,
        /** The turn did not come, so the password was not looked at. */
        UNCHECKED
    }

    /** The addresses whose turn is taken, each with those who wait for it. */
    private final Map<String, Deque<CompletableFuture<Boolean>>> taken = new HashMap<>();

    /** Checks a password when its turn comes. */
    public Admission check(InetAddress client, BooleanSupplier isRight) {
        String origin = origin(client);
        if (!awaitTurn(origin)) {
            return Admission.UNCHECKED;
        }
        try {
            if (isRight.getAsBoolean()) {
                return Admission.RIGHT;
            }
            Uninterruptibles.sleepUninterruptibly(PENALTY);
            return Admission.WRONG;
        } finally {
            passTurn(origin);
        }
    }

    /** One machine can use any loopback address, and any address of its IPv6 network. */
    private static String origin(InetAddress client) {
        byte[] address = client.getAddress();
        return client.isLoopbackAddress()
                ? "loopback"
                : HexFormat.of().formatHex(address, 0, Math.min(address.length, IPV6_NETWORK_BYTES));
    }

    private boolean awaitTurn(String origin) {
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        synchronized (this) {
            Deque<CompletableFuture<Boolean>> waiting = taken.putIfAbsent(origin, new ArrayDeque<>());
            if (waiting == null) {
                return true;
            }
            waiting.push(turn);
            if (waiting.size() > MAX_WAITING) {
                waiting.removeLast().complete(false);
            }
        }
        return turn.completeOnTimeout(false, MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private synchronized void passTurn(String origin) {
        Deque<CompletableFuture<Boolean>> waiting = requireNonNull(taken.get(origin));
        while (!waiting.isEmpty()) {
            if (waiting.pop().complete(true)) {
                return;
            }
        }
        taken.remove(origin);
    }
}
