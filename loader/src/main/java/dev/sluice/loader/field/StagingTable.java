package dev.sluice.loader.field;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The table that holds a load's rows before they are published. */
public record StagingTable(String name, long rows, Warehouse warehouse, DatabaseSession session)
        implements StagedValues {
    @Override
    public NumberRange range(LoadField field, boolean each) {
        NumberRange[] range = {NumberRange.ZERO};
        Predicate<Object> widen = value -> {
            range[0] = range[0].and(NumberRange.of((Number) value));
            return true;
        };
        if (each || field.type().kind().isFloatingPoint()) {
            all(field, widen);
            return range[0];
        }
        String value = field.typed();
        all(
                "SELECT MIN(" + value + ") FROM " + name + " UNION ALL SELECT MAX(" + value + ") FROM " + name,
                field.type(),
                widen);
        return range[0].withScale(field.digits().scale());
    }

    @Override
    public boolean all(LoadField field, Predicate<Object> test) {
        return all("SELECT " + field.stagedName() + " FROM " + name, field.type(), test);
    }

    private boolean all(String query, DataType type, Predicate<Object> test) {
        try (RowStream values = session.query(query, List.of(type))) {
            for (@Nullable Object[] row = values.next(); row != null; row = values.next()) {
                if (row[0] != null && !test.test(row[0])) {
                    return false;
                }
            }
            return true;
        }
    }

    @Override
    public boolean survive(LoadField field, StoredColumn column) {
        return session.count(name + " WHERE " + warehouse.cast(field.valueFor(column), column.type(), field.type())
                        + " <> " + field.stagedName())
                == 0;
    }

    @Override
    public boolean isPlainJson(LoadField field) {
        return field.plainJson()
                .orElseGet(() -> all(field, text -> JsonChecks.isPlain((String) text, warehouse.limits())));
    }

    @Override
    public Optional<String> altered(LoadField field, StoredColumn column) {
        String text = warehouse.cast(field.stagedName(), field.staged().type(), DataType.VARCHAR);
        return warehouse
                .alters(text, column)
                .flatMap(condition ->
                        session.texts("SELECT " + text + " FROM " + name + " WHERE " + condition + " LIMIT 1").stream()
                                .findFirst());
    }
}
