package dev.sluice.tests.judge;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * What a query gave: its rows, in a form that is the same from Sluice and from PostgreSQL, or its error.
 *
 * @param state the error's SQLSTATE, or empty
 */
record Outcome(List<List<Object>> rows, String state, String error) {
    /** Sluice keeps 20 places of a quotient and PostgreSQL about 16 digits, and floating-point sums depend on their order. */
    private static final double TOLERANCE = 1e-11;

    private static final Comparator<Object> VALUES = Comparator.nullsLast((left, right) -> {
        if (left instanceof Double x && right instanceof Double y) {
            return Math.abs(x - y) <= TOLERANCE * Math.max(1, Math.abs(x)) ? 0 : x.compareTo(y);
        }
        return left.toString().compareTo(right.toString());
    });
    private static final Comparator<Iterable<Object>> ROWS = Comparators.lexicographical(VALUES);

    static Outcome of(Connection connection, String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = run(statement, sql)) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i) == null ? null : value(result, i));
                }
                rows.add(row);
            }
            return new Outcome(rows, "", "");
        } catch (SQLException e) {
            return new Outcome(
                    List.of(),
                    e.getSQLState(),
                    e.getSQLState().startsWith("XX")
                            ? Throwables.getStackTraceAsString(Throwables.getRootCause(e))
                            : e.getMessage());
        }
    }

    /** A query that runs away is a failure, and not a test that never ends. */
    private static ResultSet run(Statement statement, String sql) throws SQLException {
        statement.setQueryTimeout(Integer.getInteger("sluice.timeout", 300));
        return statement.executeQuery(sql);
    }

    private static Object value(ResultSet result, int i) throws SQLException {
        Object value = result.getObject(i);
        if (value instanceof Number) {
            return Double.valueOf(result.getString(i));
        } else if (value instanceof java.sql.Array array) {
            return Arrays.stream((Object[]) array.getArray())
                    .map(member -> member instanceof String ? "\"" + member + "\"" : String.valueOf(member))
                    .collect(joining(",", "[", "]"));
        } else if (value instanceof Boolean) {
            return value;
        }
        // A date is its midnight, a time's zone is UTC, and JSON has no spaces between its parts.
        String text = result.getString(i);
        return result.getMetaData().getColumnType(i) == Types.TIMESTAMP
                        || result.getMetaData().getColumnType(i) == Types.TIMESTAMP_WITH_TIMEZONE
                ? text.replaceFirst("\\+00$", "").replace(" 00:00:00", "")
                : text.replaceAll(text.startsWith("[") || text.startsWith("{") ? "(?<=[,:]) " : "$^", "");
    }

    boolean failed() {
        return !state.isEmpty();
    }

    boolean sameRows(Outcome other, boolean inOrder) {
        return Comparators.lexicographical(ROWS).compare(arranged(inOrder), other.arranged(inOrder)) == 0;
    }

    private List<Iterable<Object>> arranged(boolean inOrder) {
        List<Iterable<Object>> arranged = new ArrayList<>(rows);
        if (!inOrder) {
            arranged.sort(ROWS);
        }
        return arranged;
    }

    @Override
    public String toString() {
        return failed()
                ? state + " " + error.lines().limit(6).collect(joining("\n"))
                : rows.size() + " rows " + rows.stream().sorted(ROWS).limit(12).toList();
    }
}
