package dev.sluice.tests.sql;

import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.spi.Execution;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes that a connection's statements spill. */
public final class SpillCounter implements Execution.Listener {
    private final AtomicLong bytes = new AtomicLong();

    public Connection watch(Connection sluice) throws SQLException {
        sluice.unwrap(SluiceConnection.class).session().addListener(this);
        return sluice;
    }

    @Override
    public void spilled(long more) {
        bytes.addAndGet(more);
    }

    /** The bytes since the last call. */
    public long take() {
        return bytes.getAndSet(0);
    }
}
