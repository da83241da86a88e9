package dev.sluice.postgres;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.TableRules.TableTrait;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the catalogue says of a load's table. Its partitions count as part of it, and its heirs do not. */
final class PostgresTable {
    private final JdbcSession session;
    private final String name;
    private final String oid;

    /** The oids of the table and its partitions, as the right side of IN. */
    private final String parts;

    /** The oids of the other tables that have a foreign key to it. */
    private final String referrers;

    PostgresTable(JdbcSession session, SqlDialect sql, TableName table) {
        this.session = session;
        this.name = sql.quote(table);
        this.oid = sql.text(name) + "::regclass";
        this.parts = "(WITH RECURSIVE part (id) AS (SELECT " + oid + "::oid UNION ALL SELECT i.inhrelid FROM part"
                + " JOIN pg_catalog.pg_inherits i ON i.inhparent = part.id JOIN pg_catalog.pg_class c ON c.oid = i.inhrelid"
                + " WHERE c.relispartition) SELECT id FROM part)";
        this.referrers = "(SELECT conrelid FROM pg_catalog.pg_constraint WHERE contype = 'f' AND confrelid IN " + parts
                + " AND conrelid NOT IN " + parts + ")";
    }

    TableRules rules() {
        String secured = "pg_catalog.row_security_active(" + oid + ")";
        Map<TableTrait, String> conditions = Map.of(
                TableTrait.REFERRED_TO,
                "EXISTS " + referrers,
                TableTrait.SELF_REFERRING,
                exists("pg_constraint WHERE contype = 'f' AND confrelid IN " + parts + " AND conrelid IN " + parts),
                TableTrait.INTERCEPTED,
                exists("pg_trigger WHERE NOT tgisinternal AND tgenabled <> 'D' AND tgrelid IN " + parts) + " OR "
                        + exists("pg_rewrite WHERE ev_class IN " + parts),
                TableTrait.SECURED,
                secured,
                TableTrait.HIDES_ROWS,
                secured + " AND NOT (" + showsEveryRow() + ")",
                TableTrait.HAS_HEIRS,
                exists("pg_inherits WHERE inhparent = " + oid + " AND inhrelid NOT IN " + parts));
        Set<TableTrait> traits = session
                .texts(conditions.entrySet().stream()
                        .map(trait -> "SELECT '" + trait.getKey() + "' WHERE " + trait.getValue())
                        .collect(joining(" UNION ALL ")))
                .stream()
                .map(TableTrait::valueOf)
                .collect(toSet());
        String keyColumns = "SELECT i.indexrelid, a.attname FROM pg_catalog.pg_index i JOIN pg_catalog.pg_attribute a"
                + " ON a.attrelid = i.indrelid AND a.attnum = ANY ((i.indkey::smallint[])[0:i.indnkeyatts - 1]) WHERE i.indrelid = "
                + oid
                + " AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL ORDER BY NOT i.indisprimary, 1, a.attnum";
        Map<String, List<String>> keys = session.list(keyColumns, List.of(DataType.VARCHAR, DataType.VARCHAR)).stream()
                .collect(groupingBy(
                        row -> String.valueOf(row[0]),
                        LinkedHashMap::new,
                        mapping(row -> String.valueOf(row[1]), toList())));
        return new TableRules(
                traits,
                List.copyOf(keys.values()),
                columns("attgenerated <> ''"),
                columns("attidentity = 'a'"),
                "TRUE");
    }

    /** Whether it is an ordinary, readable table in which nothing reacts to a row, fills a column, or keeps two rows apart. */
    boolean isPlain() {
        return session.count("pg_catalog.pg_class WHERE oid = " + oid
                        + " AND pg_catalog.has_table_privilege(oid, 'SELECT')"
                        + " AND relkind = 'r' AND NOT (relhastriggers OR relhasrules OR relrowsecurity OR relhassubclass)"
                        + " AND NOT "
                        + exists("pg_index WHERE indrelid = " + oid + " AND (indisunique OR indisexclusion)")
                        + " AND NOT "
                        + exists("pg_attribute WHERE attrelid = " + oid + " AND (atthasdef OR attidentity <> '')"))
                > 0;
    }

    private static String exists(String from) {
        return "EXISTS (SELECT 1 FROM pg_catalog." + from + ")";
    }

    /** A condition that holds if the policies let this user select every row. */
    private String showsEveryRow() {
        String policies = "pg_policy WHERE polrelid = " + oid + " AND polcmd IN ('*', 'r')"
                + " AND EXISTS (SELECT 1 FROM unnest(polroles) r WHERE CASE r WHEN 0 THEN true ELSE pg_catalog.pg_has_role(r, 'USAGE') END)";
        String condition = "pg_catalog.pg_get_expr(polqual, polrelid)";
        return exists(policies + " AND polpermissive AND " + condition + " = 'true'") + " AND NOT "
                + exists(policies + " AND NOT polpermissive AND " + condition + " <> 'true'");
    }

    private Set<String> columns(String condition) {
        return Set.copyOf(session.texts(
                "SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = " + oid + " AND " + condition));
    }

    /** The clause that keeps a column's collation when its type changes; empty for the default one. */
    String collation(String columnLiteral) {
        return String.join(
                "",
                session.texts(
                        "SELECT ' COLLATE ' || collnamespace::regnamespace || '.' || quote_ident(collname) FROM pg_catalog.pg_attribute"
                                + " JOIN pg_catalog.pg_collation c ON c.oid = attcollation WHERE collname <> 'default' AND attrelid = "
                                + oid + " AND attname = " + columnLiteral));
    }

    /**
     * For each other table, by name, how many of its rows this session has lately updated or deleted. The server counts
     * them whoever owns the table, and whether a foreign key or a trigger did it.
     */
    Map<String, Long> rowsChangedElsewhere(boolean referrersOnly) {
        if (!session.texts("SHOW track_counts").contains("on")) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED,
                    "The server's track_counts is off, so Sluice cannot see whether the load would change other tables. Switch it on.");
        }
        String changed =
                "pg_catalog.pg_stat_get_xact_tuples_updated(oid) + pg_catalog.pg_stat_get_xact_tuples_deleted(oid)";
        return session
                .list(
                        "SELECT oid::regclass::text, " + changed
                                + " FROM pg_catalog.pg_class WHERE relkind = 'r' AND relpersistence <> 't'"
                                + " AND relnamespace <> 'pg_catalog'::regnamespace AND " + changed + " > 0 AND oid "
                                + (referrersOnly ? "IN " + referrers : "NOT IN " + parts),
                        List.of(DataType.VARCHAR, DataType.BIGINT))
                .stream()
                .collect(toMap(row -> String.valueOf(row[0]), row -> (Long) Objects.requireNonNull(row[1])));
    }

    /** Moves each sequence that fills a loaded column past the loaded values, so that its next value is free. */
    void advanceSequences(RowChanges rows) {
        String query =
                "SELECT a.attname, s.seqrelid::regclass::text, s.seqincrement > 0, CASE WHEN s.seqincrement > 0 THEN s.seqmax ELSE s.seqmin END,"
                        + " has_sequence_privilege(s.seqrelid, 'UPDATE') AND has_sequence_privilege(s.seqrelid, 'SELECT')"
                        + " FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_sequence s ON s.seqrelid IN (SELECT objid FROM pg_catalog.pg_depend"
                        + " WHERE classid = 'pg_class'::regclass AND deptype = 'i' AND refobjid = a.attrelid AND refobjsubid = a.attnum"
                        + " UNION ALL SELECT d.refobjid FROM pg_catalog.pg_attrdef f JOIN pg_catalog.pg_depend d ON d.classid = 'pg_attrdef'::regclass AND d.objid = f.oid"
                        + " WHERE f.adrelid = a.attrelid AND f.adnum = a.attnum AND pg_catalog.pg_get_expr(f.adbin, f.adrelid) LIKE 'nextval(%')"
                        + " WHERE a.attrelid = " + oid
                        + " AND (a.atthasdef OR a.attidentity <> '') AND a.atttypid::regtype::text IN ('smallint', 'integer', 'bigint', 'numeric')";
        for (@Nullable
        Object[] sequence : session.list(
                query,
                List.of(DataType.VARCHAR, DataType.VARCHAR, DataType.BOOLEAN, DataType.BIGINT, DataType.BOOLEAN))) {
            String value = rows.values().get(String.valueOf(sequence[0]));
            boolean up = Objects.equals(sequence[2], true);
            if (value != null && Objects.equals(sequence[4], true)) {
                session.execute("SELECT setval(s.tableoid::regclass, " + (up ? "LEAST" : "GREATEST") + "(v, "
                        + sequence[3] + ")::bigint) FROM " + sequence[1] + " s, (SELECT " + (up ? "MAX(" : "MIN(")
                        + value + ") AS v FROM " + rows.from() + ") loaded WHERE v " + (up ? ">=" : "<=")
                        + " s.last_value");
            } else if (value != null) {
                session.execution()
                        .listener()
                        .warning("The sequence " + sequence[1] + " may now give a value that " + name
                                + " has. Grant this user SELECT and UPDATE on it, and each load will move it on.");
            }
        }
    }
}
