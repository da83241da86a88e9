package dev.sluice.database.jdbc;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.NativeSql;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.run.RowSpool;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Describes and runs the statements that users write in a database's own SQL. */
record NativeStatements(JdbcSession session) {
    /** The type of the cursor through which a procedure can return rows. */
    private static final String CURSOR = "refcursor";

    private static final int FETCH_ROWS = 1_000;

    Optional<DatabaseSession.PreparedQuery> describe(NativeSql sql) throws SQLException {
        List<StoredColumn> columns = declaredColumns(sql);
        if (columns.isEmpty() || cursor(columns) >= 0) {
            return Optional.empty();
        }
        return Optional.of(new DatabaseSession.PreparedQuery(
                columns, sql.isQuery() && !session.dialect().mayHaveEffects(sql.functions(), session)));
    }

    /** The columns of a statement that is only prepared; none if the driver cannot say. */
    List<StoredColumn> columns(Engine.Statement statement) throws SQLException {
        try (JdbcCall call = session.call(statement)) {
            ResultSetMetaData described = call.describe();
            return described == null ? List.of() : columns(described);
        }
    }

    /** A procedure may commit, which it cannot do inside a transaction; but a cursor lasts only inside one. */
    DatabaseSession.StoredResult run(NativeSql sql, boolean readOnly) throws SQLException {
        if (!readOnly
                && sql.isCall()
                && session.dialect().has(SqlDialect.Feature.COMMITTING_PROCEDURES)
                && cursor(declaredColumns(sql)) < 0) {
            return result(sql);
        }
        try (JdbcSession.Transaction transaction = session.begin(readOnly)) {
            DatabaseSession.StoredResult result = result(sql);
            if (!readOnly) {
                transaction.commit();
            }
            return result;
        }
    }

    private List<StoredColumn> declaredColumns(NativeSql sql) throws SQLException {
        return sql.isSingle() && !sql.hasStrayMark() && session.dialect().describes(sql)
                ? columns(sql.statement())
                : List.of();
    }

    private DatabaseSession.StoredResult result(NativeSql sql) throws SQLException {
        try (JdbcCall call = session.call(sql.statement())) {
            ResultSet results = call.run(0);
            if (results == null) {
                return DatabaseSession.StoredResult.changed(call.changed());
            }
            int cursor = cursor(columns(results.getMetaData()));
            String name = cursor >= 0 && results.next() ? results.getString(cursor + 1) : null;
            if (name != null) {

                if (results.next()) {
                    throw new SQLException("The statement returns several cursors, and a table can show only one.");
                }
                return fetchAll(name);
            }
            return keep(results, new RowSpool());
        }
    }

    /** Reads a cursor a part at a time, since some databases have no FETCH ALL. */
    private DatabaseSession.StoredResult fetchAll(String cursor) throws SQLException {
        Engine.Statement fetch = new Engine.Statement(
                "FETCH FORWARD " + FETCH_ROWS + " FROM " + session.dialect().quote(cursor), List.of());
        RowSpool spool = new RowSpool();
        for (long before = 0; ; before = spool.size()) {
            try (JdbcCall call = session.call(fetch)) {
                DatabaseSession.StoredResult result = keep(Objects.requireNonNull(call.run(0)), spool);
                if (spool.size() - before < FETCH_ROWS) {
                    return result;
                }
            }
        }
    }

    private DatabaseSession.StoredResult keep(ResultSet results, RowSpool spool) throws SQLException {
        List<StoredColumn> columns = columns(results.getMetaData());
        spool.addAll(new JdbcRows(
                session, results, columns.stream().map(StoredColumn::type).toList(), () -> {}));
        return new DatabaseSession.StoredResult(columns, spool.size(), spool::rows);
    }

    private List<StoredColumn> columns(ResultSetMetaData result) throws SQLException {
        List<StoredColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            columns.add(session.dialect().column(result, i));
        }
        return columns;
    }

    private static int cursor(List<StoredColumn> columns) {
        return columns.stream().map(StoredColumn::declared).toList().indexOf(CURSOR);
    }
}
