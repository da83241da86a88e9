package dev.sluice.jdbc;

import com.google.common.primitives.Ints;
import dev.sluice.jdbc.support.JdbcErrors;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Reduces JDBC's many setters to one. */
abstract class AbstractPreparedStatement extends SluiceStatement implements PreparedStatement {
    AbstractPreparedStatement(SluiceConnection connection) {
        super(connection);
    }

    abstract void set(int index, @Nullable Object value, @Nullable Calendar calendar) throws SQLException;

    @Override
    public int executeUpdate() throws SQLException {
        return Ints.saturatedCast(executeLargeUpdate());
    }

    @Override
    public void setNull(int index, int sqlType) throws SQLException {
        set(index, null, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setNull(int index, int sqlType, String typeName) throws SQLException {
        set(index, null, null);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scale) throws SQLException {
        setObject(index, value, sqlType);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type, int scale) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber());
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber());
    }

    @Override
    public void setAsciiStream(int index, InputStream value, int length) throws SQLException {
        throw JdbcErrors.unsupported("setAsciiStream");
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw JdbcErrors.unsupported("setUnicodeStream");
    }

    @Override
    public void setBinaryStream(int index, InputStream value, int length) throws SQLException {
        throw JdbcErrors.unsupported("setBinaryStream");
    }

    @Override
    public void setCharacterStream(int index, Reader value, int length) throws SQLException {
        throw JdbcErrors.unsupported("setCharacterStream");
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw JdbcErrors.unsupported("setRef");
    }

    @Override
    public void setBlob(int index, Blob value) throws SQLException {
        throw JdbcErrors.unsupported("setBlob");
    }

    @Override
    public void setClob(int index, Clob value) throws SQLException {
        throw JdbcErrors.unsupported("setClob");
    }

    @Override
    public void setArray(int index, Array value) throws SQLException {
        throw JdbcErrors.unsupported("setArray");
    }

    @Override
    public void setURL(int index, URL value) throws SQLException {
        throw JdbcErrors.unsupported("setURL");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw JdbcErrors.unsupported("setRowId");
    }

    @Override
    public void setNCharacterStream(int index, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("setNCharacterStream");
    }

    @Override
    public void setNClob(int index, NClob value) throws SQLException {
        throw JdbcErrors.unsupported("setNClob");
    }

    @Override
    public void setClob(int index, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("setClob");
    }

    @Override
    public void setBlob(int index, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("setBlob");
    }

    @Override
    public void setNClob(int index, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("setNClob");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw JdbcErrors.unsupported("setSQLXML");
    }

    @Override
    public void setAsciiStream(int index, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("setAsciiStream");
    }

    @Override
    public void setBinaryStream(int index, InputStream value, long length) throws SQLException {
        throw JdbcErrors.unsupported("setBinaryStream");
    }

    @Override
    public void setCharacterStream(int index, Reader value, long length) throws SQLException {
        throw JdbcErrors.unsupported("setCharacterStream");
    }

    @Override
    public void setAsciiStream(int index, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("setAsciiStream");
    }

    @Override
    public void setBinaryStream(int index, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("setBinaryStream");
    }

    @Override
    public void setCharacterStream(int index, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("setCharacterStream");
    }

    @Override
    public void setNCharacterStream(int index, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("setNCharacterStream");
    }

    @Override
    public void setClob(int index, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("setClob");
    }

    @Override
    public void setBlob(int index, InputStream value) throws SQLException {
        throw JdbcErrors.unsupported("setBlob");
    }

    @Override
    public void setNClob(int index, Reader value) throws SQLException {
        throw JdbcErrors.unsupported("setNClob");
    }
}
