package dev.sluice.database;

import dev.sluice.database.sql.SqlDialect;

/** A table's exact name. {@link SqlDialect#quote(TableName)} writes it in SQL; {@code toString} is for people. */
public record TableName(SchemaName schema, String name) {
    @Override
    public String toString() {
        return schema.name() + "." + name;
    }
}
