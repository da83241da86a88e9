package dev.sluice.database.warehouse;

import dev.sluice.database.Trimming;
import dev.sluice.database.source.DatabaseSource;
import dev.sluice.spi.Execution;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.util.List;

/** A warehouse's tables, less those that loads are staging in. */
public final class WarehouseSource extends DatabaseSource {
    private final Warehouse warehouse;

    public WarehouseSource(String name, Warehouse warehouse) {
        super(name, warehouse.database(), Trimming.PADDING);
        this.warehouse = warehouse;
    }

    @Override
    public List<TableInfo> tables(Execution execution) {
        return super.tables(execution).stream()
                .filter(table -> table.name().equals(Warehouse.LOG)
                        || !Names.fold(table.name()).startsWith(Warehouse.RESERVED))
                .toList();
    }

    /** Lists the staging area too, so that a wrong bucket shows before a load needs it. */
    @Override
    public String check(Execution execution) {
        String found = super.check(execution);
        int staged = warehouse.stagedLoads().size();
        return staged == 0 ? found : found + ", and the staged rows of " + staged + " loads";
    }

    @Override
    public void close() {
        warehouse.close();
    }
}
