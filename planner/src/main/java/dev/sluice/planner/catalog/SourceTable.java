package dev.sluice.planner.catalog;

import dev.sluice.spi.Column;
import dev.sluice.spi.Table;
import java.util.List;
import java.util.Optional;

/** A source's table, with where it is mounted. */
public final class SourceTable {
    /** The names under which tools are shown a table. A database's inner schema is {@code source.schema}. */
    public record Listing(String schema, String table) {}

    private final Optional<Listing> listing;
    private final Mount mount;
    private final String name;
    private final Table table;
    private final List<Column> columns;

    public SourceTable(Mount mount, String name, Table table) {
        this(mount, name, table, Optional.empty());
    }

    SourceTable(Mount mount, String name, Table table, Optional<Listing> listing) {
        this.listing = listing;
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

    /** Empty for what no schema lists, such as a function's result. */
    public Optional<Listing> listing() {
        return listing;
    }

    public Table table() {
        return table;
    }

    public List<Column> columns() {
        return columns;
    }
}
