package dev.sluice.database.jdbc;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.NativeSql;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableChoice;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session over a JDBC connection in auto-commit. It can also write. */
public final class JdbcSession implements DatabaseSession {
    private final Connection connection;
    private final JdbcDialect dialect;
    private final Execution execution;
    private final Consumer<Connection> release;
    private @Nullable SchemaName defaultSchema;
    private @Nullable Transaction started;

    public JdbcSession(Connection connection, JdbcDialect dialect, Execution execution, Consumer<Connection> release) {
        this.connection = connection;
        this.dialect = dialect;
        this.execution = execution;
        this.release = release;
    }

    public Execution execution() {
        return execution;
    }

    /** For a driver's own bulk interface. Pass its exceptions to {@link #failure}. */
    public Connection connection() {
        return connection;
    }

    /** The error to throw for a driver's exception. Throws the reason instead if the execution was stopped. */
    public SluiceException failure(SQLException e) {
        execution.checkRunning();
        return SqlErrors.translate(e);
    }

    /** Throws if a result that has just ended was cut short. */
    public void checkWhole() {
        execution.checkRunning();
        if (dialect.has(SqlDialect.Feature.SILENT_LATE_ERRORS)) {
            try {
                execute("SELECT 1");
            } catch (SluiceException e) {
                throw new SluiceException(
                        ErrorCode.REMOTE_ERROR,
                        "The query failed part of the way through its result, and the database's driver does not say"
                                + " why. Run it in the database to see.",
                        e);
            }
        }
    }

    @Override
    public SchemaName defaultSchema() {
        if (defaultSchema == null) {
            defaultSchema = attempt(() -> dialect.defaultSchema(this));
        }
        return defaultSchema;
    }

    @Override
    public List<String> schemas() {
        return attempt(() -> dialect.schemas(this));
    }

    @Override
    public List<TableInfo> tables(SchemaName schema) {
        return attempt(() -> dialect.tables(this, TableChoice.all(schema)));
    }

    @Override
    public Map<String, StoredTable> describe(TableChoice tables) {
        List<TableInfo> found = attempt(() -> dialect.tables(this, tables)).stream()
                .filter(info -> tables.includes(info.name()))
                .toList();
        Map<String, List<StoredColumn>> columns =
                found.isEmpty() ? Map.of() : attempt(() -> dialect.columns(this, tables));
        Map<String, StoredTable> described = new HashMap<>();
        found.forEach(info -> described.putIfAbsent(
                info.name(), new StoredTable(info, columns.getOrDefault(info.name(), List.of()))));
        return described;
    }

    @Override
    public Map<String, List<String>> keys(TableChoice tables) {
        return orElse(() -> dialect.keys(this, tables), Map.of());
    }

    @Override
    public Map<String, List<StoredForeignKey>> references(TableChoice tables) {
        return orElse(
                () -> new DriverMetadata(connection).references(tables, dialect.listsKeysOfAllTables()), Map.of());
    }

    @Override
    public Map<String, Map<String, String>> remarks(TableChoice tables) {
        return orElse(() -> dialect.remarks(this, tables), Map.of());
    }

    /** Runs a statement, and returns the number of rows that it changed. */
    public long execute(String sql) {
        return execute(new Engine.Statement(sql, List.of()));
    }

    @Override
    public long execute(Engine.Statement statement) {
        try (JdbcCall call = call(statement)) {
            ResultSet results = call.run(0);
            while (results != null && results.next()) {
                // A query has all of its effects only if it is read to the end.
                execution.checkRunning();
            }
            return call.changed();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Starts a transaction, which the next call of {@link #inTransaction} goes on with and ends. */
    public void startTransaction() {
        started = attempt(() -> begin(false));
    }

    /** Commits all of the work or none. If this throws, the commit may still have happened. */
    public void inTransaction(Runnable work) {
        try (Transaction transaction = started == null ? begin(false) : started) {
            started = null;
            work.run();
            transaction.commit();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public RowStream query(String sql, List<DataType> types) {
        return stream(new Engine.Statement(sql, List.of()), types, 0);
    }

    @Override
    public Optional<PreparedQuery> describe(NativeSql sql) {
        try {
            return new NativeStatements(this).describe(sql);
        } catch (SQLFeatureNotSupportedException e) {
            return Optional.empty();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public boolean accepts(Engine.Statement query) {
        return orElse(() -> !new NativeStatements(this).columns(query).isEmpty(), false);
    }

    @Override
    public StoredResult run(NativeSql sql, boolean readOnly) {
        return attempt(() -> new NativeStatements(this).run(sql, readOnly));
    }

    @Override
    public void close() {
        release.accept(connection);
    }

    /** Closes a connection whose work is over, so that a failure to close it changes nothing. */
    public static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException ignored) {
            // The database rolls back whatever was open.
        }
    }

    JdbcDialect dialect() {
        return dialect;
    }

    JdbcCall call(Engine.Statement statement) {
        return new JdbcCall(connection, dialect, statement, execution);
    }

    /** Starts a transaction, or joins the one that is open. */
    Transaction begin(boolean readOnly) throws SQLException {
        Transaction transaction = new Transaction(connection.getAutoCommit(), readOnly);
        if (transaction.own) {
            dialect.begin(connection, readOnly);
        }
        return transaction;
    }

    private <T> T orElse(Work<T> work, T ifItFails) {
        try {
            return work.run();
        } catch (SQLException e) {
            execution.checkRunning();
            return ifItFails;
        }
    }

    private <T> T attempt(Work<T> work) {
        try {
            return work.run();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Runs in a transaction, without which some drivers hold the whole result in memory. */
    RowStream stream(Engine.Statement query, List<DataType> types, int maxRows) {
        try {
            Transaction transaction = begin(false);
            JdbcCall call = call(query);
            Runnable end = () -> {
                try (transaction) {
                    call.close();
                } catch (SQLException e) {
                    discard(connection);
                }
            };
            try {
                return new JdbcRows(this, Objects.requireNonNull(call.run(maxRows)), types, end);
            } catch (SQLException | RuntimeException e) {
                end.run();
                throw e;
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private interface Work<T> {
        T run() throws SQLException;
    }

    /** Closing it rolls back what is not committed, unless it is part of an outer one. */
    final class Transaction implements AutoCloseable {
        private final boolean own;
        private final boolean readOnly;

        private Transaction(boolean own, boolean readOnly) {
            this.own = own;
            this.readOnly = readOnly;
        }

        void commit() throws SQLException {
            execution.checkRunning();
            if (!connection.getAutoCommit()) {
                connection.commit();
            }
        }

        @Override
        public void close() {
            if (!own) {
                return;
            }
            try {
                connection.rollback();
            } catch (SQLException ignored) {
                // Some drivers complain when nothing is open. A broken connection fails again below.
            }
            try {
                connection.setAutoCommit(true);
                if (readOnly) {
                    dialect.endReadOnly(connection);
                }
            } catch (SQLException e) {
                discard(connection);
            }
        }
    }
}
