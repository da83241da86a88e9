package dev.sluice.spi.run;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Stops an execution that has used up its time. One thread keeps the time for all of the JVM's statements. */
public final class Deadline {
    private static final int TICK_MILLIS = 50;
    private static final ScheduledThreadPoolExecutor CLOCK =
            new ScheduledThreadPoolExecutor(1, ChildTask.daemons("sluice-timeouts"));

    static {
        CLOCK.setRemoveOnCancelPolicy(true);
        CLOCK.setKeepAliveTime(1, TimeUnit.SECONDS);
        CLOCK.allowCoreThreadTimeOut(true);
    }

    private Deadline() {}

    /** See {@link Execution#stopAfter}. */
    public static Execution.Registration start(Execution execution, int seconds, BooleanSupplier working) {
        AtomicLong spentMillis = new AtomicLong();
        Runnable tick = () -> {
            if (working.getAsBoolean() && spentMillis.addAndGet(TICK_MILLIS) >= seconds * 1_000L) {
                execution.stop(new SluiceException(
                        ErrorCode.TIMEOUT, "The statement passed its timeout of " + seconds + " s."));
            }
        };
        Future<?> timer = CLOCK.scheduleAtFixedRate(tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
        return () -> timer.cancel(false);
    }
}
