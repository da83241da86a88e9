package dev.sluice.duckdb;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.TableRules.TableTrait;
import dev.sluice.spi.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the catalogue says of a load's table. Each {@code duckdb_} function walks every table, so few are called. */
record DuckDbTable(JdbcSession session, SqlDialect sql, TableName table) {
    private static final long MOST_DRAWN = 100_000_000;

    /** A foreign key here never cascades, and refers only within its schema. */
    TableRules rules() {
        String name = sql.text(table.name());
        String query =
                "SELECT constraint_type, table_name, constraint_index, unnest(constraint_column_names) FROM duckdb_constraints()"
                        + inSchema()
                        + " AND CASE constraint_type WHEN 'FOREIGN KEY' THEN lower(referenced_table) = lower(" + name
                        + ") ELSE constraint_type IN ('PRIMARY KEY', 'UNIQUE') AND table_name = " + name
                        + " END ORDER BY 1, 3";
        Set<TableTrait> traits = new HashSet<>();
        Map<String, List<String>> keys = new LinkedHashMap<>();
        for (@Nullable Object[] row : session.list(query, Collections.nCopies(4, DataType.VARCHAR))) {
            if (Objects.equals(row[0], "FOREIGN KEY")) {
                traits.add(table.name().equals(row[1]) ? TableTrait.SELF_REFERRING : TableTrait.REFERRED_TO);
            } else {
                keys.computeIfAbsent(String.valueOf(row[2]), any -> new ArrayList<>())
                        .add(String.valueOf(row[3]));
            }
        }
        return new TableRules(traits, List.copyOf(keys.values()), generatedColumns(), Set.of(), "TRUE");
    }

    /** Only the table's DDL tells a generated column's expression from a default. */
    private Set<String> generatedColumns() {
        if (!mayHaveDefaults()) {
            return Set.of();
        }
        return Set.copyOf(
                session.texts(
                        "SELECT column_name FROM duckdb_columns() JOIN (SELECT table_oid, sql FROM duckdb_tables()"
                                + inTable()
                                + ") USING (table_oid)"
                                + " WHERE column_default IS NOT NULL AND regexp_matches(sql, '[( ]\"?' || regexp_escape(replace(column_name, '\"', '\"\"')) || '\"? ' || regexp_escape(data_type) || '( COLLATE \\S+)? GENERATED ALWAYS AS')"));
    }

    /** The pragma looks at just one table, but it misreads a name that has a quote in it. */
    private boolean mayHaveDefaults() {
        return table.toString().contains("\"")
                || session.count("pragma_table_info(" + sql.text(sql.quote(table)) + ") WHERE dflt_value IS NOT NULL")
                        > 0;
    }

    /**
     * Whether the table is no more than these columns. Constraints, defaults and collations all show in its DDL, and indexes
     * and sequences depend on it.
     */
    boolean isPlain(List<StoredColumn> columns) {
        String plain = columns.stream()
                .map(column -> column.name() + " " + column.declared())
                .collect(joining(", ", "(", ");"));
        return session
                .texts(
                        "SELECT sql FROM duckdb_tables() t" + inTable() + " AND index_count = 0"
                                + " AND NOT EXISTS (SELECT 1 FROM duckdb_dependencies() WHERE t.table_oid IN (objid, refobjid))"
                                + " AND NOT EXISTS (SELECT 1 FROM duckdb_columns() c WHERE c.table_oid = t.table_oid AND c.comment IS NOT NULL)")
                .stream()
                .anyMatch(ddl -> ddl.replace("\"", "").endsWith(plain.replace("\"", "")));
    }

    /** Moves each sequence that fills a loaded column past the loaded values, so that its next value is free. */
    void advanceSequences(RowChanges rows) {
        if (!mayHaveDefaults()) {
            return;
        }
        String query = "SELECT column_name, column_default FROM duckdb_columns()" + inTable()
                + " AND regexp_full_match(column_default, 'nextval\\(''[^'']*''\\)') AND data_type LIKE '%INT%'";
        for (@Nullable Object[] column : session.list(query, List.of(DataType.VARCHAR, DataType.VARCHAR))) {
            Optional.ofNullable(rows.values().get(String.valueOf(column[0])))
                    .ifPresent(value -> advance(String.valueOf(column[1]), value, rows.from()));
        }
    }

    /** DuckDB cannot set a sequence, so it is drawn on until it gets there. */
    private void advance(String nextValue, String value, String from) {
        long first = Long.parseLong(session.texts("SELECT " + nextValue).get(0));
        long last = Long.parseLong(session.texts("SELECT " + nextValue).get(0));
        String steps = "SELECT CAST(CEIL((" + (last > first ? "MAX" : "MIN") + "(CAST(" + value + " AS HUGEINT)) - ("
                + last + ")) / (" + (last - first) + ")) AS BIGINT) FROM " + from;
        long behind = session.texts(steps).stream()
                .mapToLong(Long::parseLong)
                .findFirst()
                .orElse(0);
        if (behind > MOST_DRAWN) {
            session.execution()
                    .listener()
                    .warning(nextValue + " is too far behind the loaded values to be moved past them.");
        } else if (behind > 0) {
            session.execute("SELECT MAX(" + nextValue + ") FROM range(" + behind + ")");
        }
    }

    private String inSchema() {
        return " WHERE database_name = " + sql.text(table.schema().catalog()) + " AND schema_name = "
                + sql.text(table.schema().name());
    }

    private String inTable() {
        return inSchema() + " AND table_name = " + sql.text(table.name());
    }
}
