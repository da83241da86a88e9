package dev.sluice.database.source;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.Flattening;
import dev.sluice.database.NativeSql;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.sql.SelectWriter;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.engine.Engine.Permit;
import dev.sluice.spi.engine.Relation;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs SQL in a database: the user's own, and parts of Sluice's queries. */
record DatabaseEngine(StatementGateway gateway) implements Engine {
    @Override
    public Table delegate(Relation relation, List<String> names, Pushdown pushdown) throws Declined {
        if (names.isEmpty()) {
            throw new Declined("no column of it is wanted");
        }
        SelectWriter.SqlPurpose use =
                pushdown == Pushdown.TRUST ? SelectWriter.SqlPurpose.TRUSTED_QUERY : SelectWriter.SqlPurpose.QUERY;
        String query = SelectWriter.write(relation, names, gateway.dialect(), use);
        List<DataType> types = relation.types();
        List<StoredColumn> columns = IntStream.range(0, names.size())
                .mapToObj(
                        i -> new StoredColumn(Column.of(names.get(i), types.get(i)), "", StoredColumn.StorageForm.SAME))
                .toList();
        return new DatabaseTable(gateway, "(" + query + ") q", List.of(), columns, Optional.empty());
    }

    @Override
    public Table query(Statement statement, Permit permit, Execution execution) {
        NativeSql sql = new NativeSql(statement);
        if (permit == Permit.READ && !sql.mayOnlyRead()) {
            throw new SluiceException(
                    ErrorCode.READ_ONLY, "This connection is read-only, so native_query takes one query or call.");
        }
        Optional<DatabaseSession.PreparedQuery> description;
        try (DatabaseSession session = gateway.database().open(execution)) {
            description = session.describe(sql);
            Optional<Table> subquery = description
                    .filter(DatabaseSession.PreparedQuery::onlyReads)
                    .flatMap(known -> subquery(sql, known, session));
            if (subquery.isPresent()) {
                return subquery.get();
            }
        }
        Optional<List<Column>> columns =
                description.map(known -> StoredColumn.shown(new Flattening(known.columns()).columns()));
        return new OnceTable(gateway, sql, permit, columns, execution);
    }

    @Override
    public long execute(Statement statement, Execution execution) {
        return gateway.run(statement, false, execution, session -> session.execute(statement), changed -> 0);
    }

    /** The query as a table that filters and limits can be put around, if the database takes it so. */
    private Optional<Table> subquery(
            NativeSql sql, DatabaseSession.PreparedQuery description, DatabaseSession session) {
        List<StoredColumn> columns = StoredColumn.uniquelyNamed(description.columns());
        String from = gateway.dialect()
                .subquery(sql.body(), columns.stream().map(StoredColumn::name).toList());
        DatabaseTable table = new DatabaseTable(gateway, from, sql.arguments(), columns, Optional.empty()).shown();
        return session.accepts(new Statement(table.select(table.stored()) + " FROM " + table.from(), sql.arguments()))
                ? Optional.of(table)
                : Optional.empty();
    }
}
