package dev.sluice.database;

import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's use of a database. Names are exact, and the time zone is UTC. */
public interface DatabaseSession extends AutoCloseable {
    /**
     * A statement that has not run.
     *
     * @param onlyReads whether it is a query that can be run in part, or many times
     */
    record PreparedQuery(List<StoredColumn> columns, boolean onlyReads) {}

    /** What a statement gave. Its rows can be read many times, even after the session is closed. */
    record StoredResult(List<StoredColumn> columns, long size, Supplier<RowStream> rows) {
        /** The result of a statement that gives no rows. */
        public static StoredResult changed(long count) {
            StoredColumn column = new StoredColumn(
                    Column.of("rows_changed", DataType.BIGINT), "bigint", StoredColumn.StorageForm.SAME);
            List<@Nullable Object[]> rows = Collections.singletonList(new @Nullable Object[] {count});
            return new StoredResult(List.of(column), 1, () -> RowStream.of(rows));
        }
    }

    /** A foreign key to a table of the same schema. */
    record StoredForeignKey(String name, List<String> columns, String target, List<String> targetColumns) {}

    /** Where a table with no schema is. */
    SchemaName defaultSchema();

    /** The schemas beside the default one, itself included. */
    List<String> schemas();

    List<TableInfo> tables(SchemaName schema);

    /** Those of the tables that exist, by name. */
    Map<String, StoredTable> describe(TableChoice tables);

    default Optional<StoredTable> describe(TableName table) {
        return Optional.ofNullable(describe(TableChoice.of(table)).get(table.name()));
    }

    /** By table, the names of the primary key's columns. No answer depends on this, nor on the references or the remarks. */
    Map<String, List<String>> keys(TableChoice tables);

    Map<String, List<StoredForeignKey>> references(TableChoice tables);

    /** By table and then by column, the comments on columns. */
    Map<String, Map<String, String>> remarks(TableChoice tables);

    /** Streams a result whose columns are written by {@link SqlDialect#readable}. Close it before the next call. */
    RowStream query(String sql, List<DataType> types);

    /** What a statement would give, if the database can tell without running it. Throws if it finds a mistake. */
    Optional<PreparedQuery> describe(NativeSql sql);

    /** Whether the database can prepare a query, which it does not run. */
    boolean accepts(Engine.Statement query);

    /** Runs a statement once, to its end, and commits it unless it may only read. */
    StoredResult run(NativeSql sql, boolean readOnly);

    /** Runs a statement and commits it. Returns the number of rows that it changed. */
    long execute(Engine.Statement statement);

    /** The whole of a small result. */
    default List<@Nullable Object[]> list(String sql, List<DataType> types) {
        List<@Nullable Object[]> all = new ArrayList<>();
        try (RowStream rows = query(sql, types)) {
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                all.add(row);
            }
        }
        return all;
    }

    /** The first column of a small result, without its NULLs. */
    default List<String> texts(String sql) {
        List<String> texts = new ArrayList<>();
        for (@Nullable Object[] row : list(sql, List.of(DataType.VARCHAR))) {
            if (row[0] instanceof String text) {
                texts.add(text);
            }
        }
        return texts;
    }

    /** Counts the rows of a FROM clause, which may go on to a WHERE. */
    default long count(String from) {
        return Long.parseLong(texts("SELECT COUNT(*) FROM " + from).get(0));
    }

    @Override
    void close();
}
