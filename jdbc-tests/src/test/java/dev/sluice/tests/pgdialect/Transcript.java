package dev.sluice.tests.pgdialect;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * All that pgjdbc sees of an answer.
 *
 * @param columns each one's name and type. Text and VARCHAR count as one type.
 * @param state the SQLSTATE if the statement failed, or empty
 */
public record Transcript(List<String> columns, List<List<String>> rows, String state, String error) {
    public interface Question {
        ResultSet ask() throws SQLException;
    }

    public static Transcript of(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setMaxRows(1_000);
            return of(() -> statement.executeQuery(sql));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Transcript of(Question question) {
        try (ResultSet result = question.ask()) {
            ResultSetMetaData shape = result.getMetaData();
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                columns.add(shape.getColumnLabel(i) + " "
                        + shape.getColumnTypeName(i).replace("varchar", "text"));
            }
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= columns.size(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row);
            }
            return new Transcript(columns, rows, "", "");
        } catch (SQLException e) {
            return new Transcript(List.of(), List.of(), e.getSQLState(), e.getMessage());
        }
    }

    @Override
    public String toString() {
        return state.isEmpty()
                ? columns + rows.stream().map(row -> "\n    " + row).collect(joining())
                : state + " " + error;
    }
}
