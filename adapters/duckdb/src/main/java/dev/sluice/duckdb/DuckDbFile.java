package dev.sluice.duckdb;

import dev.sluice.database.Database;
import dev.sluice.database.jdbc.JdbcDialect;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.jdbc.JdbcSnapshot;
import dev.sluice.database.jdbc.SqlErrors;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/**
 * A DuckDB file, open only while a session is, since an open file locks out every other process.
 *
 * @param timeout how long to wait for a locked file
 * @param warehouse whether loads create and write it. Anyone else's file must exist, and a query opens it read-only.
 */
record DuckDbFile(Path path, Duration timeout, String memoryLimit, boolean warehouse) implements Database {
    static final String DEFAULT_MEMORY = "1GB";

    private static final JdbcDialect DIALECT = new DuckDbDialect();
    private static final Duration PAUSE = Duration.ofMillis(100);

    /** Another process has the file, or this one has it with other settings or is still closing it. */
    private static final Pattern BUSY = Pattern.compile(
            "Could not set lock|used by another process|already open in|different configuration|file handle conflict");

    @Override
    public JdbcDialect dialect() {
        return DIALECT;
    }

    @Override
    public RowStream read(Engine.Statement query, List<DataType> types, int maxRows, Execution execution) {
        return JdbcSnapshot.of(this, execution).read(this::open, query, types, maxRows);
    }

    @Override
    public boolean exists() {
        return !warehouse || Files.exists(path);
    }

    /**
     * A process has a file open in one way at a time. So a warehouse's reader asks for what a writer would, to let a load run beside
     * it, and settles for read-only when it can only share the file with other readers. An empty
     * database in memory stands for a file that does not exist.
     */
    @Override
    public JdbcSession open(Execution execution) {
        if (!exists()) {
            return connect("", List.of(false), execution);
        }
        List<Boolean> readOnly =
                !warehouse ? List.of(true, false) : Files.isWritable(path) ? List.of(false, true) : List.of(true);
        return connect(path.toString(), readOnly, execution);
    }

    /** Creates a warehouse's file if there is none. */
    @Override
    public JdbcSession openForWriting(Execution execution) {
        JdbcSnapshot.of(this, execution).endIfIdle();
        if (warehouse) {
            createFolder();
        }
        return connect(path.toString(), List.of(false), execution);
    }

    /** Returns the real path of the file's folder, which it creates if there is none. */
    Path createFolder() {
        Path folder = Objects.requireNonNullElse(path.getParent(), path);
        try {
            return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.IO, "Cannot create the folder " + folder + " (" + e + ").", e);
        }
    }

    private JdbcSession connect(String file, List<Boolean> readOnlyChoices, Execution execution) {
        if (!warehouse && !Files.exists(path)) {
            throw new SluiceException(ErrorCode.UNREACHABLE, "There is no file " + path + ".");
        }
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            String holder = "";
            for (boolean readOnly : readOnlyChoices) {
                try {
                    return new JdbcSession(connect(file, readOnly), DIALECT, execution, JdbcSession::discard);
                } catch (SQLException e) {
                    holder = SqlErrors.message(e).replaceFirst("\\.? See also .*", "");
                    if (!BUSY.matcher(holder).find()) {
                        throw new SluiceException(ErrorCode.IO, "Cannot open " + path + ": " + holder, e);
                    }
                }
            }
            if (System.nanoTime() - deadline >= 0) {
                throw new SluiceException(
                        ErrorCode.LOCKED,
                        path + " is locked by another program. Close it there, or raise timeout to wait longer. ("
                                + holder + ")");
            }
            execution.sleep(PAUSE, "warehouse file is locked");
        }
    }

    private Connection connect(String file, boolean readOnly) throws SQLException {
        Map<String, String> settings = Map.of(
                "autoinstall_known_extensions", "false", "memory_limit", memoryLimit, "jdbc_stream_results", "true");
        Connection connection;
        try {
            connection = connect(file, readOnly, settings);
        } catch (SQLException e) {
            String problem = SqlErrors.message(e);
            if (problem.contains("different configuration")) {
                // The program around us has the file open, most likely with DuckDB's own defaults.
                connection = connect(file, readOnly, Map.of());
            } else if (warehouse && !readOnly && problem.contains("no default database set")) {
                recover(file, settings);
                connection = connect(file, false, settings);
            } else {
                throw e;
            }
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET SESSION TimeZone = 'UTC'; SET SESSION Calendar = 'gregorian'");
        } catch (SQLException e) {
            JdbcSession.discard(connection);
            throw e;
        }
        return connection;
    }

    /** After a crash, DuckDB can repeat some of the logged changes of layout only in a file that is attached to another. */
    private static void recover(String file, Map<String, String> settings) throws SQLException {
        try (Connection memory = connect("", false, settings);
                Statement statement = memory.createStatement()) {
            statement.execute("ATTACH " + DIALECT.text(file) + " AS crashed; CHECKPOINT crashed");
        }
    }

    /**
     * One thread connects at a time. When two do so while the file is closing, DuckDB can lose track of the one that opens
     * it again, and refuses every other connection until that one has ended.
     */
    private static synchronized Connection connect(String file, boolean readOnly, Map<String, String> options)
            throws SQLException {
        if (file.contains(";")) {
            throw new SQLException("DuckDB's driver cannot take a path with a semicolon in it.");
        }
        Properties properties = new Properties();
        properties.putAll(options);
        properties.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, String.valueOf(readOnly));

        try {
            return new DuckDBDriver().connect("jdbc:duckdb:" + file, properties);
        } catch (LinkageError e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new SQLException(
                    "DuckDB's library cannot be unpacked and loaded (" + cause.getMessage() + "). It needs 110 MB in "
                            + System.getProperty("java.io.tmpdir")
                            + ". Make room or set java.io.tmpdir, and restart Java.",
                    e);
        }
    }
}
