package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The shape of one of PostgreSQL's own tables or views. A column whose type Sluice lacks is text. */
record SystemRelation(long oid, String schema, TableInfo info, List<Column> columns, List<PgValueType> types) {
    static final String PG_CATALOG = "pg_catalog";
    static final String INFORMATION_SCHEMA = "information_schema";

    /** Kept apart so that a session which reads only its sources never builds the columns. */
    private static final class RelationsHolder {
        static final Map<Long, SystemRelation> BY_OID =
                ImmutableMap.copyOf(Maps.transformValues(ExportedRows.byOid("relations"), SystemRelation::parse));
        static final Map<String, SystemRelation> BY_NAME =
                Maps.uniqueIndex(BY_OID.values(), relation -> relation.schema + "." + relation.info.name());
    }

    static List<TableInfo> listing(String schema) {
        return ExportedRows.of("relations").stream()
                .filter(row -> schema.equals(row.get("schema")))
                .map(SystemRelation::info)
                .toList();
    }

    static Optional<SystemRelation> find(String schema, String name) {
        return isSystem(schema)
                ? Optional.ofNullable(RelationsHolder.BY_NAME.get(schema + "." + name))
                : Optional.empty();
    }

    static Optional<SystemRelation> find(long oid) {
        return Optional.ofNullable(RelationsHolder.BY_OID.get(oid));
    }

    static boolean isSystem(String schema) {
        return schema.equals(PG_CATALOG) || schema.equals(INFORMATION_SCHEMA);
    }

    private static TableInfo info(Map<String, String> row) {
        return new TableInfo(
                ExportedRows.text(row, "relname"),
                "v".equals(row.get("relkind")) ? TableInfo.Kind.VIEW : TableInfo.Kind.TABLE,
                "");
    }

    private static SystemRelation parse(Map<String, String> row) {
        List<Column> columns = new ArrayList<>();
        List<PgValueType> types = new ArrayList<>();
        for (String column : Splitter.on(' ').split(ExportedRows.text(row, "columns"))) {
            List<String> parts = Splitter.on(CharMatcher.anyOf(":!")).splitToList(column);
            PgValueType type = PgValueType.ofOid(Integer.parseInt(parts.get(1))).orElse(PgValueType.of(PgType.TEXT));
            DataType stored = type.array() || type.base().isVector() ? DataType.VARCHAR : Types.of(type.inner());
            columns.add(new Column(parts.get(0), stored, !column.endsWith("!")));
            types.add(type);
        }
        return new SystemRelation(
                Long.parseLong(ExportedRows.text(row, "oid")),
                ExportedRows.text(row, "schema"),
                info(row),
                columns,
                types);
    }
}
