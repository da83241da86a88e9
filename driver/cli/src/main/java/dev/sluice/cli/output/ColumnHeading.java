package dev.sluice.cli.output;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/** A result's column, by its JDBC type and that type's name. */
record ColumnHeading(String label, int type, String typeName) {
    static List<ColumnHeading> of(ResultSet rows) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        List<ColumnHeading> headings = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            headings.add(new ColumnHeading(
                    columns.getColumnLabel(i), columns.getColumnType(i), columns.getColumnTypeName(i)));
        }
        return headings;
    }

    boolean isNumber() {
        return switch (type) {
            case Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.DECIMAL, Types.REAL, Types.DOUBLE -> true;
            default -> false;
        };
    }
}
