package dev.sluice.jdbc.pgcatalog;

import com.google.common.collect.FluentIterable;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The tables of pg_catalog that list schemas, relations, columns and comments. */
final class RelationTables {
    private static final int PG_CLASS = 1259;
    private static final int HEAP = 2;
    private static final int BTREE = 403;

    private RelationTables() {}

    static void define(BiConsumer<String, CatalogRows<?>> tables) {
        tables.accept(
                "pg_namespace",
                CatalogRows.of(CatalogSearch::namespaces)
                        .with("oid", CatalogNamespace::oid)
                        .with("nspname", CatalogNamespace::name)
                        .fixed("nspowner", ServerTables.USER_OID));
        // Indexes come last, since only a table's definition tells whether it has one.
        tables.accept("pg_class", classes(CatalogSearch::relations));
        tables.accept("pg_class", classes(search -> search.indexes("oid")));
        tables.accept(
                "pg_attribute",
                attributes(search -> search.relations(table -> search.allows("attrelid", table.oid()))));
        tables.accept("pg_attribute", attributes(search -> search.indexes("attrelid")));
        tables.accept(
                "pg_description",
                CatalogRows.of(search -> search.relations(
                                table -> search.allows("classoid", (long) PG_CLASS) && table.remarks() != null))
                        .with("objoid", CatalogRelation::oid)
                        .fixed("classoid", PG_CLASS)
                        .with("description", CatalogRelation::remarks));
        tables.accept(
                "pg_description",
                CatalogRows.of(RelationTables::describedColumns)
                        .with("objoid", column -> column.relation().oid())
                        .fixed("classoid", PG_CLASS)
                        .with("objsubid", CatalogRelation.Attribute::number)
                        .with("description", CatalogRelation.Attribute::remarks));
        defineViews(tables);
    }

    private static Iterable<CatalogRelation.Attribute> describedColumns(CatalogSearch search) {
        boolean wanted = search.allows("classoid", (long) PG_CLASS) && !search.pins("objsubid", 0);
        return wanted
                ? search.relations()
                        .transformAndConcat(CatalogRelation::attributes)
                        .filter(column -> column.remarks() != null)
                : List.of();
    }

    private static CatalogRows<CatalogRelation> classes(Function<CatalogSearch, Iterable<CatalogRelation>> relations) {
        return CatalogRows.of(relations)
                .with("oid", CatalogRelation::oid)
                .with("relname", CatalogRelation::name)
                .with("relnamespace", relation -> relation.namespace().oid())
                .fixed("relowner", ServerTables.USER_OID)
                .with("relam", relation -> relation.isIndex() ? BTREE : relation.isTable() ? HEAP : 0)
                .with("reltuples", relation -> relation.isIndex() ? 0 : -1)
                .with("relhasindex", relation -> relation.isTable() && relation.hasKey())
                .fixed("relpersistence", "p")
                .with("relkind", CatalogRelation::kind)
                .with("relnatts", relation -> relation.attributes().size())
                .with("relhastriggers", RelationTables::mayBeLinked)
                .fixed("relispopulated", true)
                .with("relreplident", relation -> relation.isTable() ? "d" : "n");
    }

    /** PostgreSQL keeps foreign keys by triggers at both ends, and psql looks for them only on a table that may have some. */
    private static boolean mayBeLinked(CatalogRelation relation) {
        return relation.isTable()
                && relation.takesKeys()
                && (relation.hasKey() || !relation.definition().foreignKeys().isEmpty());
    }

    private static CatalogRows<CatalogRelation.Attribute> attributes(
            Function<CatalogSearch, FluentIterable<CatalogRelation>> relations) {
        CatalogRows<CatalogRelation.Attribute> rows = CatalogRows.of(
                        search -> relations.apply(search).transformAndConcat(CatalogRelation::attributes))
                .with("attrelid", column -> column.relation().oid())
                .with("attname", CatalogRelation.Attribute::name)
                .with("atttypid", column -> column.type().oid())
                .with("attnum", CatalogRelation.Attribute::number)
                .with("attndims", column -> column.type().array() ? 1 : 0)
                .with("atttypmod", column -> column.type().modifier())
                .with("attnotnull", CatalogRelation.Attribute::notNull)
                .fixed("attstattarget attcacheoff", -1)
                .fixed("attislocal", true);
        for (String property : List.of("len", "byval", "align", "storage", "collation")) {
            rows.with(
                    "att" + property,
                    column -> CatalogTypes.property(column.type().oid(), "typ" + property));
        }
        return rows;
    }

    private static void defineViews(BiConsumer<String, CatalogRows<?>> tables) {
        tables.accept(
                "pg_tables",
                named(search -> search.relations().filter(CatalogRelation::isTable))
                        .user("tableowner")
                        .with("hasindexes", CatalogRelation::hasKey)
                        .with("hastriggers", RelationTables::mayBeLinked)
                        .fixed("hasrules rowsecurity", false));
        tables.accept(
                "pg_views",
                named(search -> search.relations().filter(view -> !view.isTable()))
                        .user("viewowner"));
        // No source says how many rows a table has, so the counts are NULL.
        for (String name : List.of("pg_stat_user_tables", "pg_statio_user_tables")) {
            tables.accept(name, named(CatalogSearch::tables));
        }
        tables.accept("pg_stat_all_tables", named(search -> search.relations().filter(CatalogRelation::isTable)));
    }

    private static CatalogRows<CatalogRelation> named(Function<CatalogSearch, Iterable<CatalogRelation>> relations) {
        return CatalogRows.of(relations)
                .with("relid", CatalogRelation::oid)
                .with("schemaname", CatalogRelation::schema)
                .with("tablename viewname relname", CatalogRelation::name);
    }
}
