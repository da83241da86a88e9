package dev.sluice.tests.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;

/** Sluice's jar, running a query that reads no table, so that only its operators are timed. Its source is the query. */
final class QueryContender {
    private QueryContender() {}

    public static void main(String[] args) throws Exception {
        Contender.run(args, (sql, target) -> checksum("jdbc:sluice:odata:url=http://127.0.0.1:1/unused", sql));
    }

    /** Covers every value, and the order of the rows if the query ends by giving one. */
    static long checksum(String url, String sql) throws SQLException {
        boolean ordered = sql.matches(".*ORDER BY [^)]*");
        long sum = 0;
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                long hash = 1;
                for (int i = 1; i <= width; i++) {
                    Object value = rows.getObject(i);
                    hash += value instanceof Number number ? number.longValue() : Objects.hashCode(value);
                    hash = Long.rotateLeft(hash * 0x9E3779B97F4A7C15L, 29);
                }
                sum = (ordered ? 31 * sum : sum) + hash;
            }
        }
        return sum;
    }
}
