package dev.sluice.tests.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.StringReader;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** TPC-H's and TPC-DS's queries, from their Maven artifacts, get PostgreSQL's answers with {@code pushdown=off}. */
@Tag("outside")
class TpcIT {
    private static final double SCALE = 0.01;

    @Test
    void tpcH() throws IOException, SQLException {
        try (PostgresJudge judge = new PostgresJudge("")) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                fill(
                        judge,
                        table.getTableName(),
                        table.getColumns().stream()
                                .map(column -> column.getColumnName() + " "
                                        + switch (column.getType().getBase()) {
                                            case INTEGER, IDENTIFIER -> "int";
                                            case DATE -> "date";
                                            case DOUBLE -> "numeric(15,2)";
                                            case VARCHAR -> "varchar";
                                        }),
                        Streams.stream(table.createGenerator(SCALE, 1, 1))
                                .map(TpchEntity::toLine)
                                .map(line -> line.substring(0, line.length() - 1)));
            }
            // Without these, PostgreSQL itself takes minutes over the correlated subqueries.
            try (Statement statement = judge.postgres().createStatement()) {
                statement.execute("CREATE INDEX ON lineitem (l_partkey); CREATE INDEX ON lineitem (l_orderkey)");
            }
            List<String> queries = new ArrayList<>();
            for (int number = 1; number <= 22; number++) {
                String text = Resources.toString(TpchTable.class.getResource("queries/q" + number + ".sql"), UTF_8);
                queries.add(text.replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)"));
            }
            check(judge, queries);
        }
    }

    @Test
    void tpcDs() throws IOException, SQLException {
        try (PostgresJudge judge = new PostgresJudge("")) {
            for (Table table : Table.getBaseTables()) {
                fill(
                        judge,
                        dotted(table.getName()),
                        Arrays.stream(table.getColumns())
                                .map(column -> dotted(column.getName()) + " " + type(column.getType())),
                        Streams.stream(Results.constructResults(
                                        table, Session.getDefaultSession().withScale(SCALE)))
                                .map(rows -> rows.get(0).stream()
                                        .map(value -> Objects.toString(value, ""))
                                        .collect(joining("|"))));
            }
            List<String> queries = new ArrayList<>();
            for (int number = 1; number <= 99; number++) {
                for (String part : Set.of(14, 23, 24, 39).contains(number) ? List.of("a", "b") : List.of("")) {
                    queries.add(inPostgresSyntax(
                            Resources.toString(Resources.getResource("tpcds/q" + number + part + ".sql"), UTF_8)));
                }
            }
            check(judge, queries);
        }
    }

    /** The generator makes its names lower case in the default locale, which in tests is Turkish. */
    private static String dotted(String name) {
        return name.replace('ı', 'i');
    }

    private static String type(ColumnType type) {
        return switch (type.getBase()) {
            case INTEGER, IDENTIFIER -> "int";
            case DECIMAL ->
                "numeric(" + type.getPrecision().orElseThrow() + ","
                        + type.getScale().orElseThrow() + ")";
            case VARCHAR, CHAR -> "varchar";
            case DATE, TIME -> type.getBase().name();
        };
    }

    /** The texts are those in Spark's tests. The limit goes, since many of the queries leave open which rows it keeps. */
    private static String inPostgresSyntax(String sql) {
        return sql.replaceAll("(?i)INTERVAL (\\d+) days?", "INTERVAL '$1 days'")
                .replaceAll("(?i)\\bLIMIT +100\\s*$", "")
                .replaceAll("(?i)WHEN lochierarchy = 0", "WHEN true")
                .replaceAll("c_last_review_date\\b", "c_last_review_date_sk")
                .replace('`', '"');
    }

    private static void fill(PostgresJudge judge, String table, Stream<String> columns, Stream<String> lines)
            throws IOException, SQLException {
        try (Statement statement = judge.postgres().createStatement()) {
            statement.execute("CREATE UNLOGGED TABLE " + table + columns.collect(joining(", ", " (", ")")));
            judge.postgres()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "COPY " + table + " FROM STDIN (DELIMITER '|', NULL '')",
                            new StringReader(lines.map(line -> line + "\n").collect(joining())));
            statement.execute("ANALYZE " + table);
        }
    }

    /** At this scale a query or two divide by zero, in PostgreSQL too. */
    private static void check(PostgresJudge judge, List<String> queries) {
        List<String> faults = new ArrayList<>();
        for (String sql : queries) {
            long start = System.nanoTime();
            Outcome expected = judge.expected(sql);
            long middle = System.nanoTime();
            if (expected.failed() && !expected.state().equals("22012")) {
                faults.add(sql + expected);
            }
            judge.judge(sql, expected, false).ifPresent(fault -> faults.add(fault.details()));
            System.out.printf(
                    "query %d: %d rows, PostgreSQL %d ms, Sluice %d ms%n",
                    queries.indexOf(sql) + 1,
                    expected.failed() ? -1 : expected.rows().size(),
                    (middle - start) / 1_000_000,
                    (System.nanoTime() - middle) / 1_000_000);
        }
        assertThat(String.join("\n", faults)).isEmpty();
    }
}
