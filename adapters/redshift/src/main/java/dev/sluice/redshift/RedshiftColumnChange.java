package dev.sluice.redshift;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes a column's type. Redshift can only lengthen a VARCHAR, and not every one. For any other change a new column
 * takes the old one's name, which a column that is part of a key cannot give up.
 *
 * @param inTransaction false if the statements cannot run inside one
 */
record RedshiftColumnChange(List<String> statements, boolean inTransaction) {
    private static final Set<String> FIXED_SIZE_ENCODINGS = Set.of("bytedict", "runlength", "text255", "text32k");

    /** Empty for a change of another kind. Throws if Redshift cannot make this one. */
    static Optional<RedshiftColumnChange> of(
            TableName table, TableChange change, DatabaseSession session, Warehouse warehouse) {
        if (change instanceof TableChange.Widen widen) {
            return Optional.of(plan(table, widen.column(), widen.to(), true, session, warehouse));
        }
        return change instanceof TableChange.Retype retype
                ? Optional.of(plan(table, retype.column(), retype.to(), false, session, warehouse))
                : Optional.empty();
    }

    private static RedshiftColumnChange plan(
            TableName table,
            StoredColumn old,
            StoredColumn to,
            boolean keepsValues,
            DatabaseSession session,
            Warehouse warehouse) {
        SqlDialect sql = warehouse.sql();
        @Nullable
        Object[] facts = session.list(
                        "SELECT column_default, encoding, distkey OR sortkey <> 0 FROM svv_redshift_columns WHERE database_name = current_database() AND schema_name = "
                                + sql.text(table.schema().name()) + " AND table_name = " + sql.text(table.name())
                                + " AND column_name = " + sql.text(old.name()),
                        List.of(DataType.VARCHAR, DataType.VARCHAR, DataType.BOOLEAN))
                .get(0);
        String defaultValue = Objects.toString(facts[0], "").strip();
        boolean constrained = session.count(
                        "pg_catalog.pg_constraint k JOIN pg_catalog.pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = ANY (k.conkey)"
                                + " JOIN pg_catalog.pg_class c ON c.oid = k.conrelid JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE k.contype IN ('p', 'u', 'f') AND n.nspname = "
                                + sql.text(table.schema().name()) + " AND c.relname = " + sql.text(table.name())
                                + " AND a.attname = " + sql.text(old.name()))
                > 0;
        String alter = "ALTER TABLE " + sql.quote(table) + " ";
        String name = sql.quote(old.name());
        if (keepsValues
                && old.isPlainText()
                && !constrained
                && defaultValue.isEmpty()
                && !FIXED_SIZE_ENCODINGS.contains(
                        Names.fold(String.valueOf(facts[1]).strip()))) {
            return new RedshiftColumnChange(List.of(alter + "ALTER COLUMN " + name + " TYPE " + to.declared()), false);
        }
        boolean required = !old.column().nullable();
        String obstacle = constrained
                ? "is part of a key constraint"
                : Objects.equals(facts[2], true)
                        ? "is the distribution key or part of the sort key"
                        : defaultValue.contains("identity")
                                ? "is an identity"
                                : required && (defaultValue.isEmpty() || !keepsValues) ? "is NOT NULL" : "";
        if (!obstacle.isEmpty()) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED,
                    "Redshift cannot change the column " + old.name() + " from " + old.declared() + " to "
                            + to.declared() + ", because it " + obstacle
                            + ". Create the table again with the new type, or change the query.");
        }
        String added = sql.quote(Warehouse.RESERVED + "_new");
        return new RedshiftColumnChange(
                List.of(
                        alter + "ADD COLUMN " + added + " " + to.declared()
                                + (keepsValues && !defaultValue.isEmpty() ? " DEFAULT " + defaultValue : "")
                                + (required ? " NOT NULL" : ""),
                        "UPDATE " + sql.quote(table) + " SET " + added + " = "
                                + warehouse.cast(keepsValues ? name : "NULL", old.type(), to),
                        alter + "DROP COLUMN " + name,
                        alter + "RENAME COLUMN " + added + " TO " + name),
                true);
    }
}
