package dev.sluice.tests.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sample of the queries of SQLite's sqllogictest, from its Maven artifact, get PostgreSQL's answers. */
@Tag("outside")
class SqlLogicIT {
    private static final int QUERIES_A_FILE = Integer.getInteger("sluice.queries", 150);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select1",
                "select2",
                "select3",
                "select4",
                "select5",
                "random/aggregates/slt_good_0",
                "random/aggregates/slt_good_77",
                "random/expr/slt_good_0",
                "random/expr/slt_good_55",
                "random/groupby/slt_good_0",
                "random/groupby/slt_good_9",
                "random/select/slt_good_0",
                "random/select/slt_good_99",
                "index/between/10/slt_good_0",
                "index/commute/10/slt_good_0",
                "index/in/10/slt_good_0",
                "index/orderby/10/slt_good_0",
                "index/random/10/slt_good_0"
            })
    void agreeWithPostgres(String file) throws IOException, SQLException {
        String script = Resources.toString(Resources.getResource("test/" + file + ".test"), UTF_8);
        List<String> statements = new ArrayList<>();
        List<String> queries = new ArrayList<>();
        for (String entry : Splitter.onPattern("\r?\n\r?\n").trimResults().split(script)) {
            Matcher parts = Pattern.compile(
                            "(?s)(?:skipif (?!postgresql).*?\n)*(statement ok|query .*?)\r?\n(.*?)(?:\n----.*)?")
                    .matcher(entry);
            if (parts.matches() && !entry.contains("skipif postgresql")) {
                (parts.group(1).startsWith("query") ? queries : statements).add(parts.group(2));
            }
        }
        Collections.shuffle(queries, new Random(1));
        try (PostgresJudge judge = new PostgresJudge(String.join(";", statements) + "; ANALYZE")) {
            List<String> faults = new ArrayList<>();
            int valid = 0;
            for (String sql : Iterables.limit(queries, QUERIES_A_FILE)) {
                Outcome expected = judge.expected(sql);
                valid += expected.failed() ? 0 : 1;
                judge.judge(sql, expected, false).ifPresent(fault -> faults.add(fault.details()));
            }
            assertThat(String.join("\n", faults)).isEmpty();
            assertThat(valid).isGreaterThan(Math.min(QUERIES_A_FILE, queries.size()) * 3 / 4);
        }
    }
}
