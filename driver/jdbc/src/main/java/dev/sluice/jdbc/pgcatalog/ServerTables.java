package dev.sluice.jdbc.pgcatalog;

import com.google.common.collect.Lists;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.catalog.Catalog;
import dev.sluice.spi.Column;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** The tables of pg_catalog that list types, functions and settings, and the one database and the one role. */
final class ServerTables {
    static final long USER_OID = 10;
    static final int UTF8 = 6;

    private static final long DATABASE_OID = 16_383;
    private static final long DEFAULT_TABLESPACE = 1663;
    private static final long INTERNAL_LANGUAGE = 12;

    /** The locale in which text compares by code point, and case is Unicode's. */
    private static final String LOCALE = "C.UTF-8";

    private ServerTables() {}

    static void define(BiConsumer<String, CatalogRows<?>> tables) {
        long system = ObjectKey.ofSchema(SystemRelation.PG_CATALOG).oid();
        tables.accept(
                "pg_type",
                CatalogRows.exported("pg_type")
                        .fixed("typnamespace", system)
                        .fixed("typowner", USER_OID)
                        .fixed("typisdefined", true)
                        .fixed("typtypmod", -1));
        tables.accept("pg_range", CatalogRows.exported("pg_range"));
        tables.accept("pg_am", CatalogRows.exported("pg_am"));
        tables.accept("pg_language", CatalogRows.exported("pg_language").fixed("lanowner", USER_OID));
        tables.accept("pg_tablespace", CatalogRows.exported("pg_tablespace").fixed("spcowner", USER_OID));
        tables.accept(
                "pg_collation",
                CatalogRows.exported("pg_collation")
                        .fixed("collnamespace", system)
                        .fixed("collowner", USER_OID)
                        .fixed("collisdeterministic", true)
                        .fixed("collencoding", -1));
        tables.accept(
                "pg_proc",
                function(CatalogRows.exported("pg_proc"))
                        .fixed("pronamespace", system)
                        .fixed("provolatile", "i")
                        .with("prosrc", row -> row.get("proname"))
                        .with("proargtypes", row -> "{" + row.get("arguments") + "}"));
        tables.accept(
                "pg_proc",
                function(CatalogRows.of(CatalogSearch::functions))
                        .with("oid", CatalogFunction::oid)
                        .with("proname prosrc", CatalogFunction::name)
                        .with("pronamespace", function -> function.namespace().oid())
                        .fixed("proretset", true)
                        .fixed("provolatile", "v")
                        .fixed("prorettype", PgType.RECORD.oid())
                        .with("pronargs", function -> function.parameters().size())
                        .with(
                                "proargtypes",
                                function -> Lists.transform(
                                        function.parameters(),
                                        parameter ->
                                                PgValueType.of(parameter.type()).oid()))
                        .with("proargnames", function -> Lists.transform(function.parameters(), Column::name)));
        defineSession(tables);
        tables.accept(
                "pg_timezone_names",
                CatalogRows.of(search -> ZoneId.getAvailableZoneIds().stream()
                                .sorted()
                                .map(id -> ZonedDateTime.now(ZoneId.of(id)))
                                .toList())
                        .with("name", now -> now.getZone().getId())
                        .with("abbrev", DateTimeFormatter.ofPattern("zzz", Locale.ENGLISH)::format)
                        .with("utc_offset", now -> now.getOffset().getTotalSeconds() + " seconds")
                        .with("is_dst", now -> now.getZone().getRules().isDaylightSavings(now.toInstant())));
    }

    private static <T> CatalogRows<T> function(CatalogRows<T> rows) {
        return rows.fixed("proowner", USER_OID)
                .fixed("prolang", INTERNAL_LANGUAGE)
                .fixed("procost", 1)
                .fixed("prokind", "f")
                .fixed("proparallel", "s");
    }

    private static void defineSession(BiConsumer<String, CatalogRows<?>> tables) {
        tables.accept(
                "pg_database",
                CatalogRows.one()
                        .fixed("oid", DATABASE_OID)
                        .fixed("datname", Catalog.DATABASE)
                        .fixed("datdba", USER_OID)
                        .fixed("encoding", UTF8)
                        .fixed("datlocprovider", "c")
                        .fixed("datallowconn", true)
                        .fixed("datconnlimit", -1)
                        .fixed("dattablespace", DEFAULT_TABLESPACE)
                        .fixed("datcollate datctype", LOCALE));
        CatalogRows<PgSettings> role = CatalogRows.one()
                .fixed("oid usesysid", USER_OID)
                .user("rolname usename")
                .fixed("rolinherit rolcanlogin", true)
                .fixed("rolconnlimit", -1)
                .fixed(
                        "rolsuper rolcreaterole rolcreatedb rolreplication rolbypassrls usecreatedb usesuper userepl usebypassrls",
                        false)
                .fixed("rolpassword passwd", "********");
        List.of("pg_roles", "pg_authid", "pg_user").forEach(name -> tables.accept(name, role));
        tables.accept(
                "pg_stat_activity",
                CatalogRows.one()
                        .fixed("datid", DATABASE_OID)
                        .fixed("datname", Catalog.DATABASE)
                        .with("pid", PgSettings::processId)
                        .fixed("usesysid", USER_OID)
                        .user("usename")
                        .with("application_name", settings -> settings.all().get("application_name"))
                        .fixed("state", "active")
                        .fixed("backend_type", "client backend"));
        tables.accept(
                "pg_settings",
                CatalogRows.of(search -> search.snapshot().settings().all().entrySet())
                        .with("name", Map.Entry::getKey)
                        .with("setting", Map.Entry::getValue)
                        .with(
                                "vartype",
                                setting -> setting.getValue().matches("on|off")
                                        ? "bool"
                                        : setting.getValue().matches("-?\\d+") ? "integer" : "string")
                        .fixed("context", "user")
                        .fixed("source", "session")
                        .fixed("pending_restart", false));
    }
}
