package dev.sluice.http.auth;

import dev.sluice.spi.Execution;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A token or a session that all of a source's requests share. Requests that need a new one at the same time wait for one
 * renewal. It runs on a thread of its own, where cancelling a statement cannot lose what the server has issued.
 */
final class RenewedValue<T> {
    private @Nullable T current;
    private @Nullable CompletableFuture<T> renewal;

    synchronized void set(T value) {
        current = value;
    }

    /** The current value if it is usable, and otherwise the result of a renewal. */
    T get(Predicate<T> usable, Function<Execution, T> renew, Execution execution) {
        CompletableFuture<T> pending;
        synchronized (this) {
            if (current != null && usable.test(current)) {
                return current;
            }
            if (renewal == null || renewal.isDone()) {
                CompletableFuture<T> started = new CompletableFuture<>();
                new Execution(execution.listener()).fork(unstoppable -> complete(started, renew, unstoppable));
                renewal = started;
            }
            pending = renewal;
        }
        return Futures.await(pending, execution);
    }

    private boolean complete(CompletableFuture<T> result, Function<Execution, T> renew, Execution execution) {
        try {
            T value = renew.apply(execution);
            synchronized (this) {
                current = value;
                return result.complete(value);
            }
        } catch (RuntimeException | Error e) {
            return result.completeExceptionally(e);
        }
    }
}
