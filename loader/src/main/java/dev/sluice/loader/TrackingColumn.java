package dev.sluice.loader;

import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.text.Names;

/** A column of instants that Sluice adds to a table and fills itself. */
enum TrackingColumn {
    VALID_FROM,
    VALID_TO,
    DELETED_AT;

    String columnName() {
        return Warehouse.RESERVED + "_" + Names.fold(name());
    }
}
