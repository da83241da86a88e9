package dev.sluice.jdbc.result;

import dev.sluice.jdbc.support.JdbcErrors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reduces JDBC's many getters to one, for a cursor that only moves forward. */
public abstract class AbstractResultSet extends ReadOnlyResultSet {
    protected abstract <T> @Nullable T get(int index, Class<T> type, @Nullable Calendar calendar) throws SQLException;

    @Override
    public @Nullable String getString(int index) throws SQLException {
        return get(index, String.class, null);
    }

    @Override
    public boolean getBoolean(int index) throws SQLException {
        return Objects.requireNonNullElse(get(index, Boolean.class, null), false);
    }

    @Override
    public byte getByte(int index) throws SQLException {
        return Objects.requireNonNullElse(get(index, Byte.class, null), (byte) 0);
    }

    @Override
    public short getShort(int index) throws SQLException {
        return Objects.requireNonNullElse(get(index, Short.class, null), (short) 0);
    }

    @Override
    public int getInt(int index) throws SQLException {
        return Objects.requireNonNullElse(get(index, Integer.class, null), 0);
    }

    @Override
    public long getLong(int index) throws SQLException {
        return Objects.requireNonNullElse(get(index, Long.class, null), 0L);
    }

    @Override
    public float getFloat(int index) throws SQLException {
        return Objects.requireNonNullElse(get(index, Float.class, null), 0f);
    }

    @Override
    public double getDouble(int index) throws SQLException {
        return Objects.requireNonNullElse(get(index, Double.class, null), 0d);
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(int index, int scale) throws SQLException {
        BigDecimal value = getBigDecimal(index);
        return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
    }

    @Override
    public byte @Nullable [] getBytes(int index) throws SQLException {
        return get(index, byte[].class, null);
    }

    @Override
    public @Nullable Date getDate(int index) throws SQLException {
        return get(index, Date.class, null);
    }

    @Override
    public @Nullable Time getTime(int index) throws SQLException {
        return get(index, Time.class, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index) throws SQLException {
        return get(index, Timestamp.class, null);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int index) throws SQLException {
        byte[] bytes = getBytes(index);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    @Override
    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    @Override
    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    @Override
    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    @Override
    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    @Override
    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    @Override
    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    @Override
    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(String label, int scale) throws SQLException {
        return getBigDecimal(findColumn(label), scale);
    }

    @Override
    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(String label) throws SQLException {
        return getDate(findColumn(label));
    }

    @Override
    public @Nullable Time getTime(String label) throws SQLException {
        return getTime(findColumn(label));
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label) throws SQLException {
        return getTimestamp(findColumn(label));
    }

    @Override
    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    @Override
    public @Nullable Object getObject(int index) throws SQLException {
        return get(index, Object.class, null);
    }

    @Override
    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    @Override
    public @Nullable Reader getCharacterStream(int index) throws SQLException {
        String text = getString(index);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
        return get(index, BigDecimal.class, null);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    @Override
    public void setFetchDirection(int hint) {}

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchSize(int hint) {}

    @Override
    public int getFetchSize() {
        return 0;
    }

    @Override
    public int getType() {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public @Nullable Object getObject(int index, Map<String, Class<?>> types) throws SQLException {
        return get(index, Object.class, null);
    }

    @Override
    public @Nullable Object getObject(String label, Map<String, Class<?>> types) throws SQLException {
        return getObject(findColumn(label), types);
    }

    @Override
    public @Nullable Date getDate(int index, @Nullable Calendar calendar) throws SQLException {
        return get(index, Date.class, calendar);
    }

    @Override
    public @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
        return getDate(findColumn(label), calendar);
    }

    @Override
    public @Nullable Time getTime(int index, @Nullable Calendar calendar) throws SQLException {
        return get(index, Time.class, calendar);
    }

    @Override
    public @Nullable Time getTime(String label, @Nullable Calendar calendar) throws SQLException {
        return getTime(findColumn(label), calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index, @Nullable Calendar calendar) throws SQLException {
        return get(index, Timestamp.class, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar) throws SQLException {
        return getTimestamp(findColumn(label), calendar);
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public @Nullable String getNString(int index) throws SQLException {
        return get(index, String.class, null);
    }

    @Override
    public @Nullable String getNString(String label) throws SQLException {
        return getNString(findColumn(label));
    }

    @Override
    public @Nullable Reader getNCharacterStream(int index) throws SQLException {
        return getCharacterStream(index);
    }

    @Override
    public @Nullable Reader getNCharacterStream(String label) throws SQLException {
        return getNCharacterStream(findColumn(label));
    }

    @Override
    public <T> @Nullable T getObject(int index, Class<T> type) throws SQLException {
        return get(index, type, null);
    }

    @Override
    public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
        return getObject(findColumn(label), type);
    }

    @Override
    public InputStream getAsciiStream(int index) throws SQLException {
        throw JdbcErrors.unsupported("getAsciiStream");
    }

    @Deprecated
    @Override
    public InputStream getUnicodeStream(int index) throws SQLException {
        throw JdbcErrors.unsupported("getUnicodeStream");
    }

    @Override
    public InputStream getAsciiStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("getAsciiStream");
    }

    @Deprecated
    @Override
    public InputStream getUnicodeStream(String label) throws SQLException {
        throw JdbcErrors.unsupported("getUnicodeStream");
    }

    @Override
    public String getCursorName() throws SQLException {
        throw JdbcErrors.unsupported("named cursors");
    }

    @Override
    public void beforeFirst() throws SQLException {
        throw JdbcErrors.unsupported("moving a cursor other than by next()");
    }

    @Override
    public void afterLast() throws SQLException {
        throw JdbcErrors.unsupported("moving a cursor other than by next()");
    }

    @Override
    public boolean first() throws SQLException {
        throw JdbcErrors.unsupported("moving a cursor other than by next()");
    }

    @Override
    public boolean last() throws SQLException {
        throw JdbcErrors.unsupported("moving a cursor other than by next()");
    }

    @Override
    public boolean absolute(int rows) throws SQLException {
        throw JdbcErrors.unsupported("moving a cursor other than by next()");
    }

    @Override
    public boolean relative(int rows) throws SQLException {
        throw JdbcErrors.unsupported("moving a cursor other than by next()");
    }

    @Override
    public boolean previous() throws SQLException {
        throw JdbcErrors.unsupported("moving a cursor other than by next()");
    }

    @Override
    public Ref getRef(int index) throws SQLException {
        throw JdbcErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob(int index) throws SQLException {
        throw JdbcErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob(int index) throws SQLException {
        throw JdbcErrors.unsupported("getClob");
    }

    @Override
    public Array getArray(int index) throws SQLException {
        throw JdbcErrors.unsupported("getArray");
    }

    @Override
    public Ref getRef(String label) throws SQLException {
        throw JdbcErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob(String label) throws SQLException {
        throw JdbcErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob(String label) throws SQLException {
        throw JdbcErrors.unsupported("getClob");
    }

    @Override
    public Array getArray(String label) throws SQLException {
        throw JdbcErrors.unsupported("getArray");
    }

    @Override
    public URL getURL(int index) throws SQLException {
        throw JdbcErrors.unsupported("getURL");
    }

    @Override
    public URL getURL(String label) throws SQLException {
        throw JdbcErrors.unsupported("getURL");
    }

    @Override
    public RowId getRowId(int index) throws SQLException {
        throw JdbcErrors.unsupported("getRowId");
    }

    @Override
    public RowId getRowId(String label) throws SQLException {
        throw JdbcErrors.unsupported("getRowId");
    }

    @Override
    public NClob getNClob(int index) throws SQLException {
        throw JdbcErrors.unsupported("getNClob");
    }

    @Override
    public NClob getNClob(String label) throws SQLException {
        throw JdbcErrors.unsupported("getNClob");
    }

    @Override
    public SQLXML getSQLXML(int index) throws SQLException {
        throw JdbcErrors.unsupported("getSQLXML");
    }

    @Override
    public SQLXML getSQLXML(String label) throws SQLException {
        throw JdbcErrors.unsupported("getSQLXML");
    }
}
