package dev.sluice.jdbc.session;

import dev.sluice.spi.Column;
import dev.sluice.spi.RowStream;
import java.util.List;

/** What a statement gives. */
public sealed interface StatementResult {
    record ResultRows(List<Column> columns, RowStream rows) implements StatementResult {}

    record UpdateCount(long count) implements StatementResult {}
}
