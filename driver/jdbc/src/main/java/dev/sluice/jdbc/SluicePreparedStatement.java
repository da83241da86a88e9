package dev.sluice.jdbc;

import dev.sluice.jdbc.parser.Commands;
import dev.sluice.jdbc.result.JdbcValues;
import dev.sluice.jdbc.result.ReportedType;
import dev.sluice.jdbc.result.SluiceResultSetMetaData;
import dev.sluice.jdbc.session.Description;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.planner.type.Casts;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement with parameters. It is planned afresh on each run, so that their values are pushed down as literals are. */
final class SluicePreparedStatement extends AbstractPreparedStatement {
    private final String sql;
    private final int parameterCount;
    private final Map<Integer, @Nullable Object> values = new HashMap<>();
    private @Nullable Description description;

    /** A query is validated at once. A load is only parsed, and touches nothing until it runs. */
    SluicePreparedStatement(SluiceConnection connection, String sql) throws SQLException {
        super(connection);
        Commands.Parsed parsed = JdbcErrors.guard(() -> Commands.parse(sql));
        this.sql = sql;
        this.parameterCount = parsed.parameterCount();
        if (parsed.command().givesRows()) {
            describe();
        }
    }

    private Description describe() throws SQLException {
        checkOpen();
        if (description == null) {
            description = ask(runner -> runner.describe(sql));
        }
        return description;
    }

    @Override
    void set(int index, @Nullable Object given, @Nullable Calendar calendar) throws SQLException {
        checkOpen();
        SluiceParameterMetaData.checkIndex(index, parameterCount);
        // A Timestamp is read as the column beside it gives one: as an instant, or as a time on the JVM's clock.
        boolean instant = given instanceof Timestamp
                && DataType.INSTANT.equals(describe().parameterTypes().get(index - 1));
        values.put(index, given == null ? null : JdbcErrors.guard(() -> JdbcValues.fromJava(given, instant, calendar)));
    }

    @Override
    public void setObject(int index, @Nullable Object given, int sqlType) throws SQLException {
        set(index, given, null);
        Object value = values.get(index);
        Optional<DataType> type = ReportedType.forCode(sqlType)
                .filter(wanted -> !(given instanceof Timestamp
                        && wanted.kind() != DataType.Kind.DATE
                        && wanted.kind().isDated()));
        if (value != null && type.isPresent()) {
            values.put(index, JdbcErrors.guard(() -> Casts.cast(value, type.get())));
        }
    }

    @Override
    public void clearParameters() {
        values.clear();
    }

    private List<@Nullable Object> bound() throws SQLException {
        List<@Nullable Object> bound = new ArrayList<>();
        for (int index = 1; index <= parameterCount; index++) {
            if (!values.containsKey(index)) {
                throw JdbcErrors.of(ErrorCode.MISSING_PARAMETER, "Parameter " + index + " has no value.");
            }
            bound.add(values.get(index));
        }
        return bound;
    }

    @Override
    public boolean execute() throws SQLException {
        return run(sql, bound(), Expected.EITHER);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(sql, bound());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(sql, bound());
    }

    @Override
    public void addBatch() throws SQLException {
        addBatch(sql, bound());
    }

    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        return describe().columns().map(SluiceResultSetMetaData::new).orElse(null);
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        return new SluiceParameterMetaData(parameterCount, describe().parameterTypes());
    }
}
