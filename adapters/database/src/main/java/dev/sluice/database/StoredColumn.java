package dev.sluice.database;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column as the database's catalogue has it.
 *
 * @param column as Sluice shows it. Here a length is no hint: the database enforces it.
 * @param declared the type in the database's own SQL
 * @param trimmed whether it is text that is shown without its trailing spaces, which makes it {@link StorageForm#CONVERTED}
 * @param fields those of a record that is shown as a column for each; else none
 */
public record StoredColumn(
        Column column, String declared, StorageForm form, boolean trimmed, List<StoredColumn> fields) {
    /** How the database's type relates to the one that Sluice shows. */
    public enum StorageForm {
        /** They have the same values. */
        SAME,
        /** The database keeps fewer than six digits of a second, and rounds what it is given. */
        COARSE,
        /** Values are converted when read, as a UUID is to text, so the database may compare them otherwise. */
        CONVERTED
    }

    public StoredColumn(Column column, String declared, StorageForm form) {
        this(column, declared, form, false, List.of());
    }

    public String name() {
        return column.name();
    }

    public DataType type() {
        return column.type();
    }

    /** Whether it is text, shown as it is stored. */
    public boolean isPlainText() {
        return type().kind() == DataType.Kind.VARCHAR && form == StorageForm.SAME;
    }

    public StoredColumn trimmed(boolean trim) {
        return new StoredColumn(column, declared, trim ? StorageForm.CONVERTED : form, trim, fields);
    }

    private StoredColumn named(String name) {
        return new StoredColumn(new Column(name, type(), column.nullable()), declared, form, trimmed, fields);
    }

    /** This field as a column, which is NULL wherever its record is. */
    StoredColumn asField(String name) {
        return new StoredColumn(Column.of(name, type()), declared, form, trimmed, fields);
    }

    /** The columns of a result, with a name for each that has none and a suffix for each that repeats one. */
    public static List<StoredColumn> uniquelyNamed(List<StoredColumn> columns) {
        List<String> names = Names.unique(columns.stream()
                .map(column -> column.name().isEmpty() ? "column" : column.name())
                .toList());
        return IntStream.range(0, names.size())
                .mapToObj(i -> columns.get(i).named(names.get(i)))
                .toList();
    }

    public static List<Column> shown(List<StoredColumn> result) {
        return uniquelyNamed(result).stream().map(StoredColumn::column).toList();
    }
}
