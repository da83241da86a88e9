package dev.sluice.database.jdbc;

import static java.time.temporal.ChronoUnit.MICROS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.NativeSql;
import dev.sluice.database.PrintedValues;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableChoice;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The dialect of a database that is reached through JDBC: also its catalogue, and the ways of its driver. */
public abstract class JdbcDialect extends SqlDialect {
    /** Gives a column's value in the current row. */
    public interface Getter {
        @Nullable
        Object get() throws SQLException;
    }

    /** Makes a column from what a catalogue prints. */
    public interface ColumnMaker {
        StoredColumn column(String name, String declared, boolean nullable);
    }

    protected JdbcDialect(Feature... features) {
        super(features);
    }

    /** Where a table with no schema is. */
    protected abstract SchemaName defaultSchema(JdbcSession session) throws SQLException;

    protected abstract List<String> schemas(JdbcSession session) throws SQLException;

    protected abstract List<TableInfo> tables(JdbcSession session, TableChoice tables) throws SQLException;

    /** Each table's columns in their order, by the table's name. */
    protected abstract Map<String, List<StoredColumn>> columns(JdbcSession session, TableChoice tables)
            throws SQLException;

    /** As {@link DatabaseSession#keys}. */
    protected Map<String, List<String>> keys(JdbcSession session, TableChoice tables) throws SQLException {
        return new DriverMetadata(session.connection()).keys(tables, listsKeysOfAllTables());
    }

    /** As {@link DatabaseSession#remarks}. */
    protected Map<String, Map<String, String>> remarks(JdbcSession session, TableChoice tables) throws SQLException {
        return new DriverMetadata(session.connection()).remarks(tables);
    }

    /** Whether the driver lists the keys of a whole schema when it is given no table, which JDBC does not promise. */
    protected boolean listsKeysOfAllTables() {
        return false;
    }

    /** The driver to use when the user supplies none. */
    protected Optional<Driver> bundledDriver() {
        return Optional.empty();
    }

    /** The properties with which the driver connects. */
    protected Map<String, String> driverOptions() {
        return Map.of();
    }

    /** Prepares a new connection, and notes what it tells of the database. */
    protected void setUp(Connection connection, JdbcLogin login) throws SQLException {}

    /** A column of a statement's result. */
    protected abstract StoredColumn column(ResultSetMetaData result, int index) throws SQLException;

    /** Whether calling a function of one of these names, which are in lower case, may change something. */
    protected abstract boolean mayHaveEffects(Set<String> functions, DatabaseSession session);

    /** Whether the driver can be asked for a statement's columns, and will not run it to find them. */
    public boolean describes(NativeSql sql) {
        return true;
    }

    /** Streams a scan's rows, in the transaction that is open. */
    protected RowStream read(JdbcSession session, Engine.Statement query, List<DataType> types, int maxRows)
            throws SQLException {
        return session.stream(query, types, maxRows);
    }

    /** Asks for a result to be streamed, so many rows at a time. */
    protected void setFetchSize(Statement statement, int rows) throws SQLException {
        statement.setFetchSize(rows);
    }

    /** Called before a result is closed with rows unread. */
    protected void abandon(Connection connection, Statement statement) throws SQLException {}

    /** Stops a statement from another thread, whether it is still running or is fetching its next rows. */
    protected void cancel(Connection connection, Statement statement) throws SQLException {
        statement.cancel();
    }

    /** Leaves auto-commit. All the queries of a read-only transaction must see one snapshot. */
    public void begin(Connection connection, boolean readOnly) throws SQLException {
        if (readOnly) {
            connection.setReadOnly(true);
        }
        connection.setAutoCommit(false);
    }

    /** Undoes what {@link #begin} did to make a transaction read-only, once that is over. */
    public void endReadOnly(Connection connection) throws SQLException {
        connection.setReadOnly(false);
    }

    public void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        statement.setObject(index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
    }

    /** By default values are read as the database prints them. */
    public Getter getter(ResultSet results, int index, DataType type) throws SQLException {
        if (type.kind() == DataType.Kind.BINARY) {
            return () -> results.getBytes(index);
        }
        return () -> {
            String text = results.getString(index);
            return text == null ? null : PrintedValues.parse(text, type);
        };
    }

    /** Reads a date or a time through JDBC's {@code java.time} classes, which no zone or calendar touches. */
    protected static Getter temporalGetter(ResultSet results, int index, DataType type) {
        return () -> switch (type.kind()) {
            case INSTANT ->
                Optional.ofNullable(results.getObject(index, OffsetDateTime.class))
                        .map(at -> at.toInstant().truncatedTo(MICROS))
                        .orElse(null);
            case TIMESTAMP ->
                Optional.ofNullable(results.getObject(index, LocalDateTime.class))
                        .map(at -> at.truncatedTo(MICROS))
                        .orElse(null);
            case TIME ->
                Optional.ofNullable(results.getObject(index, LocalTime.class))
                        .map(at -> at.truncatedTo(MICROS))
                        .orElse(null);
            default -> results.getObject(index, LocalDate.class);
        };
    }

    protected static boolean isTemporal(DataType type) {
        return Temporal.class.isAssignableFrom(type.kind().javaClass());
    }

    /** Runs a query that gives each table's name, whether it is a view, and its comment. */
    protected static List<TableInfo> listTables(JdbcSession session, String query) {
        return session.list(query, List.of(DataType.VARCHAR, DataType.BOOLEAN, DataType.VARCHAR)).stream()
                .map(row -> new TableInfo(
                        String.valueOf(row[0]),
                        Objects.equals(row[1], true) ? TableInfo.Kind.VIEW : TableInfo.Kind.TABLE,
                        Objects.toString(row[2], "")))
                .toList();
    }

    /** Runs a query that gives each column's table, its name, its type, and whether it may be NULL, as YES or NO. */
    protected static Map<String, List<StoredColumn>> listColumns(JdbcSession session, String query, ColumnMaker types) {
        return session.list(query, Collections.nCopies(4, DataType.VARCHAR)).stream()
                .collect(groupingBy(
                        row -> String.valueOf(row[0]),
                        mapping(
                                row -> types.column(
                                        String.valueOf(row[1]), String.valueOf(row[2]), !"NO".equals(row[3])),
                                toList())));
    }
}
