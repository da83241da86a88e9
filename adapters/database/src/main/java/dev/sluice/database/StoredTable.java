package dev.sluice.database;

import dev.sluice.spi.TableInfo;
import java.util.List;

/** A table or view as the database's catalogue has it. */
public record StoredTable(TableInfo info, List<StoredColumn> columns) {}
