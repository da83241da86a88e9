package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.sluice.planner.function.Functions;
import dev.sluice.planner.function.aggregate.Aggregates;
import dev.sluice.spi.text.Names;
import dev.sluice.tests.load.PostgresServer;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Operators, functions and casts give PostgreSQL's text and type, and fail where it does.
 *
 * <p>A line of the {@link FunctionSamples} that starts with {@code ~~} is one where the manual lists another type or scale,
 * and only the number is compared.
 */
class FunctionTest {
    private static final Pattern FROM = Pattern.compile(" FROM (?=\\(VALUES|\\w+\\(.*\\) AS t)");
    private static final String FAILS = "fails";

    private static final String CATALOG = """
            SELECT name, ARRAY(SELECT 'pg_' || typname FROM unnest(types) WITH ORDINALITY AS u (oid, n) JOIN pg_type USING (oid) ORDER BY n)
            FROM (SELECT proname, proargtypes::oid[] FROM pg_proc WHERE provolatile <> 'v' AND pronargs > 0 AND prokind <> 'w'
                  UNION SELECT oprname, array_remove(ARRAY[oprleft, oprright], 0) FROM pg_operator) AS o (name, types)
            ORDER BY 1, 2""";

    /** Those that need arguments of a form that only the files give, that differ by design, or that only indexes use. */
    private static final Set<String> UNLIKE = Set.of(
            "regexp_replace",
            "round",
            "char",
            "position",
            "array_fill",
            "timezone",
            "sha224",
            "sha256",
            "sha384",
            "sha512",
            "to_char",
            "~<~",
            "~<=~",
            "~>~",
            "~>=~",
            "@@");

    private static Connection sluice;
    private static Connection postgres;

    private final FunctionSamples drawn = new FunctionSamples();

    private record Outcome(List<String> values, String type, String error) {}

    @BeforeAll
    static void connect() throws SQLException {
        sluice = DriverManager.getConnection("jdbc:sluice:odata:url=http://127.0.0.1:1/unused");
        PostgresServer server = PostgresServer.get();
        server.execute(
                "postgres",
                "CREATE DATABASE functions TEMPLATE template0 LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8'");
        postgres = server.connect("functions");
        try (Statement statement = postgres.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'");
        }
    }

    @AfterAll
    static void close() throws SQLException {
        sluice.close();
        postgres.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"casts", "numbers", "text", "time", "formats", "arrays", "json", "aggregates", "tableau"})
    void agreeWithPostgres(String family) {
        List<String> differences = new ArrayList<>();
        for (String line : FunctionSamples.lines(family)) {
            Set<String> samples = new LinkedHashSet<>();
            for (int i = 0; i < FunctionSamples.count(4); i++) {
                samples.add(drawn.fill(line.replaceFirst("^~~ ", "")));
            }
            samples.stream()
                    .map(sample -> difference(sample, line.startsWith("~~ ")))
                    .filter(difference -> !difference.isEmpty())
                    .limit(4)
                    .forEach(differences::add);
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    /** PostgreSQL's own catalog says which overloads there are. Some arguments are narrower types, NULL or quoted. */
    @Test
    void everyOverloadInPostgresCatalogAgrees() throws SQLException {
        List<String> differences = new ArrayList<>();
        Set<String> names = new HashSet<>(names());
        try (Statement statement = postgres.createStatement();
                ResultSet overloads = statement.executeQuery(CATALOG)) {
            while (overloads.next()) {
                String name = overloads.getString(1);
                List<String> types = List.of((String[]) overloads.getArray(2).getArray());
                boolean operator = !Character.isLetter(name.charAt(0));
                if (!(operator || names.contains(name))
                        || UNLIKE.contains(name)
                        || !FunctionSamples.names().containsAll(types)) {
                    continue;
                }
                for (int i = 0; i < FunctionSamples.count(1); i++) {
                    List<String> arguments =
                            types.stream().map(type -> argument(type)).toList();
                    String call = !operator
                            ? '"' + name + "\"(" + String.join(", ", arguments) + ")"
                            : "(" + (types.size() == 1 ? name + " " : "") + String.join(" " + name + " ", arguments)
                                    + ")";
                    if (run(postgres, "SELECT " + call + ", 0").error.isEmpty()) {
                        differences.add(difference(call, true));
                    }
                }
            }
        }
        assertThat(differences).hasSizeGreaterThan(400);
        assertThat(String.join(
                        "\n",
                        differences.stream().filter(text -> !text.isEmpty()).toList()))
                .isEmpty();
    }

    @Test
    void noArgumentsOfAnyTypeCrashAFunction() {
        List<String> crashes = new ArrayList<>();
        for (String name : names()) {
            for (int i = 0; i < FunctionSamples.count(4); i++) {
                String arguments =
                        ", <wild>".repeat(1 + drawn.below(1 + drawn.below(4))).substring(2);
                String sql = drawn.fill("SELECT \"" + name + "\"(" + arguments + "), 0");
                String error = run(sluice, sql).error;
                if (error.startsWith("XX")) {
                    crashes.add(sql + "\n    " + error);
                }
            }
        }
        assertThat(String.join("\n", crashes)).isEmpty();
    }

    private static List<String> names() {
        return Stream.concat(
                        Arrays.stream(Functions.Family.values())
                                .flatMap(family -> Functions.TABLE.names(family).stream()),
                        Aggregates.names().stream().sorted())
                .map(Names::fold)
                .toList();
    }

    private String argument(String type) {
        String value = drawn.fill("<" + type + ">");
        return switch (drawn.below(12)) {
            case 0 -> "NULL";
            case 1, 2 ->
                run(postgres, "SELECT quote_nullable(CAST(" + value + " AS text)), 0")
                        .values
                        .get(0);
            default -> value;
        };
    }

    @Test
    void aDifferenceOfValueTypeOrFailureIsSeen() {
        assertThat(List.of("regexp_replace('aa', 'a', 'b')", "extract(day FROM DATE '2026-01-02')", "'1.5'::integer"))
                .noneMatch(expression -> difference(expression, false).isEmpty());
    }

    private static String difference(String line, boolean numberOnly) {
        List<String> parts = Splitter.on(FROM).limit(2).splitToList(line);
        String sql = "SELECT CAST(v AS text), CAST(pg_typeof(v) AS text) FROM (SELECT " + parts.get(0) + " AS v"
                + (parts.size() > 1 ? " FROM " + parts.get(1) : "") + ") AS q";
        Outcome expected = run(postgres, sql);
        Outcome actual = run(sluice, sql);
        boolean same = actual.values.size() == expected.values.size()
                && (actual.type.equals(expected.type) || (numberOnly && (actual.error + expected.error).isEmpty()))
                && !actual.error.startsWith("XX")
                && !expected.error.startsWith("42");
        for (int i = 0; same && i < actual.values.size(); i++) {
            same = Objects.equals(actual.values.get(i), expected.values.get(i))
                    || ((numberOnly || actual.type.equals("double precision"))
                            && isNear(actual.values.get(i), expected.values.get(i), parts.size() > 1));
        }
        return same ? "" : line + "\n    " + show(actual) + "  should be  " + show(expected);
    }

    private static String show(Outcome outcome) {
        return outcome.error.isEmpty() ? outcome.values + " " + outcome.type : outcome.error;
    }

    /** Mathematical libraries differ in the last digit or two, and a sum that should cancel may leave a trace. */
    static boolean isNear(String actual, String expected, boolean summed) {
        try {
            BigDecimal wanted = new BigDecimal(String.valueOf(expected));
            BigDecimal gap = new BigDecimal(String.valueOf(actual)).subtract(wanted);
            return gap.abs()
                            .compareTo(wanted.abs()
                                    .add(summed ? BigDecimal.ONE : BigDecimal.ZERO)
                                    .movePointLeft(13))
                    <= 0;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private static Outcome run(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setMaxRows(100);
            ResultSet rows = statement.executeQuery(sql);
            List<String> values = new ArrayList<>();
            String type = "";
            while (rows.next()) {
                values.add(rows.getString(1));
                type = rows.getString(2).replaceFirst("^character varying", "text");
            }
            return new Outcome(values, type, "");
        } catch (SQLException e) {
            return new Outcome(
                    List.of(),
                    FAILS,
                    e.getSQLState() + " " + e.getMessage().lines().findFirst().orElse(""));
        }
    }
}
