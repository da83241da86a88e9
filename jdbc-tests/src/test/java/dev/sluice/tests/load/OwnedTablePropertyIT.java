package dev.sluice.tests.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Loads random rows in each mode into random tables, with random keys, referrers, heirs, defaults, triggers and policies.
 * A load leaves exactly the intended rows or changes nothing, and never touches another table. One that nothing stands in
 * the way of must succeed. {@code -Dsluice.loads} sets how many run on each warehouse, and {@code -Dsluice.seed} the first.
 */
@Tag("outside")
class OwnedTablePropertyIT {
    private static final int LOADS = Integer.getInteger("sluice.loads", 100);

    /**
     * A column's type, with what a load may give it.
     *
     * @param values each as a literal for the query, then as the column prints it; or "?" if it cannot hold the value
     */
    private record ColumnKind(String type, List<String> values) {
        ColumnKind(String type, String... values) {
            this(type, List.of(values));
        }
    }

    private static final List<ColumnKind> EVERYWHERE = List.of(
            new ColumnKind(
                    "SMALLINT", "CAST(1 AS BIGINT)", "1", "CAST(-7 AS BIGINT)", "-7", "CAST(70000 AS BIGINT)", "70000"),
            new ColumnKind("DECIMAL(12,2)", "7.49e0", "7.49", "0.1e0", "0.10", "1.005e0", "?"),
            new ColumnKind("DOUBLE PRECISION", "0.25", "0.25", "1.1", "1.1", "0.1234567890123456789", "?"),
            new ColumnKind("VARCHAR(3)", "'a'", "a", "'A '", "A ", "'longer'", "longer"),
            new ColumnKind(
                    "DATE", "'2020-01-02'", "2020-01-02", "'1999-12-31'", "1999-12-31", "'2020-01-02 03:00:00'", "?"),
            new ColumnKind(
                    "UUID",
                    "'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'",
                    "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
                    "'00000000-0000-0000-0000-000000000000'",
                    "00000000-0000-0000-0000-000000000000",
                    "'no'",
                    "?"));
    private static final List<ColumnKind> POSTGRES = List.of(
            new ColumnKind("NUMERIC(5,1)[]", "'{1}'", "{1.0}", "'{2.5, 3}'", "{2.5,3.0}", "'{1.25}'", "?"),
            new ColumnKind("BIT(3)", "'101'", "101", "'000'", "000", "'1011'", "?"),
            new ColumnKind("JSONB", "'[1,2]'", "[1, 2]", "'7'", "7", "'{\"a\":1,\"a\":2}'", "?"));
    private static final List<ColumnKind> DUCKDB =
            List.of(new ColumnKind("DECIMAL(5,1)[]", "'[1]'", "[1.0]", "'[2.5,3]'", "[2.5, 3.0]", "'[1.25]'", "?"));
    private static final List<String> TRIGGERS = List.of(
            "BEFORE INSERT|IF NEW.k = 'b' THEN RETURN NULL; END IF; RETURN NEW",
            "BEFORE INSERT OR UPDATE|NEW.v := NULL; RETURN NEW",
            "BEFORE UPDATE|RETURN NULL",
            "BEFORE DELETE|IF OLD.k = 'a' THEN RETURN NULL; END IF; RETURN OLD",
            "AFTER INSERT|DELETE FROM $.t WHERE k = 'c'; RETURN NEW",
            "AFTER DELETE|DELETE FROM $.child WHERE k = OLD.k; RETURN OLD");
    private static final List<String> KEYS = List.of("a", "A", "b", "c", "d");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLoadLeavesTheIntendedRowsOrNoChange(boolean postgres) throws Exception {
        String url = postgres
                ? PostgresServer.get().url(PostgresServer.get().createDatabase())
                : "jdbc:duckdb:" + folder.resolve("w.duckdb");
        String role = "loader_" + url.replaceFirst(".*/", "");
        Map<String, String> settings = postgres
                ? Map.of("type", "postgres", "url", url, "user", role)
                : Map.of("type", "duckdb", "path", folder.resolve("w.duckdb").toString());
        try (Connection direct = postgres
                        ? DriverManager.getConnection(url, PostgresServer.USER, "")
                        : DriverManager.getConnection(url);
                Statement own = direct.createStatement();
                Client client = new Client(settings)) {
            own.execute(
                    postgres
                            ? "CREATE ROLE " + role
                                    + " LOGIN; GRANT ALL ON SCHEMA public TO PUBLIC; CREATE EXTENSION citext"
                            : "SET autoinstall_known_extensions = false");
            int succeeded = 0;
            long first = Long.getLong("sluice.seed", 1);
            for (long seed = first; seed < first + LOADS; seed++) {
                Trial trial = new Trial(seed, postgres, role, direct);
                succeeded += trial.run(client) ? 1 : 0;
            }
            System.out.println(succeeded + " of " + LOADS + " loads succeeded");
            assertThat(succeeded).isGreaterThan(LOADS / 4).isLessThan(LOADS);
        }
    }

    /** One table {@code t (k, v, note)} in a schema of its own, and one load that gives {@code k} and {@code v}. */
    private static final class Trial {
        private final Random random;
        private final String schema;
        private final boolean postgres;
        private final String role;
        private final Connection direct;
        private final List<String> script = new ArrayList<>();
        private final ColumnKind kind;
        private boolean obstacle;
        private boolean replacedByKey;

        Trial(long seed, boolean postgres, String role, Connection direct) {
            this.random = new Random(new SplittableRandom(seed).nextLong());
            this.schema = "seed" + seed;
            this.postgres = postgres;
            this.role = role;
            this.direct = direct;
            this.kind = pick(Stream.concat(EVERYWHERE.stream(), (postgres ? POSTGRES : DUCKDB).stream())
                    .toList());
        }

        boolean run(Client client) throws SQLException {
            String mode =
                    pick(List.of("REPLACE", "APPEND", "MERGE ON (k)", "MERGE ON (k) OPTIONS (delete_missing = true)"));
            Map<String, Integer> given = new TreeMap<>();
            KEYS.stream()
                    .filter(key -> random.nextInt(3) > 0)
                    .forEach(key -> given.put(key, random.nextInt(12) == 0 ? 4 : 2 * random.nextInt(2)));
            given.putIfAbsent("d", 0);
            create(mode, given.keySet());
            List<String> before = target();
            List<String> others = others();
            List<String> layout = layout();
            String load = "LOAD INTO wh." + schema + ".t " + mode + " "
                    + given.entrySet().stream()
                            .map(row -> "SELECT '" + row.getKey() + "' AS k, "
                                    + kind.values().get(row.getValue()) + " AS v")
                            .collect(joining(" UNION ALL "));
            script.add(load);
            String failure = null;
            try {
                client.update(load);
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as("%s: %s", script, e).isNotEqualTo("XX000");
                failure = e.getMessage();
            }
            assertThat(others()).as("other tables after %s", script).isEqualTo(others);
            if (failure == null) {
                assertThat(target())
                        .as("%s", script)
                        .containsExactlyInAnyOrderElementsOf(intended(mode, before, given));
            } else {
                assertThat(obstacle || given.containsValue(4))
                        .as("%s failed for no reason: %s", script, failure)
                        .isTrue();
                assertThat(target()).as("%s", script).isEqualTo(before);
            }
            if (failure != null || !given.containsValue(4)) {
                assertThat(layout()).as("layout after %s", script).isEqualTo(layout);
            }
            for (String table : List.of("heir", "child")) {
                execute("DROP TABLE $." + table);
            }
            execute("DROP SCHEMA $ CASCADE");
            return failure == null;
        }

        private void create(String mode, Set<String> given) throws SQLException {
            boolean caseless = random.nextInt(4) == 0;
            String unique = pick(List.of("", " PRIMARY KEY", " UNIQUE"));
            String keyType = !caseless ? "VARCHAR" : postgres ? "CITEXT" : "VARCHAR COLLATE NOCASE";
            boolean referred = !unique.isEmpty() && !(caseless && !postgres) && random.nextInt(3) > 0;
            boolean inherited = postgres && random.nextInt(5) == 0;
            execute("CREATE SCHEMA $");
            execute("CREATE TABLE $.t (k " + keyType + unique + ", v " + kind.type() + ", note VARCHAR DEFAULT 'new')");
            execute("CREATE TABLE $.child (k " + keyType
                    + (referred
                            ? " REFERENCES $.t (k)"
                                    + (postgres ? pick(List.of("", " ON DELETE CASCADE", " ON DELETE SET NULL")) : "")
                            : "")
                    + ")");
            execute("CREATE TABLE $.heir " + (inherited ? "() INHERITS ($.t)" : "(k VARCHAR)"));
            execute("INSERT INTO $.heir (k) VALUES ('b')");
            for (String key : List.of("a", "b", "c")) {
                if (random.nextInt(4) > 0) {
                    execute("INSERT INTO $.t VALUES ('" + key + "', '"
                            + kind.values().get(1) + "', 'old')");
                    obstacle |= mode.equals("APPEND") && !unique.isEmpty() && given.contains(key);
                    if (random.nextBoolean()) {
                        execute("INSERT INTO $.child VALUES ('" + key + "')");
                        // DuckDB updates a list by deleting its row, which a reference forbids.
                        obstacle |= referred && !postgres && kind.type().endsWith("[]");
                        obstacle |=
                                referred && !given.contains(key) && (mode.equals("REPLACE") || mode.contains("delete"));
                    }
                }
            }
            replacedByKey = referred;
            obstacle |= caseless && !unique.isEmpty() && given.contains("A");
            if (postgres) {
                guard();
            }
        }

        private void guard() throws SQLException {
            if (random.nextInt(4) == 0) {
                String[] trigger = pick(TRIGGERS).split("\\|", 2);
                execute("CREATE FUNCTION $.f() RETURNS trigger LANGUAGE plpgsql AS '"
                        + ("BEGIN " + trigger[1] + "; END").replace("'", "''") + "'");
                execute("CREATE TRIGGER g " + trigger[0] + " ON $.t FOR EACH ROW EXECUTE FUNCTION $.f()");
                obstacle = true;
            }
            execute(
                    "GRANT ALL ON SCHEMA $ TO PUBLIC; GRANT ALL ON ALL TABLES IN SCHEMA $ TO PUBLIC; ALTER TABLE $.t OWNER TO "
                            + role);
            if (random.nextInt(4) == 0) {
                String narrowed = pick(List.of("SELECT", "UPDATE", "DELETE", "none"));
                execute(
                        "ALTER TABLE $.t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY i ON $.t FOR INSERT WITH CHECK (true)");
                for (String command : List.of("SELECT", "UPDATE", "DELETE")) {
                    execute("CREATE POLICY p" + command + " ON $.t FOR " + command + " USING ("
                            + (command.equals(narrowed) ? "k <> 'b'" : "true") + ")");
                }
                obstacle |= !narrowed.equals("none");
            }
        }

        private List<String> intended(String mode, List<String> before, Map<String, Integer> given) {
            boolean keyed = mode.startsWith("MERGE") || (mode.equals("REPLACE") && replacedByKey);
            boolean deletes = mode.equals("REPLACE") || mode.contains("delete");
            List<String> rows = new ArrayList<>(before.stream()
                    .filter(row -> !deletes && !(keyed && given.containsKey(row.substring(0, 1))))
                    .toList());
            given.forEach((key, value) -> rows.add(key + "|" + kind.values().get(value + 1) + "|"
                    + (keyed && before.stream().anyMatch(row -> row.startsWith(key)) ? "old" : "new")));
            return rows;
        }

        private List<String> target() throws SQLException {
            return query("SELECT k, CAST(v AS VARCHAR), note FROM " + (postgres ? "ONLY " : "") + "$.t");
        }

        private List<String> others() throws SQLException {
            return Stream.of(query("SELECT * FROM $.child"), query("SELECT * FROM $.heir"))
                    .map(List::toString)
                    .toList();
        }

        private List<String> layout() throws SQLException {
            return query(
                    "SELECT table_name, column_name, data_type, character_maximum_length, numeric_scale, column_default FROM information_schema.columns WHERE table_schema = '$'");
        }

        private List<String> query(String sql) throws SQLException {
            return Sql.rows(direct, sql.replace("$", schema)).stream().sorted().toList();
        }

        private void execute(String sql) throws SQLException {
            script.add(sql.replace("$", schema));
            try (Statement statement = direct.createStatement()) {
                statement.execute(sql.replace("$", schema));
            }
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
