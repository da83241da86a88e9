package dev.sluice.duckdb;

import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.Column;
import dev.sluice.spi.RowStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/**
 * A table function through which DuckDB reads a stream of rows. It hands over a column of a chunk in one call, where
 * the driver's appender makes a call for each long text.
 */
final class RowsFunction implements DuckDBTableFunction<ChunkWriter, ChunkWriter, Void> {
    private static final String NAME = Warehouse.RESERVED + "_rows";

    /** By the function's argument, the streams that are being read. */
    private static final Map<String, ChunkWriter> OFFERED = new ConcurrentHashMap<>();

    private RowsFunction() {}

    /** Adds the function to the session's database, until that is closed. Call it outside any transaction. */
    static synchronized void register(JdbcSession session) {
        try (DuckDBTableFunctionBuilder function = DuckDBFunctions.tableFunction()) {
            function.withName(NAME)
                    .withParameter(String.class)
                    .withFunction(new RowsFunction())
                    .register(session.connection());
        } catch (SQLException ignored) {
            // It is there already. If not, the insert fails and says so.
        }
    }

    /** Inserts the rows into a table that has just these columns. */
    static void insert(JdbcSession session, String table, List<Column> columns, RowStream rows) {
        String ticket = UUID.randomUUID().toString();
        ChunkWriter writer = new ChunkWriter(columns, rows);
        OFFERED.put(ticket, writer);
        try {
            session.execute(
                    "INSERT INTO " + table + " SELECT " + writer.selectList() + " FROM " + NAME + "('" + ticket + "')");
        } finally {
            OFFERED.remove(ticket);
            // DuckDB keeps only the text of a failure, which says less than the failure itself.
            writer.throwIfFailed();
        }
    }

    @Override
    public ChunkWriter bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        ChunkWriter writer = OFFERED.get(info.getParameter(0).getString());
        if (writer == null) {
            throw new SQLException(NAME + " is only for Sluice's own use.");
        }
        writer.declareColumns(info);
        return writer;
    }

    @Override
    public ChunkWriter init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(1);
        return info.getBindData();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
        return info.<ChunkWriter>getBindData().write(chunk);
    }
}
