package dev.sluice.database.jdbc;

import dev.sluice.database.Database;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.run.RowSpool;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one read-only transaction in which a statement reads a database, so that all of its scans see the same version.
 * Where the driver can stream only one result at a time, starting a scan moves the rest of an open one to a temporary file.
 */
public final class JdbcSnapshot implements Execution.Registration {
    private final Execution execution;
    private final Set<SharedRows> open = new HashSet<>();
    private @Nullable JdbcSession session;
    private JdbcSession.@Nullable Transaction transaction;

    private JdbcSnapshot(Execution statement) {
        this.execution = statement.child();
    }

    /** The statement's snapshot of a database. It begins with the first scan. */
    public static JdbcSnapshot of(Database database, Execution execution) {
        return execution.shared(database, JdbcSnapshot.class, JdbcSnapshot::new);
    }

    /** As {@link Database#read}. Takes the way to open the database. */
    public synchronized RowStream read(
            Function<Execution, JdbcSession> opener, Engine.Statement query, List<DataType> types, int maxRows) {
        execution.checkRunning();
        if (session == null) {
            session = opener.apply(execution);
        }
        try {
            if (transaction == null) {
                transaction = session.begin(true);
            }
            if (!session.dialect().has(SqlDialect.Feature.INTERLEAVED_RESULTS)) {
                List.copyOf(open).forEach(SharedRows::spool);
            }
            SharedRows rows = new SharedRows(session.dialect().read(session, query, types, maxRows));
            open.add(rows);
            return rows;
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    /** Ends the transaction unless a scan is using it. A statement does so before it writes, so as not to wait for itself. */
    public synchronized void endIfIdle() {
        if (open.isEmpty() && session != null) {
            Optional.ofNullable(transaction).ifPresent(JdbcSession.Transaction::close);
            session.close();
            transaction = null;
            session = null;
        }
    }

    @Override
    public void close() {
        // First, since a scan that is waiting for its rows holds the lock.
        execution.close();
        synchronized (this) {
            List.copyOf(open).forEach(SharedRows::close);
            endIfIdle();
        }
    }

    /** Scans may be read on different threads, and take turns on the connection. */
    private final class SharedRows implements RowStream {
        private RowStream rows;

        SharedRows(RowStream rows) {
            this.rows = rows;
        }

        void spool() {
            try (RowStream rest = rows) {
                RowSpool spool = new RowSpool();
                spool.addAll(rest);
                rows = spool.rows();
            }
            open.remove(this);
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            synchronized (JdbcSnapshot.this) {
                execution.checkRunning();
                return rows.next();
            }
        }

        @Override
        public void close() {
            synchronized (JdbcSnapshot.this) {
                open.remove(this);
                rows.close();
            }
        }
    }
}
