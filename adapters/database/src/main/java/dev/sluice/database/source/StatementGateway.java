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
import dev.sluice.spi.engine.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Sends a source's statements, and reports each for {@code sys.requests}. */
record StatementGateway(String source, Database database, Trimming trimming) {
    SqlDialect dialect() {
        return database.dialect();
    }

    /** Puts a question to the catalogue, which is not reported. */
    <T> T ask(Execution execution, Function<DatabaseSession, T> question) {
        try (DatabaseSession session = database.open(execution)) {
            return question.apply(session);
        }
    }

    /** As {@link Database#read}. */
    RowStream read(Engine.Statement query, List<DataType> types, int maxRows, Execution execution) {
        SentStatement sent = new SentStatement(query, execution);
        return sent.attempt(() -> {
            sent.rows = database.read(query, types, maxRows, execution);
            return sent;
        });
    }

    /** Runs a statement to its end. Takes the way to count the rows of its result. */
    <T> T run(
            Engine.Statement statement,
            boolean readOnly,
            Execution execution,
            Function<DatabaseSession, T> work,
            ToLongFunction<T> size) {
        try (SentStatement sent = new SentStatement(statement, execution)) {
            return sent.attempt(() -> {
                try (DatabaseSession session =
                        readOnly ? database.open(execution) : database.openForWriting(execution)) {
                    T result = work.apply(session);
                    sent.count = size.applyAsLong(result);
                    return result;
                }
            });
        }
    }

    /** A statement on its way, and its rows. It is reported when it is closed or fails. Its arguments never are. */
    private final class SentStatement implements RowStream {
        private final Engine.Statement statement;
        private final Execution execution;
        private final Instant start = Instant.now();

        private RowStream rows = RowStream.of(List.of());
        private long count;
        private @Nullable String error;
        private boolean closed;

        SentStatement(Engine.Statement statement, Execution execution) {
            this.statement = statement;
            this.execution = execution;
        }

        <T extends @Nullable Object> T attempt(Supplier<T> step) {
            try {
                return step.get();
            } catch (RuntimeException e) {
                error = e.getMessage();
                close();
                throw e;
            }
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            @Nullable Object[] row = closed ? null : this.<@Nullable Object @Nullable []>attempt(rows::next);
            if (row == null) {
                close();
            } else {
                count++;
            }
            return row;
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                rows.close();

                String shown = NativeSql.redact(statement.sql());
                Duration taken = Duration.between(start, Instant.now());
                execution
                        .listener()
                        .request(new RequestRecord(source, "SQL", shown, null, count, 0, start, taken, error));
            }
        }
    }
}
