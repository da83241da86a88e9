package dev.sluice.tests.sql;

import static java.util.stream.Collectors.joining;

import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Values;
import dev.sluice.tests.sql.Samples.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes one random query over {@link Samples}, in the SQL that Sluice and DuckDB share. */
final class QueryGenerator {
    /**
     * A query.
     *
     * @param sql for Sluice, with a {@code ?} for each parameter
     * @param oracleSql for DuckDB
     * @param anyRows a further LIMIT, which no order settles the rows of; or -1
     */
    record Query(String sql, List<Object> parameters, String oracleSql, boolean ordered, int anyRows) {
        String limitedSql() {
            return anyRows < 0 ? sql : sql + " LIMIT " + anyRows;
        }

        /** Empty if the answer to {@link #limitedSql} is right, given the one to {@link #sql}. */
        String difference(Answer actual, Answer expected) {
            int size = anyRows < 0
                    ? expected.rows().size()
                    : Math.min(anyRows, expected.rows().size());
            boolean right =
                    ordered ? actual.sameInOrder(expected) : actual.rows().size() == size && actual.within(expected);
            return right ? "" : "expected " + expected + "\n but got " + actual;
        }
    }

    private static final Pattern CONSTANT = Pattern.compile("«(\\d+)»");
    private static final List<String> COMPARISONS = List.of("=", "=", "<>", "<", "<=", ">", ">=");
    private static final List<String> PATTERNS = List.of(
            "a%",
            "%c", "%b%", "a_c", "a!_c", "50!%", "%!%%", "_", "%", "", "A%", "%'%", "%é%", "a%c", "%\\%", "__", "ab",
            "% ", "%&%+%", "😀%");
    private static final List<String> BETWEEN_VALUES =
            List.of("-0.4", "0.0005", "1.5", "2.0", "2.4999", "40000.5", "1000000");

    private final Random random;
    private final List<Object> constants = new ArrayList<>();

    QueryGenerator(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    Query next() {
        return switch (random.nextInt(12)) {
            case 0, 1 -> finish("SELECT x.id, " + items("x") + " FROM a x WHERE " + condition("x", 2), false);
            case 2 -> limited();
            case 3 ->
                finish(
                        "SELECT x.id, " + items("x") + " FROM a x" + maybe(" WHERE " + condition("x", 1)) + " ORDER BY "
                                + maybe(sortKey("x") + ", ") + "x.id" + maybe(" DESC") + limit(),
                        true);
            case 4 -> grouped();
            case 5, 6, 7 -> joined();
            case 8, 9 -> finish(subquery(), false);
            case 10 -> finish(setOperation(), false);
            default ->
                finish(
                        "SELECT x.id, " + window() + ", " + window() + " FROM a x"
                                + maybe(" WHERE " + condition("x", 1)),
                        false);
        };
    }

    private Query limited() {
        int rows = random.nextInt(9);
        Query all = finish("SELECT x.id, " + items("x") + " FROM a x WHERE " + condition("x", 1), false);
        return new Query(all.sql(), all.parameters(), all.oracleSql(), false, rows);
    }

    private Query grouped() {
        String from = " FROM " + pick("a", "a", "b") + " x" + maybe(" WHERE " + condition("x", 1));
        String key = column("x", field -> true);
        return finish(
                switch (random.nextInt(5)) {
                    case 0 -> "SELECT COUNT(*)" + from;
                    case 1 -> "SELECT " + aggregate("x") + ", " + aggregate("x") + from;
                    case 2 -> "SELECT DISTINCT " + key + ", x.flag" + from;
                    case 3 ->
                        "SELECT x.tag, x.flag, " + aggregate("x") + from + " GROUP BY " + pick("ROLLUP", "CUBE")
                                + " (x.tag, x.flag)";
                    default ->
                        "SELECT " + key + " AS k, " + aggregate("x") + from + " GROUP BY " + pick("1", "k", key)
                                + maybe(" HAVING COUNT(*) > 1");
                },
                false);
    }

    private Query joined() {
        String from = " FROM a x " + joinKind() + (random.nextInt(12) == 0 ? " warehouse.w" : " b") + " y ON "
                + equality("x", "y")
                + pick(
                        "",
                        "",
                        " AND " + equality("x", "y"),
                        " AND " + condition(pick("x", "y"), 0),
                        " AND x.id < y.id");
        boolean third = random.nextInt(4) == 0;
        from += third ? " " + joinKind() + " b z ON z.id = " + pick("x.num", "y.small", "y.id") : "";
        String where = pick(
                "",
                " WHERE " + condition("x", 1),
                " WHERE " + condition("y", 1),
                " WHERE " + condition("x", 0) + pick(" AND ", " OR ") + condition("y", 0));
        String ids = "x.id, y.id" + (third ? ", z.id" : "");
        return switch (random.nextInt(4)) {
            case 0 -> finish("SELECT " + ids + from + where + " ORDER BY " + ids + limit(), true);
            case 1 -> finish("SELECT y.tag, " + aggregate("x") + from + where + " GROUP BY 1", false);
            default -> finish("SELECT " + ids + ", " + items("y") + from + where, false);
        };
    }

    private String subquery() {
        Field field = field(any -> true);
        String inner = " FROM b y WHERE " + condition("y", 0);
        String tied = " FROM b y WHERE " + pick(equality("x", "y"), equality("x", "y"), "y.num < x.num")
                + maybe(" AND " + condition("y", 0));
        String outer = "SELECT x.id FROM a x WHERE " + maybe(condition("x", 0) + pick(" AND ", " OR "));
        return switch (random.nextInt(7)) {
            case 0 -> outer + "x." + field.name() + maybe(" NOT") + " IN (SELECT y." + field.name() + inner + ")";
            case 1 -> outer + maybe("NOT ") + "EXISTS (SELECT 1" + tied + ")";
            case 2 ->
                "SELECT x.id, (SELECT " + aggregate("y") + tied + ") FROM a x" + maybe(" WHERE " + condition("x", 0));
            case 3 ->
                outer + "x.num " + pick(COMPARISONS) + " (SELECT " + pick("MAX(y.small)", "COUNT(*)")
                        + pick(inner, tied) + ")";
            case 4 -> outer + "x.num " + pick("<", ">=") + pick(" ALL", " ANY") + " (SELECT y.small" + inner + ")";
            case 5 ->
                "WITH t AS (SELECT * FROM a x WHERE " + condition("x", 0) + " ORDER BY x.id" + limit()
                        + ") SELECT x.id FROM t x WHERE " + condition("x", 0);
            default ->
                "SELECT x.id, y.n FROM a x " + joinKind() + " (SELECT y." + field.name() + " AS k, COUNT(*) AS n"
                        + inner + " GROUP BY 1) y ON y.k = x." + field.name() + maybe(" WHERE " + condition("x", 0));
        };
    }

    private String setOperation() {
        Field left = field(any -> true);
        Field right = comparable(left);
        String union = "SELECT x." + left.name() + " AS v FROM a x WHERE " + condition("x", 0) + " "
                + pick("UNION", "INTERSECT", "EXCEPT") + maybe(" ALL") + " SELECT y." + right.name()
                + " FROM b y WHERE " + condition("y", 0);
        return random.nextBoolean()
                ? union
                : "SELECT v FROM (" + union + ") u WHERE v " + pick(COMPARISONS) + " " + constant(left);
    }

    private String window() {
        String partition = maybe("PARTITION BY " + pick("x.flag", "x.tag") + " ");
        String ranked = " OVER (" + partition + "ORDER BY " + sortKey("x");
        String frame = pick(
                "",
                " ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING",
                " ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
                " ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING");
        String value = column("x", any -> true);
        return switch (random.nextInt(6)) {
            case 0 -> pick("RANK()", "DENSE_RANK()", "PERCENT_RANK()", "CUME_DIST()", aggregate("x")) + ranked + ")";
            case 1 ->
                pick("ROW_NUMBER()", "NTILE(4)", "LAG(" + value + ")", "LEAD(" + value + ", 2)") + ranked + ", x.id)";
            case 2 ->
                pick("FIRST_VALUE(" + value + ")", "LAST_VALUE(" + value + ")", "NTH_VALUE(" + value + ", 2)") + ranked
                        + ", x.id" + frame + ")";
            case 3 -> aggregate("x") + " OVER (" + partition + ")";
            case 4 ->
                aggregate("x") + " OVER (" + partition + "ORDER BY x.num" + maybe(" DESC")
                        + " RANGE BETWEEN 2 PRECEDING AND " + pick("CURRENT ROW", "5 FOLLOWING") + ")";
            default -> aggregate("x") + ranked + ", x.id" + frame + ")";
        };
    }

    private String condition(String table, int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return test(table);
        }
        String pair = "(" + condition(table, depth - 1) + pick(" AND ", " OR ") + condition(table, depth - 1) + ")";
        return pick(pair, pair, pair, "NOT " + pair, "(" + pair + pick(" IS NOT TRUE", " IS FALSE", " IS NULL") + ")");
    }

    private String test(String table) {
        Field field = field(any -> true);
        String column = table + "." + field.name();
        String compared = " " + pick(COMPARISONS) + " ";
        return switch (random.nextInt(16)) {
            case 0 -> column + pick(" IS NULL", " IS NOT NULL");
            case 1, 2 ->
                column + maybe(" NOT") + " IN (" + several(() -> constant(field)) + pick("", "", "", ", NULL") + ")";
            case 3 -> column + maybe(" NOT") + " BETWEEN " + constant(field) + " AND " + constant(field);
            case 4, 5 ->
                column(table, Samples.FIELDS.get(8)::equals) + pick("", "", " NOT")
                        + pick(" LIKE ", " LIKE ", " ILIKE ") + mark(pick(PATTERNS)) + " ESCAPE '!'";
            case 6 -> maybe("NOT ") + table + ".flag";
            case 7 -> column(table, QueryGenerator::isExact) + compared + mark(new BigDecimal(pick(BETWEEN_VALUES)));
            case 8 -> column + compared + table + "." + comparable(field).name();
            case 9 ->
                pick(
                        "CAST(" + table + ".seen AS DATE)" + compared
                                + constant(field(any -> any.name().equals("born"))),
                        "EXTRACT(YEAR FROM " + table + pick(".seen", ".born") + ")" + compared + pick("2025", "2026"),
                        table + pick(".seen", ".born") + compared
                                + "TIMESTAMP '2026-01-02 00:00:00.000001' - INTERVAL '1' DAY",
                        table + ".seen" + compared + "DATE '2026-01-01'");
            case 10 ->
                pick(
                        "LENGTH(" + table + ".word)" + compared + "1",
                        table + ".num + 1" + compared + "1 + 2",
                        table + ".id" + compared + "2 * 5",
                        "COALESCE(" + table + ".tag, 'a')" + compared + "'a'",
                        "(" + column + " IS DISTINCT FROM " + constant(field) + ")");
            case 11 -> constant(field) + compared + column;
            default -> column + compared + constant(field);
        };
    }

    private String items(String table) {
        return several(() -> random.nextInt(3) > 0
                ? column(table, any -> true)
                : pick(
                                "#.num + #.small",
                                "#.price * #.num",
                                "#.amount - #.price",
                                "#.num / 2",
                                "#.num % 7",
                                "-#.big",
                                "ABS(#.price)",
                                "ROUND(#.price, 1)",
                                "#.ratio * 2",
                                "#.price / 3.0",
                                "#.word || #.tag",
                                "LOWER(#.word)",
                                "LENGTH(#.word)",
                                "SUBSTRING(#.word, 2, 2)",
                                "TRIM(#.word)",
                                "REPLACE(#.word, 'a', 'bb')",
                                "COALESCE(#.num, #.price, 0)",
                                "NULLIF(#.tag, 'a')",
                                "CASE WHEN #.flag THEN #.word ELSE 'no' END",
                                "CAST(#.seen AS DATE)",
                                "CAST(CAST(#.seen AS TIMESTAMP) AS VARCHAR)",
                                "CAST(#.price AS INTEGER)",
                                "#.seen + INTERVAL '1' MONTH",
                                "#.born + 30",
                                "DATE_TRUNC('month', #.seen)",
                                "EXTRACT(DOW FROM #.born)",
                                "GREATEST(#.num, #.small)",
                                "#.num > 1")
                        .replace("#", table));
    }

    private String aggregate(String table) {
        String any = column(table, field -> true);
        String number = column(table, field -> field.type().kind().isNumber());
        return pick(
                "COUNT(*)",
                "COUNT(" + any + ")",
                "COUNT(DISTINCT " + any + ")",
                "MIN(" + any + ")",
                "MAX(" + any + ")",
                "SUM(" + number + ")",
                "AVG(" + number + ")");
    }

    private String equality(String left, String right) {
        Field field = field(any -> true);
        return random.nextInt(4) == 0
                ? pick(left + ".num = " + right + ".id", left + ".id = " + right + ".id")
                : "(" + left + "." + field.name() + (random.nextInt(8) == 0 ? " IS NOT DISTINCT FROM " : " = ") + right
                        + "." + comparable(field).name() + ")";
    }

    private String joinKind() {
        return pick("JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
    }

    private String sortKey(String table) {
        return column(table, any -> true) + maybe(" DESC") + pick("", "", " NULLS FIRST", " NULLS LAST");
    }

    private String limit() {
        return " LIMIT " + random.nextInt(12) + pick("", "", " OFFSET " + random.nextInt(5));
    }

    /** A field whose values compare with this one's in the same way in both engines. */
    private Field comparable(Field field) {
        Kind kind = field.type().kind();
        return field(other -> other.equals(field)
                || (isExact(field) && isExact(other))
                || (kind.isText() && other.type().kind().isText())
                || (kind.isDated() && other.type().kind().isDated()));
    }

    private static boolean isExact(Field field) {
        return field.type().kind().isNumber() && !field.type().kind().isFloatingPoint();
    }

    private Field field(Predicate<Field> allowed) {
        return pick(Samples.FIELDS.stream().filter(allowed).toList());
    }

    private String column(String table, Predicate<Field> allowed) {
        return table + "." + field(allowed).name();
    }

    private String constant(Field field) {
        return mark(pick(field.values()));
    }

    private String mark(Object value) {
        constants.add(value);
        return "«" + (constants.size() - 1) + "»";
    }

    /** Writes each constant for each engine. Sluice gets some as parameters. */
    private Query finish(String template, boolean ordered) {
        List<Object> parameters = new ArrayList<>();
        boolean prepared = random.nextInt(4) == 0;
        String sql = CONSTANT.matcher(template).replaceAll(found -> {
            Object value = constants.get(Integer.parseInt(found.group(1)));
            return prepared && parameters.add(value) ? "?" : Matcher.quoteReplacement(Values.toSql(value));
        });
        String oracle = CONSTANT.matcher(template)
                .replaceAll(found ->
                        Matcher.quoteReplacement(Samples.duckLiteral(constants.get(Integer.parseInt(found.group(1))))));
        return new Query(sql, parameters, oracle, ordered, -1);
    }

    private String several(Supplier<String> part) {
        return Stream.generate(part).limit(1 + random.nextInt(3)).collect(joining(", "));
    }

    private String maybe(String text) {
        return random.nextBoolean() ? text : "";
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
