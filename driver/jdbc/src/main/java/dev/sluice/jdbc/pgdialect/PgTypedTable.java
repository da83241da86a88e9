package dev.sluice.jdbc.pgdialect;

import dev.sluice.spi.Table;
import java.util.List;

/** A table whose columns have types of PostgreSQL's. It gives an array, or a vector, as an array's text. */
public interface PgTypedTable extends Table {
    /** One for each column. */
    List<PgValueType> types();
}
