package dev.sluice.database.source;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.NativeSql;
import dev.sluice.database.Trimming;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RequestRecord;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends a source's statements, each in a session of its own, and reports each for {@code sys.requests}. */
record StatementGateway(String source, Database database, Trimming trimming) {
    SqlDialect dialect() {
        return database.dialect();
    }

    /** As {@link DatabaseSession#read}. */
    RowStream read(Engine.Statement query, List<DataType> types, int maxRows, Execution execution) {
        SentStatement request = new SentStatement(query, execution);
        DatabaseSession session = request.attempt(() -> database.open(execution));
        try {
            return new ReportedRows(request.attempt(() -> session.read(query, types, maxRows)), session, request);
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    long execute(NativeSql sql, Execution execution) {
        SentStatement request = new SentStatement(sql.statement(), execution);
        long changed = request.attempt(() -> {
            try (DatabaseSession session = database.openForWriting(execution)) {
                return session.execute(sql.statement());
            }
        });
        request.report(null);
        return changed;
    }

    DatabaseSession.StoredResult run(NativeSql sql, boolean readOnly, Execution execution) {
        SentStatement request = new SentStatement(sql.statement(), execution);
        DatabaseSession.StoredResult result = request.attempt(() -> {
            try (DatabaseSession session = readOnly ? database.open(execution) : database.openForWriting(execution)) {
                return session.run(sql, readOnly);
            }
        });
        request.rows = result.size();
        request.report(null);
        return result;
    }

    /** A statement on its way, which is reported once. Its arguments never are. */
    private final class SentStatement {
        private final Engine.Statement statement;
        private final Execution execution;
        private final Instant start = Instant.now();
        private long rows;
        private boolean reported;

        SentStatement(Engine.Statement statement, Execution execution) {
            this.statement = statement;
            this.execution = execution;
        }

        <T extends @Nullable Object> T attempt(Supplier<T> step) {
            try {
                return step.get();
            } catch (SluiceException e) {
                report(e.getMessage());
                throw e;
            }
        }

        void report(@Nullable String error) {
            if (!reported) {
                reported = true;
                String shown = NativeSql.redact(statement.sql());
                Duration taken = Duration.between(start, Instant.now());
                execution
                        .listener()
                        .request(new RequestRecord(source, "SQL", shown, null, rows, 0, start, taken, error));
            }
        }
    }

    /** Gives up the session at the last row, since it may hold a lock on a file. */
    private static final class ReportedRows implements RowStream {
        private final RowStream rows;
        private final DatabaseSession session;
        private final SentStatement request;
        private boolean closed;

        ReportedRows(RowStream rows, DatabaseSession session, SentStatement request) {
            this.rows = rows;
            this.session = session;
            this.request = request;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            @Nullable Object[] row;
            try {
                row = closed ? null : rows.next();
            } catch (SluiceException e) {
                request.report(e.getMessage());
                throw e;
            }
            if (row == null) {
                close();
            } else {
                request.rows++;
            }
            return row;
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                try (session) {
                    rows.close();
                }
                request.report(null);
            }
        }
    }
}
