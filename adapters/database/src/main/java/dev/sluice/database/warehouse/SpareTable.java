package dev.sluice.database.warehouse;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** A lasting table beside a load's own, which takes the staged rows and then that table's name. */
public class SpareTable implements AdoptableRows {
    protected final JdbcSession session;
    protected final Warehouse warehouse;
    private final TableName name;
    private final List<StoredColumn> staged;

    public SpareTable(JdbcSession session, Warehouse warehouse, WholeTable table, String load, List<Column> columns) {
        this.session = session;
        this.warehouse = warehouse;
        this.name = table.name().schema().table(Warehouse.stagingTable(load));
        this.staged = IntStream.range(0, columns.size())
                .mapToObj(i -> warehouse.column(
                        columns.get(i).name(),
                        table.json().contains(table.columns().get(i))
                                ? DataType.JSON
                                : columns.get(i).type()))
                .toList();
    }

    public final TableName name() {
        return name;
    }

    /** Returns the table's name in SQL. */
    public final String create() {
        session.execute(warehouse.createTable(name, definition(staged, ""), ""));
        return warehouse.sql().quote(name);
    }

    /** Stands in for a table that the publication would create. */
    @Override
    public OptionalLong adopt(Publication publication) {
        if (publication.whole().isPresent()
                && publication.changes().size() == 1
                && publication.changes().get(0) instanceof TableChange.Create create
                && canBecome(create.columns())) {
            become(publication, create);
            return OptionalLong.of(0);
        }
        return OptionalLong.empty();
    }

    /**
     * Whether each staged column has the type of the column in its place, or is to become a decimal. Other changes of type
     * are left to a copy, since a database may be unable to repeat them when it recovers from a crash.
     */
    protected final boolean canBecome(List<StoredColumn> columns) {
        return IntStream.range(0, staged.size())
                .allMatch(i -> spelling(columns.get(i)).equals(spelling(staged.get(i)))
                        || spelling(columns.get(i)).matches("decimal\\(\\d+,\\d+\\)"));
    }

    /** Takes a definition whose first columns are those of the staged values, in their order. */
    protected final void become(Publication publication, TableChange.Create table) {
        SqlDialect sql = warehouse.sql();
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < staged.size(); i++) {
            StoredColumn wanted = table.columns().get(i);
            String column = sql.quote(staged.get(i).name());
            if (!spelling(wanted).equals(spelling(staged.get(i)))) {
                statements.add(warehouse.alter(name) + "ALTER COLUMN " + column + " SET DATA TYPE " + wanted.declared()
                        + " USING " + publication.rows().orElseThrow().values().get(wanted.name()));
            }
            statements.add(warehouse.alter(name) + "RENAME COLUMN " + column + " TO " + sql.quote(wanted.name()));
        }
        table.columns().stream()
                .skip(staged.size())
                .forEach(column -> statements.addAll(warehouse.statements(name, new TableChange.Add(column))));
        TableName target = publication.table();
        statements.add(warehouse.alter(name) + "RENAME TO " + sql.quote(target.name()));
        if (!table.comment().isEmpty()) {
            statements.addAll(warehouse.statements(target, new TableChange.Comment(table.comment())));
        }
        warehouse.primaryKey(table).ifPresent(key -> statements.add(warehouse.alter(target) + "ADD " + key));
        statements.forEach(session::execute);
    }

    /** The definition of a table that has no key. */
    protected static TableChange.Create definition(List<StoredColumn> columns, String comment) {
        return new TableChange.Create(columns, List.of(), 0, TableArrangement.NONE, comment);
    }

    private static String spelling(StoredColumn column) {
        return Names.fold(column.declared().replace(" ", ""));
    }

    @Override
    public final void discard() {
        session.execute("DROP TABLE " + warehouse.sql().quote(name));
    }
}
