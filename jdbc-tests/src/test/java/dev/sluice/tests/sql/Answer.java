package dev.sluice.tests.sql;

import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A query's rows, in a form that is the same from Sluice and from DuckDB. */
record Answer(List<List<Object>> rows) {
    /** Sums of floating-point numbers depend on their order, and DuckDB divides decimals as doubles. */
    private static final double TOLERANCE = 1e-6;

    static Answer of(Connection connection, String sql, List<Object> parameters) throws SQLException {
        if (parameters.isEmpty()) {
            try (Statement statement = connection.createStatement()) {
                return of(statement.executeQuery(sql));
            }
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            return of(statement.executeQuery());
        }
    }

    static Answer of(ResultSet result) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
            List<Object> row = new ArrayList<>();
            for (int i = 1; i <= width; i++) {
                row.add(result.getObject(i) == null ? null : value(result, i));
            }
            rows.add(row);
        }
        return new Answer(rows);
    }

    private static Object value(ResultSet result, int i) throws SQLException {
        return switch (result.getMetaData().getColumnType(i)) {
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Double.valueOf(result.getString(i));
            case Types.DATE -> result.getObject(i, LocalDate.class).atStartOfDay();
            case Types.TIME -> result.getObject(i, LocalTime.class);
            case Types.TIMESTAMP ->
                result.getMetaData().getColumnTypeName(i).equals("timestamptz")
                        ? result.getObject(i, OffsetDateTime.class).toInstant()
                        : result.getObject(i, LocalDateTime.class);
            case Types.BLOB, Types.BINARY, Types.VARBINARY -> "x" + Values.toText(result.getBytes(i));
            default ->
                result.getObject(i) instanceof Number number
                        ? new BigDecimal(number.toString()).stripTrailingZeros()
                        : result.getObject(i);
        };
    }

    boolean sameInOrder(Answer other) {
        boolean same = rows.size() == other.rows.size();
        for (int i = 0; same && i < rows.size(); i++) {
            same = compare(rows.get(i), other.rows.get(i)) == 0;
        }
        return same;
    }

    /** Whether each of these rows is a different one of the other's. */
    boolean within(Answer other) {
        List<List<Object>> unused = new ArrayList<>(other.rows);
        for (List<Object> row : rows) {
            int index = 0;
            while (index < unused.size() && compare(row, unused.get(index)) != 0) {
                index++;
            }
            if (index == unused.size()) {
                return false;
            }
            unused.remove(index);
        }
        return true;
    }

    private static int compare(List<Object> left, List<Object> right) {
        int order = Integer.compare(left.size(), right.size());
        for (int i = 0; order == 0 && i < left.size(); i++) {
            order = Comparator.nullsFirst(Answer::compareValues).compare(left.get(i), right.get(i));
        }
        return order;
    }

    private static int compareValues(Object left, Object right) {
        if ((left instanceof Double || right instanceof Double)
                && left instanceof Number x
                && right instanceof Number y) {
            double gap = x.doubleValue() - y.doubleValue();
            return Math.abs(gap) <= TOLERANCE * Math.max(1, Math.abs(x.doubleValue())) ? 0 : (int) Math.signum(gap);
        }
        return left.getClass() == right.getClass() ? Values.compare(left, right) : 1;
    }

    @Override
    public String toString() {
        return rows.size() + " rows "
                + rows.stream().map(Object::toString).sorted().limit(25).toList();
    }
}
