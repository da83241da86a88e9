package dev.sluice.jdbc.pgcatalog;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.Lists;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.catalog.Catalog;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The views of information_schema that have rows. */
final class InformationViews {
    /** The most bytes that PostgreSQL's text can have. */
    private static final int MAX_OCTETS = 1 << 30;

    private static final int OCTETS_A_CHARACTER = 4;
    private static final int MICROSECONDS = 6;

    private InformationViews() {}

    static void define(BiConsumer<String, CatalogRows<?>> views) {
        views.accept("information_schema_catalog_name", CatalogRows.one().fixed("catalog_name", Catalog.DATABASE));
        views.accept(
                "character_sets",
                CatalogRows.one()
                        .fixed("character_set_name form_of_use", "UTF8")
                        .fixed("character_repertoire", "UCS")
                        .fixed("default_collate_catalog", Catalog.DATABASE));
        views.accept("enabled_roles", CatalogRows.one().user("role_name"));
        views.accept(
                "schemata",
                CatalogRows.of(CatalogSearch::namespaces)
                        .fixed("catalog_name", Catalog.DATABASE)
                        .with("schema_name", CatalogNamespace::name)
                        .user("schema_owner"));
        views.accept(
                "tables",
                ofTable(CatalogRows.of(CatalogSearch::relations), table -> table)
                        .with("table_type", table -> table.isTable() ? "BASE TABLE" : "VIEW")
                        .fixed("is_insertable_into is_typed", "NO"));
        views.accept(
                "views",
                ofTable(CatalogRows.of(search -> search.relations().filter(view -> !view.isTable())), view -> view)
                        .fixed("check_option", "NONE")
                        .fixed(
                                "is_updatable is_insertable_into is_trigger_updatable is_trigger_deletable is_trigger_insertable_into",
                                "NO"));
        views.accept("columns", columns());
        for (String name : List.of("table_privileges", "role_table_grants")) {
            views.accept(
                    name,
                    ofTable(CatalogRows.of(CatalogSearch::relations), table -> table)
                            .user("grantor grantee")
                            .fixed("privilege_type", "SELECT")
                            .fixed("is_grantable", "NO")
                            .fixed("with_hierarchy", "YES"));
        }
        views.accept(
                "routines",
                CatalogRows.of(CatalogSearch::functions)
                        .fixed("specific_catalog routine_catalog", Catalog.DATABASE)
                        .with(
                                "specific_schema routine_schema",
                                function -> function.namespace().name())
                        .with("specific_name", function -> function.name() + "_" + function.oid())
                        .with("routine_name", CatalogFunction::name)
                        .fixed("routine_type", "FUNCTION")
                        .fixed("data_type", "record"));
        defineKeys(views);
    }

    private static CatalogRows<CatalogRelation.Attribute> columns() {
        return ofTable(
                        CatalogRows.of(search -> search.relations().transformAndConcat(CatalogRelation::attributes)),
                        CatalogRelation.Attribute::relation)
                .with("column_name", CatalogRelation.Attribute::name)
                .with("ordinal_position dtd_identifier", CatalogRelation.Attribute::number)
                .with("is_nullable", column -> column.notNull() ? "NO" : "YES")
                .with(
                        "data_type",
                        column -> column.type().array()
                                ? "ARRAY"
                                : column.type().base().sqlName())
                .with("character_maximum_length", column -> CatalogTypes.length(column.type()))
                .with("character_octet_length", column -> octets(column.type()))
                .with("numeric_precision", column -> CatalogTypes.precision(column.type()))
                .with("numeric_precision_radix", column -> CatalogTypes.radix(column.type()))
                .with("numeric_scale", column -> CatalogTypes.scale(column.type()))
                .with("datetime_precision", column -> fractionDigits(column.type()))
                .fixed("udt_catalog", Catalog.DATABASE)
                .fixed("udt_schema", SystemRelation.PG_CATALOG)
                .with("udt_name", column -> CatalogTypes.property(column.type().oid(), "typname"))
                .fixed("is_self_referencing is_identity identity_cycle is_updatable", "NO")
                .fixed("is_generated", "NEVER");
    }

    private static @Nullable Integer octets(PgValueType type) {
        return !type.array() && (type.base() == PgType.TEXT || type.base() == PgType.VARCHAR)
                ? Integer.valueOf(type.size().stream()
                        .map(length -> length * OCTETS_A_CHARACTER)
                        .findFirst()
                        .orElse(MAX_OCTETS))
                : null;
    }

    private static @Nullable Integer fractionDigits(PgValueType type) {
        return switch (type.base()) {
            case DATE -> Integer.valueOf(0);
            case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> Integer.valueOf(MICROSECONDS);
            default -> null;
        };
    }

    private static void defineKeys(BiConsumer<String, CatalogRows<?>> views) {
        views.accept(
                "table_constraints",
                ofTable(ofKey(CatalogRows.of(InformationViews::keys), key -> key), CatalogConstraint::table)
                        .with("constraint_type", key -> key.isPrimary() ? "PRIMARY KEY" : "FOREIGN KEY")
                        .fixed("is_deferrable initially_deferred", "NO")
                        .fixed("enforced", "YES"));
        views.accept(
                "referential_constraints",
                ofKey(
                                CatalogRows.of(
                                        search -> search.tables().transformAndConcat(search.snapshot()::foreignKeys)),
                                key -> key)
                        .fixed("unique_constraint_catalog", Catalog.DATABASE)
                        .with("unique_constraint_schema", key -> key.table().schema())
                        .with(
                                "unique_constraint_name",
                                key -> key.referenced().table().index().name())
                        .fixed("match_option", "NONE")
                        .fixed("update_rule delete_rule", "NO ACTION"));
        views.accept(
                "key_column_usage",
                ofTable(
                                ofKey(
                                        CatalogRows.of(
                                                search -> keys(search).transformAndConcat(CatalogConstraint::parts)),
                                        CatalogConstraint.ConstraintColumn::constraint),
                                part -> part.constraint().table())
                        .with("column_name", CatalogConstraint.ConstraintColumn::column)
                        .with("ordinal_position", part -> part.index() + 1)
                        .with("position_in_unique_constraint", InformationViews::placeInTarget));
        // In these two, the table is the one that a key refers to.
        views.accept(
                "constraint_table_usage",
                ofTable(
                        ofKey(CatalogRows.of(InformationViews::keysOfAnyTable), key -> key),
                        key -> key.referenced().table()));
        views.accept(
                "constraint_column_usage",
                ofTable(
                                ofKey(
                                        CatalogRows.of(search ->
                                                keysOfAnyTable(search).transformAndConcat(CatalogConstraint::parts)),
                                        CatalogConstraint.ConstraintColumn::constraint),
                                part -> part.constraint().referenced().table())
                        .with(
                                "column_name",
                                part -> part.constraint().referenced().columns().get(part.index())));
    }

    private static FluentIterable<CatalogConstraint> keys(CatalogSearch search) {
        return search.constraints(search.tables());
    }

    private static FluentIterable<CatalogConstraint> keysOfAnyTable(CatalogSearch search) {
        return search.constraints(search.relations(CatalogRelation::takesKeys));
    }

    private static @Nullable Integer placeInTarget(CatalogConstraint.ConstraintColumn part) {
        return part.constraint()
                .target()
                .map(target -> Lists.transform(target.table().definition().key(), Column::name)
                        .indexOf(target.columns().get(part.index())))
                .map(place -> (place < 0 ? part.index() : place) + 1)
                .orElse(null);
    }

    private static <T> CatalogRows<T> ofTable(CatalogRows<T> rows, Function<T, CatalogRelation> table) {
        return rows.fixed("table_catalog", Catalog.DATABASE)
                .with("table_schema", row -> table.apply(row).schema())
                .with("table_name", row -> table.apply(row).name());
    }

    private static <T> CatalogRows<T> ofKey(CatalogRows<T> rows, Function<T, CatalogConstraint> key) {
        return rows.fixed("constraint_catalog", Catalog.DATABASE)
                .with("constraint_schema", row -> key.apply(row).table().schema())
                .with("constraint_name", row -> key.apply(row).name());
    }
}
