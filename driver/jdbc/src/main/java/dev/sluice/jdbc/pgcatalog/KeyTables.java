package dev.sluice.jdbc.pgcatalog;

import com.google.common.collect.Lists;
import dev.sluice.spi.Column;
import java.util.Collections;
import java.util.function.BiConsumer;

/** The tables of pg_catalog that list keys, and the index that each primary key seems to have. */
final class KeyTables {
    private KeyTables() {}

    static void define(BiConsumer<String, CatalogRows<?>> tables) {
        tables.accept(
                "pg_index",
                CatalogRows.of(KeyTables::keyed)
                        .with("indexrelid", table -> table.index().oid())
                        .with("indrelid", CatalogRelation::oid)
                        .with(
                                "indnatts indnkeyatts",
                                table -> table.definition().key().size())
                        .fixed("indisunique indisprimary indimmediate indisvalid indisready indislive", true)
                        .with(
                                "indkey",
                                table -> table.numbers(
                                        Lists.transform(table.definition().key(), Column::name)))
                        .with(
                                "indcollation",
                                table -> table.index().attributes().stream()
                                        .map(column -> CatalogTypes.property(
                                                column.type().oid(), "typcollation"))
                                        .toList())
                        .with(
                                "indclass indoption",
                                table -> Collections.nCopies(
                                        table.definition().key().size(), 0)));
        tables.accept(
                "pg_indexes",
                CatalogRows.of(KeyTables::keyed)
                        .with("schemaname", CatalogRelation::schema)
                        .with("tablename", CatalogRelation::name)
                        .with("indexname", table -> table.index().name())
                        .with("indexdef", table -> table.index().indexDefinition(true)));
        tables.accept(
                "pg_constraint",
                CatalogRows.of(search -> search.constraints(search.tables()))
                        .with("oid", CatalogConstraint::oid)
                        .with("conname", CatalogConstraint::name)
                        .with("connamespace", key -> key.table().namespace().oid())
                        .with("contype", key -> key.isPrimary() ? "p" : "f")
                        .fixed("convalidated conislocal connoinherit", true)
                        .with("conrelid", key -> key.table().oid())
                        .with(
                                "conindid",
                                key -> key.referenced().table().index().oid())
                        .with(
                                "confrelid",
                                key -> key.isPrimary()
                                        ? 0
                                        : key.referenced().table().oid())
                        .with("confupdtype confdeltype", key -> key.isPrimary() ? " " : "a")
                        .with("confmatchtype", key -> key.isPrimary() ? " " : "s")
                        .with("conkey", key -> key.table().numbers(key.columns()))
                        .with(
                                "confkey",
                                key -> key.target()
                                        .map(target -> target.table().numbers(target.columns()))
                                        .orElse(null)));
    }

    private static Iterable<CatalogRelation> keyed(CatalogSearch search) {
        return search.tables().filter(CatalogRelation::hasKey);
    }
}
