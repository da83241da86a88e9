package dev.sluice.database.warehouse;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.sluice.spi.SluiceException;

/** Gives a sign of life every few minutes, on a thread of its own, while a load waits for its source. */
public final class Heartbeat implements AutoCloseable {
    private static final int PERIOD_MINUTES = 5;

    private final Runnable beat;
    private boolean stopped;

    public Heartbeat(Runnable beat) {
        this.beat = beat;
        Thread thread = new Thread(this::run, "sluice-heartbeat");
        thread.setDaemon(true);
        thread.start();
    }

    private synchronized void run() {
        while (!stopped) {
            try {
                MINUTES.timedWait(this, PERIOD_MINUTES);
                if (!stopped) {
                    beat.run();
                }
            } catch (SluiceException ignored) {
                // The next beat may succeed, and a lasting failure fails the load's own next call.
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    /** Waits for a beat that is under way. */
    @Override
    public synchronized void close() {
        stopped = true;
        notifyAll();
    }
}
