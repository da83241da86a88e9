package dev.sluice.jdbc.pgcatalog;

import dev.sluice.spi.Schema;

/** One of PostgreSQL's schemas: a source, or under the name {@code source.schema} a database's inner one. */
record CatalogNamespace(String name, Schema schema) {
    long oid() {
        return ObjectKey.ofSchema(name).oid();
    }

    boolean isSystem() {
        return SystemRelation.isSystem(name);
    }
}
