package dev.sluice.database.warehouse;

import dev.sluice.spi.Execution;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Lets this process's loads publish one at a time, in a warehouse that has no lock for them to wait on. */
public final class PublishingTurns {
    /** How often a load that is waiting looks at whether it has been stopped. */
    private static final Duration PAUSE = Duration.ofMillis(250);

    private final Semaphore turn = new Semaphore(1, true);

    public void take(Execution execution, Runnable publication) {
        try {
            while (!turn.tryAcquire(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                execution.checkRunning();
                execution.listener().waiting(PAUSE, "another load is publishing");
            }
        } catch (InterruptedException e) {
            throw Execution.interrupted(e);
        }
        try {
            publication.run();
        } finally {
            turn.release();
        }
    }
}
