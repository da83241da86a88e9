package dev.sluice.jdbc.postgres;

import dev.sluice.spi.RowStream;
import java.util.List;

/** What a statement gives. */
public sealed interface PgResult {
    record PgRows(List<PgColumn> columns, RowStream rows) implements PgResult {}

    record PgCount(long count) implements PgResult {}
}
