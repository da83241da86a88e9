package dev.sluice.loader;

import static dev.sluice.spi.DataType.BIGINT;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.warehouse.TableArrangement;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.DataType;
import java.util.List;
import java.util.Optional;

/**
 * The columns of {@code _sluice_loads}. Users keep this table, so a later version only adds columns, and each row says
 * which version wrote it. Version 2 added the last four, and lets {@code next_bound} hold a sealed link.
 */
final class LoadLogFormat {
    static final int VERSION = 2;

    /** The most characters of an error. */
    static final int MAX_TEXT = 4_000;

    private LoadLogFormat() {}

    /** What creates the log, or brings it to this version. Each added column stands alone, so a migration can be resumed. */
    static List<TableChange> changes(Optional<StoredTable> log, Warehouse warehouse) {
        List<StoredColumn> columns = columns(warehouse);
        if (log.isEmpty()) {
            return List.of(new TableChange.Create(
                    columns,
                    List.of(),
                    1,
                    TableArrangement.NONE,
                    "Sluice's log of loads. INCREMENTAL and load_id depend on it."));
        }
        return columns.stream()
                .filter(column -> !has(log.get(), column.name()))
                .<TableChange>map(TableChange.Add::new)
                .toList();
    }

    static boolean has(StoredTable log, String column) {
        return log.columns().stream().anyMatch(stored -> stored.name().equalsIgnoreCase(column));
    }

    private static List<StoredColumn> columns(Warehouse warehouse) {
        DataType text = warehouse.textType(4 * MAX_TEXT);
        DataType word = warehouse.textType(64);
        return List.of(
                warehouse.column("version", DataType.INTEGER),
                warehouse.column("id", word),
                warehouse.column("target", text),
                warehouse.column("mode", word),
                warehouse.column("job", word),
                warehouse.column("load_id", text),
                warehouse.column("started_at", DataType.INSTANT),
                warehouse.column("duration_ms", BIGINT),
                warehouse.column("row_count", BIGINT),
                warehouse.column("bound", text),
                warehouse.column("next_bound", text),
                warehouse.column("outcome", word),
                warehouse.column("error", text),
                warehouse.column("run_id", word),
                warehouse.column("inserted", BIGINT),
                warehouse.column("updated", BIGINT),
                warehouse.column("deleted", BIGINT));
    }
}
