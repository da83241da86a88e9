package dev.sluice.jdbc;

import dev.sluice.jdbc.result.ReportedType;
import dev.sluice.jdbc.support.Unwrapping;
import dev.sluice.spi.DataType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.Map;

/**
 * A statement's parameters. One whose type nothing implies is VARCHAR, since text is accepted anywhere.
 *
 * @param types by index from 0
 */
record SluiceParameterMetaData(int count, Map<Integer, DataType> types) implements ParameterMetaData, Unwrapping {
    static void checkIndex(int index, int count) throws SQLException {
        if (index < 1 || index > count) {
            throw new SQLException("There is no parameter " + index + ": the statement has " + count + ".", "07009");
        }
    }

    private ReportedType type(int index) throws SQLException {
        checkIndex(index, count);
        return ReportedType.of(types.getOrDefault(index - 1, DataType.VARCHAR));
    }

    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return type(index).code();
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        return type(index).name();
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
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
    public boolean isSigned(int index) throws SQLException {
        return type(index).type().kind().isNumber();
    }

    @Override
    public int isNullable(int index) {
        return parameterNullable;
    }

    @Override
    public int getParameterMode(int index) {
        return parameterModeIn;
    }
}
