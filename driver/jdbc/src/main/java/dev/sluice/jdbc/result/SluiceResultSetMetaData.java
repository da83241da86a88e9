package dev.sluice.jdbc.result;

import dev.sluice.jdbc.support.Unwrapping;
import dev.sluice.spi.Column;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** A result's columns. */
public record SluiceResultSetMetaData(List<Column> columns) implements ResultSetMetaData, Unwrapping {
    public static SQLException noColumn(int index, int count) {
        return new SQLException("There is no column " + index + ": the result has " + count + ".", "07009");
    }

    private Column column(int index) throws SQLException {
        if (index < 1 || index > columns.size()) {
            throw noColumn(index, columns.size());
        }
        return columns.get(index - 1);
    }

    private ReportedType type(int index) throws SQLException {
        return ReportedType.of(column(index).type());
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnLabel(int index) throws SQLException {
        return column(index).name();
    }

    @Override
    public String getColumnName(int index) throws SQLException {
        return column(index).name();
    }

    @Override
    public int getColumnType(int index) throws SQLException {
        return type(index).code();
    }

    @Override
    public String getColumnTypeName(int index) throws SQLException {
        return type(index).name();
    }

    @Override
    public String getColumnClassName(int index) throws SQLException {
        return type(index).javaClass().getName();
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return type(index).precision();
    }

    @Override
    public int getScale(int index) throws SQLException {
        return type(index).scale();
    }

    @Override
    public int getColumnDisplaySize(int index) throws SQLException {
        return type(index).displaySize();
    }

    @Override
    public int isNullable(int index) throws SQLException {
        return column(index).nullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return column(index).type().kind().isNumber();
    }

    @Override
    public boolean isCaseSensitive(int index) throws SQLException {
        return column(index).type().kind().isText();
    }

    @Override
    public boolean isSearchable(int index) {
        return true;
    }

    @Override
    public boolean isAutoIncrement(int index) {
        return false;
    }

    @Override
    public boolean isCurrency(int index) {
        return false;
    }

    @Override
    public boolean isReadOnly(int index) {
        return true;
    }

    @Override
    public boolean isWritable(int index) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int index) {
        return false;
    }

    @Override
    public String getCatalogName(int index) {
        return "";
    }

    @Override
    public String getSchemaName(int index) {
        return "";
    }

    @Override
    public String getTableName(int index) {
        return "";
    }
}
