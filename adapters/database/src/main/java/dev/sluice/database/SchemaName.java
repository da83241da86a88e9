package dev.sluice.database;

/**
 * A schema, which some databases call a dataset.
 *
 * @param catalog empty where SQL need not name one
 */
public record SchemaName(String catalog, String name) {
    public TableName table(String table) {
        return new TableName(this, table);
    }

    public SchemaName sibling(String other) {
        return new SchemaName(catalog, other);
    }
}
