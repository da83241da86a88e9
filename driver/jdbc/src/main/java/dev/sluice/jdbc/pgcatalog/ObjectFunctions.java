package dev.sluice.jdbc.pgcatalog;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.function.text.Quoting;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Execution;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The functions that tell of the catalog's objects. Each gives NULL for an OID that nothing has. */
record ObjectFunctions(Library library, Function<Execution, CatalogSnapshot> snapshots, ObjectNames names) {
    private static final List<String> SIZE_UNITS = List.of("kB", "MB", "GB", "TB", "PB");

    void define() {
        defineNames();
        defineTypes();
        defineDefinitions();
        definePrivileges();
        defineAbsent();
        library.define(
                "OBJ_DESCRIPTION(bigint, text?) text",
                a -> a.text(1, "pg_class").equals("pg_class")
                        ? relation(a).map(CatalogRelation::remarks).orElse(null)
                        : null);
        library.define(
                "COL_DESCRIPTION(bigint, integer) text",
                a -> relation(a).map(relation -> relation.remarks(a.integer(1))).orElse(null));
        library.define("PG_SIZE_PRETTY(bigint) text", a -> size(a.bigint(0)));
        library.define(
                "INFORMATION_SCHEMA._PG_EXPANDARRAY(array) setof element",
                a -> Types.arrayOf(Types.rowOf(
                        List.of("x", "n"), List.of(Types.elementOf(a.get(0).getType()), Types.INTEGER))),
                a -> IntStream.range(0, a.list(0).size())
                        .mapToObj(i -> Arrays.<@Nullable Object>asList(a.list(0).get(i), i + 1))
                        .toList());
    }

    private CatalogSnapshot snapshot(Args a) {
        return snapshots.apply(a.execution());
    }

    private Optional<CatalogRelation> relation(Args a) {
        return snapshot(a).relation(a.bigint(0));
    }

    private Optional<CatalogRelation.Attribute> attribute(Args a) {
        return relation(a).stream()
                .flatMap(relation -> relation.attributes().stream())
                .filter(column -> column.number() == a.integer(1))
                .findFirst();
    }

    private void defineNames() {
        for (PgType kind : PgType.values()) {
            if (kind.namesObject()) {
                library.define(
                        "TO_" + kind + "(text) bigint",
                        a -> kind.inner(),
                        a -> names.find(kind, a.text(0), a.execution()).orElse(null));
            }
        }
        library.define(
                "PG_TABLE_IS_VISIBLE(bigint) boolean",
                a -> relation(a).map(snapshot(a)::isVisible).orElse(null));
        library.define("PG_TYPE_IS_VISIBLE(bigint) boolean", a -> CatalogTypes.exists(a.bigint(0)) ? true : null);
        library.define(
                "PG_FUNCTION_IS_VISIBLE(bigint) boolean",
                a -> a.bigint(0) < ObjectKey.FIRST_OID
                        || snapshot(a)
                                .namespaceOf(a.bigint(0))
                                .filter(snapshot(a).searched()::contains)
                                .isPresent());
        for (String kind : Splitter.on(' ')
                .split(
                        "COLLATION CONVERSION OPCLASS OPERATOR OPFAMILY STATISTICS_OBJ TS_CONFIG TS_DICT TS_PARSER TS_TEMPLATE")) {
            library.define("PG_" + kind + "_IS_VISIBLE(bigint) boolean", a -> true);
        }
        library.define(
                "PG_GET_USERBYID(bigint) text",
                a -> PgType.NAME.inner(),
                a -> a.bigint(0) == ServerTables.USER_OID
                        ? snapshot(a).settings().user()
                        : "unknown (OID=" + a.bigint(0) + ")");
        library.define("PARSE_IDENT(text, boolean?) text[]", a -> ObjectNames.parts(a.text(0)));
    }

    private void defineTypes() {
        library.form(
                "PG_TYPEOF",
                1,
                1,
                a -> Calls.constant(
                        a.get(0).getType().equals(Types.UNKNOWN)
                                ? PgType.UNKNOWN_OID
                                : PgValueType.of(a.get(0).getType()).oid(),
                        PgType.REGTYPE.inner()));
        library.define(
                "FORMAT_TYPE(bigint, integer) text",
                a -> a.orNull(0) == null
                        ? null
                        : CatalogTypes.format(
                                a.bigint(0), a.orNull(1) == null ? PgValueType.NO_MODIFIER : a.integer(1)),
                Trait.TAKES_NULL);
        library.define("OIDVECTORTYPES(bigint[]) text", a -> typeList(a.list(0)));
        Map.<String, Function<PgValueType, @Nullable Integer>>of(
                        "CHAR_MAX_LENGTH",
                        CatalogTypes::length,
                        "NUMERIC_PRECISION",
                        CatalogTypes::precision,
                        "NUMERIC_PRECISION_RADIX",
                        CatalogTypes::radix,
                        "NUMERIC_SCALE",
                        CatalogTypes::scale)
                .forEach((name, figure) -> library.define(
                        "INFORMATION_SCHEMA._PG_" + name + "(bigint, integer) integer",
                        a -> CatalogTypes.of(a.bigint(0), a.integer(1))
                                .map(figure)
                                .orElse(null)));
    }

    private static String typeList(List<?> oids) {
        return oids.stream()
                .map(oid -> CatalogTypes.format(Long.parseLong(String.valueOf(oid)), PgValueType.NO_MODIFIER))
                .collect(joining(", "));
    }

    private void defineDefinitions() {
        library.define("PG_GET_EXPR(text, bigint, boolean?) text", a -> a.text(0));
        library.define(
                "PG_GET_CONSTRAINTDEF(bigint, boolean?) text",
                a -> snapshot(a)
                        .constraint(a.bigint(0))
                        .map(key -> key.definition(snapshot(a)::shortestName))
                        .orElse(null));
        library.define(
                "PG_GET_INDEXDEF(bigint, integer?, boolean?) text",
                a -> relation(a)
                        .filter(CatalogRelation::isIndex)
                        .map(index -> a.integer(1, 0) == 0
                                ? index.indexDefinition(
                                        !a.truth(2, false) || !snapshot(a).isVisible(index.table()))
                                : attribute(a)
                                        .map(column -> Quoting.identifier(column.name()))
                                        .orElse(""))
                        .orElse(null));
        library.define(
                "PG_GET_FUNCTION_ARGUMENTS|PG_GET_FUNCTION_IDENTITY_ARGUMENTS(bigint) text",
                a -> ObjectNames.systemFunction(a.bigint(0))
                        .map(row -> typeList(
                                Splitter.on(',').omitEmptyStrings().splitToList(ExportedRows.text(row, "arguments"))))
                        .or(() -> snapshot(a).function(a.bigint(0)).map(CatalogFunction::arguments))
                        .orElse(null));
        library.define(
                "PG_GET_FUNCTION_RESULT(bigint) text",
                a -> ObjectNames.systemFunction(a.bigint(0))
                        .map(row -> typeList(List.of(ExportedRows.text(row, "prorettype"))))
                        .or(() -> snapshot(a).function(a.bigint(0)).map(function -> "SETOF record"))
                        .orElse(null));
    }

    /** A client may read everything, and change nothing but by a load. The last argument lists the privileges in question. */
    private void definePrivileges() {
        for (String kind : Splitter.on(' ')
                .split(
                        "ANY_COLUMN COLUMN DATABASE FOREIGN_DATA_WRAPPER FUNCTION LANGUAGE PARAMETER SCHEMA SEQUENCE SERVER TABLE TABLESPACE TYPE")) {
            library.define(
                    "HAS_" + kind + "_PRIVILEGE(any, any...) boolean",
                    a -> Splitter.on(',')
                            .trimResults()
                            .splitToStream(String.valueOf(a.get(a.size() - 1)))
                            .anyMatch(privilege -> privilege.matches("(?i)select|usage|connect|execute")));
        }
        library.define("PG_HAS_ROLE(any, any, text?) boolean", a -> true);
        library.define(
                "ROW_SECURITY_ACTIVE|PG_RELATION_IS_PUBLISHABLE|PG_COLUMN_IS_UPDATABLE(any...) boolean", a -> false);
        library.define("PG_RELATION_IS_UPDATABLE(any, boolean) integer", a -> 0);
        library.define("ACLDEFAULT(text, bigint) text[]", a -> Types.arrayOf(PgType.ACLITEM.inner()), a -> List.of());
        RelDataType oid = PgType.OID.inner();
        noRows(
                "ACLEXPLODE(text[])",
                Types.rowOf(
                        List.of("grantor", "grantee", "privilege_type", "is_grantable"),
                        List.of(oid, oid, Types.TEXT, Types.BOOLEAN)));
    }

    /** No source tells of its views' text, its tables' sizes, or any rule, trigger, sequence or partition. */
    private void defineAbsent() {
        library.define(
                "PG_GET_VIEWDEF|PG_GET_RULEDEF|PG_GET_TRIGGERDEF|PG_GET_FUNCTIONDEF|PG_GET_FUNCTION_SQLBODY|PG_GET_PARTKEYDEF|PG_GET_PARTITION_CONSTRAINTDEF|PG_GET_SERIAL_SEQUENCE"
                        + "|PG_GET_STATISTICSOBJDEF|PG_GET_STATISTICSOBJDEF_COLUMNS|PG_RELATION_FILEPATH|SHOBJ_DESCRIPTION(any...) text",
                a -> null);
        library.define(
                "PG_RELATION_SIZE|PG_TABLE_SIZE|PG_INDEXES_SIZE|PG_TOTAL_RELATION_SIZE|PG_DATABASE_SIZE|PG_TABLESPACE_SIZE|PG_RELATION_FILENODE|PG_SEQUENCE_LAST_VALUE|PG_STAT_GET_NUMSCANS|PG_STAT_GET_LIVE_TUPLES(any...) bigint",
                a -> null);
        library.define("PG_TABLESPACE_LOCATION(bigint) text", a -> "");
        library.define("PG_PARTITION_ROOT(any) bigint", a -> PgType.REGCLASS.inner(), a -> null);
        noRows("PG_PARTITION_ANCESTORS(any)", PgType.REGCLASS.inner());
        noRows(
                "PG_OPTIONS_TO_TABLE(text[])",
                Types.rowOf(List.of("option_name", "option_value"), List.of(Types.TEXT, Types.TEXT)));
    }

    private void noRows(String signature, RelDataType row) {
        library.define(signature + " setof text", a -> Types.arrayOf(row), a -> List.of());
    }

    /** In the first unit in which it is under 10,240. */
    private static String size(long bytes) {
        if (bytes > -10_240 && bytes < 10_240) {
            return bytes + " bytes";
        }
        long halves = bytes / 512;
        int unit = 0;
        while (unit < SIZE_UNITS.size() - 1 && Math.abs(halves) >= 20_479) {
            halves /= 1_024;
            unit++;
        }
        return (halves + Long.signum(halves)) / 2 + " " + SIZE_UNITS.get(unit);
    }
}
