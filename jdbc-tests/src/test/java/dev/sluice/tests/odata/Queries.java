package dev.sluice.tests.odata;

import dev.sluice.tests.Sql;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** What a query gives besides its rows. */
public final class Queries {
    private Queries() {}

    public static List<String> columnNames(Connection connection, String sql) throws SQLException {
        try (var statement = connection.prepareStatement(sql)) {
            ResultSetMetaData columns = statement.getMetaData();
            List<String> names = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                names.add(columns.getColumnLabel(i));
            }
            return names;
        }
    }

    /** Runs a query to its end, and gives its warnings. */
    public static List<String> warnings(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            Sql.rows(statement.executeQuery(sql));
            List<String> messages = new ArrayList<>();
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                messages.add(warning.getMessage());
            }
            return messages;
        }
    }
}
