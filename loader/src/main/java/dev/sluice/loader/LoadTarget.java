package dev.sluice.loader;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.TableName;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Optional;

/**
 * The table of a load, which need not exist.
 *
 * @param label the name in the log and in messages, with a schema only outside the default one
 */
record LoadTarget(TableName table, String label, boolean schemaExists) {
    /** Finds a table whose name matches in any letter case, or names a new one. */
    static LoadTarget resolve(
            Optional<String> writtenSchema, String name, DatabaseSession session, Warehouse warehouse) {
        WarehouseNames names = new WarehouseNames(warehouse);
        SchemaName main = session.defaultSchema();
        SchemaName schema = main;
        boolean schemaExists = true;
        if (writtenSchema.isPresent()) {
            String written = writtenSchema.get();
            Optional<String> found = match(written, names.table(written), session.schemas());
            schema = main.sibling(found.orElse(names.table(written)));
            schemaExists = found.isPresent();
        }
        List<String> tables = schemaExists
                ? session.tables(schema).stream().map(TableInfo::name).toList()
                : List.of();
        String legal = names.table(name);
        TableName table = schema.table(match(name, legal, tables).orElse(legal));
        return new LoadTarget(table, schema.equals(main) ? table.name() : table.toString(), schemaExists);
    }

    /** The name as it was written, else as Sluice would create it, else either in another letter case. */
    static Optional<String> match(String written, String legal, List<String> existing) {
        return existing.contains(written)
                ? Optional.of(written)
                : Names.match(legal, existing).or(() -> Names.match(written, existing));
    }
}
