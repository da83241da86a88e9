package dev.sluice.server.avatica;

import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta.CursorFactory;
import org.apache.calcite.avatica.Meta.Frame;
import org.apache.calcite.avatica.Meta.MetaResultSet;
import org.apache.calcite.avatica.Meta.Signature;
import org.apache.calcite.avatica.Meta.StatementType;
import org.apache.calcite.avatica.MetaImpl;
import org.jspecify.annotations.Nullable;

/** Avatica's Python client was written for Phoenix, whose listing of columns has one more than JDBC's. */
final class PhoenixColumns {
    private static final int DATA_TYPE = 4;

    private PhoenixColumns() {}

    /** Adds TYPE_ID, by which SQLAlchemy picks a type. It is DATA_TYPE, except that Phoenix calls a REAL a FLOAT. */
    static MetaResultSet withTypeId(MetaResultSet listing) {
        List<ColumnMetaData> columns = new ArrayList<>(listing.signature.columns);
        columns.add(MetaImpl.columnMetaData("TYPE_ID", columns.size(), columns.get(DATA_TYPE).type, false));
        List<Object> rows = new ArrayList<>();
        for (Object listed : listing.firstFrame.rows) {
            List<@Nullable Object> row = new ArrayList<>((List<?>) listed);
            Object type = row.get(DATA_TYPE);
            row.add(Objects.equals(type, Types.REAL) ? Integer.valueOf(Types.FLOAT) : type);
            rows.add(row);
        }
        return MetaResultSet.create(
                listing.connectionId,
                listing.statementId,
                listing.ownStatement,
                Signature.create(columns, "", List.of(), CursorFactory.LIST, StatementType.SELECT),
                new Frame(0, true, rows));
    }
}
