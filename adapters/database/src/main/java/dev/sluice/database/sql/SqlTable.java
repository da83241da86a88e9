package dev.sluice.database.sql;

import dev.sluice.database.StoredColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that a larger statement can read. */
public interface SqlTable {
    /** The table as the only item of a FROM clause: a quoted name, or a subquery with an alias. */
    String from();

    /** The values of the {@code ?} in {@link #from}. */
    List<@Nullable Object> arguments();

    List<StoredColumn> stored();
}
