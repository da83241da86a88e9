package dev.sluice.bigquery;

import dev.sluice.spi.Execution;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The growing pauses between tries. They vary at random, so that two loads in conflict do not retry together. */
final class GoogleBackoff {
    private static final long FIRST_MILLIS = 20;
    private static final long LONGEST_MILLIS = 5_000;

    private final Duration patience;
    private final Execution execution;
    private Duration paused = Duration.ZERO;
    private long millis = FIRST_MILLIS;

    GoogleBackoff(Duration patience, Execution execution) {
        this.patience = patience;
        this.execution = execution;
    }

    void pause(String reason) {
        Duration pause = Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis));
        millis = Math.min(LONGEST_MILLIS, millis * 2);
        paused = paused.plus(pause);
        execution.sleep(pause, reason);
    }

    /** Pauses before another try, unless the pauses have used up the patience. */
    boolean retry(String reason) {
        boolean again = paused.compareTo(patience) < 0;
        if (again) {
            pause(reason);
        }
        return again;
    }
}
