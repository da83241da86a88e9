package dev.sluice.planner.catalog;

import dev.sluice.spi.Column;
import dev.sluice.spi.Table;
import java.util.List;

/** A source's table, with where it is mounted. */
public final class SourceTable {
    private final Mount mount;
    private final String name;
    private final Table table;
    private final List<Column> columns;

    public SourceTable(Mount mount, String name, Table table) {
        this.mount = mount;
        this.name = name;
        this.table = table;
        this.columns = table.columns();
    }

    public Mount mount() {
        return mount;
    }

    /** The name in full, such as {@code northwind.Orders}. */
    public String name() {
        return name;
    }

    public Table table() {
        return table;
    }

    public List<Column> columns() {
        return columns;
    }
}
