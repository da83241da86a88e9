package dev.sluice.postgres;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.warehouse.JdbcWorkspace;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.Column;
import dev.sluice.spi.RowStream;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/** Stages rows by binary COPY, and publishes them under an advisory lock. */
final class PostgresWorkspace extends JdbcWorkspace {
    /** The first half of each advisory lock's key: "Slui" in ASCII. */
    private static final int LOCKS = 0x536c7569;

    PostgresWorkspace(JdbcSession session, Warehouse warehouse) {
        super(session, warehouse);
    }

    @Override
    public String stage(String load, List<Column> columns, RowStream rows) {
        String table = createTemporary(Warehouse.stagingTable(load), columns);
        try {
            PGConnection connection = session().connection().unwrap(PGConnection.class);
            new BinaryCopy(connection.getCopyAPI().copyIn("COPY " + table + " FROM STDIN (FORMAT binary)"))
                    .send(columns, rows);
        } catch (SQLException e) {
            throw session().failure(e);
        }
        return table;
    }

    /** The lock is on the name, since the table may not exist yet. It holds up no reader. */
    @Override
    public void publish(TableName table, Supplier<Publication> plan) {
        session().inTransaction(() -> {
            session()
                    .execute("SELECT pg_advisory_xact_lock(" + LOCKS + ", "
                            + table.toString().hashCode() + ")");
            apply(table, plan.get());
        });
    }
}
