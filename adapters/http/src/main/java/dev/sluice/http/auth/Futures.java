package dev.sluice.http.auth;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

final class Futures {
    private Futures() {}

    /** Waits for a result until the statement is stopped, which ends the wait but not the work. */
    static <T> T await(CompletableFuture<T> future, Execution execution) {
        CompletableFuture<T> own = future.copy();
        Execution.Registration registration =
                execution.onStop(() -> own.completeExceptionally(new InterruptedException()));
        try (registration) {
            return own.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SluiceException(ErrorCode.CANCELLED, "The statement's thread was interrupted.", e);
        } catch (ExecutionException e) {
            execution.checkRunning();
            throw e.getCause() instanceof SluiceException known
                    ? new SluiceException(known.code(), known.getMessage(), known)
                    : new SluiceException(ErrorCode.INTERNAL, "Signing in failed unexpectedly.", e.getCause());
        }
    }
}
