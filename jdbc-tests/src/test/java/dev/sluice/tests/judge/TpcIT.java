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
import java.util.Random;
import java.util.stream.Stream;
import net.hydromatic.tpcds.query.Query;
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
                        table.getName(),
                        Arrays.stream(table.getColumns())
                                .map(column -> column.getName() + " " + type(column.getType())),
                        Streams.stream(Results.constructResults(
                                        table, Session.getDefaultSession().withScale(SCALE)))
                                .map(rows -> rows.get(0).stream()
                                        .map(value -> Objects.toString(value, ""))
                                        .collect(joining("|"))));
            }
            Random random = new Random(1);
            check(
                    judge,
                    Arrays.stream(Query.values())
                            .map(query -> inPostgresSyntax(query.sql(random)))
                            .toList());
        }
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

    /** The limit goes, since many of the queries leave open which rows it keeps. */
    private static String inPostgresSyntax(String sql) {
        return sql.replaceAll("(?i)([-+]) *(\\d+) days", "$1 INTERVAL '$2 days'")
                .replaceAll("(?i)\\blimit +100\\b", "")
                .replaceAll("(?i)when lochierarchy = 0", "when true")
                .replaceAll("(?i)(\\bcoalesce\\(returns, 0\\)|\\)) +returns\\b", "$1 AS returns");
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

    private static void check(PostgresJudge judge, List<String> queries) {
        List<String> faults = new ArrayList<>();
        for (int i = 0; i < queries.size(); i++) {
            long start = System.nanoTime();
            Outcome expected = judge.expected(queries.get(i));
            long middle = System.nanoTime();
            String name = "query " + (i + 1) + ": ";
            if (expected.failed()) {
                faults.add(name + expected);
            }
            judge.judge(queries.get(i), expected, false)
                    .ifPresent(fault -> faults.add(
                            name + fault.details().substring(fault.details().indexOf("\n  PostgreSQL"))));
            System.out.printf(
                    "%s%d rows, PostgreSQL %d ms, Sluice %d ms%n",
                    name,
                    expected.failed() ? -1 : expected.rows().size(),
                    (middle - start) / 1_000_000,
                    (System.nanoTime() - middle) / 1_000_000);
        }
        assertThat(String.join("\n", faults)).isEmpty();
    }
}
