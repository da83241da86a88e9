package dev.sluice.loader.field;

import dev.sluice.database.StoredColumn;
import java.util.Optional;
import java.util.function.Predicate;

/** Questions about the values of a load. They are asked only when its types do not settle the table's layout. */
public interface StagedValues {
    long rows();

    /** Takes whether it matters if the numbers fit a floating-point type, which needs each of them to be read. */
    NumberRange range(LoadField field, boolean each);

    /** Whether each value but NULL passes. */
    boolean all(LoadField field, Predicate<Object> test);

    /** Whether each time comes back from the column's type as it was. */
    boolean survive(LoadField field, StoredColumn column);

    /** Whether each text is JSON that a warehouse can parse without losing part of it. */
    boolean isPlainJson(LoadField field);

    /** A value that a column which Sluice reads as text would cut or round. */
    Optional<String> altered(LoadField field, StoredColumn column);
}
