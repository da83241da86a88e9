package dev.sluice.jdbc.session;

import dev.sluice.spi.Execution;
import java.util.List;

/** A statement that changes a warehouse other than by a load, checked and ready. */
interface WarehouseChange {
    /** Gives the number of rows changed. */
    long run(Execution execution);

    List<String> explain();
}
