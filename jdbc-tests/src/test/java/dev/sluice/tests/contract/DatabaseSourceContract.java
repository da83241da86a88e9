package dev.sluice.tests.contract;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumSet;
import java.util.Set;

/** The contract for a database that is reached through its JDBC driver. A view that takes hours to read stalls it. */
abstract class DatabaseSourceContract extends SourceContract {
    /** Makes the table, and the view {@code slow} from a query in the database's own SQL. */
    static void fill(Connection direct, String slowQuery) throws SQLException {
        try (Statement statement = direct.createStatement()) {
            statement.execute("CREATE TABLE items (id BIGINT PRIMARY KEY, s VARCHAR(40), n INTEGER, ts TIMESTAMP)");
            statement.execute("INSERT INTO items " + Item.values());
            statement.execute("CREATE VIEW slow AS " + slowQuery);
        }
    }

    @Override
    protected String stall() {
        return "SELECT * FROM slow";
    }

    @Override
    protected Set<Ability> abilities() {
        return EnumSet.allOf(Ability.class);
    }
}
