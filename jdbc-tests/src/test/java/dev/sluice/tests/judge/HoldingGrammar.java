package dev.sluice.tests.judge;

/**
 * Writes random queries whose steps hold rows or search them, over tables that are large enough for indexes, wide frames and
 * many sorted runs. {@link QueryGrammar}'s tables are too small for those.
 */
final class HoldingGrammar {
    /** Keys are skewed and sometimes NULL, and ranges are short, long, empty or open. */
    static final String TABLES = """
            SELECT setseed(0.25);
            CREATE TABLE p AS SELECT id,
                CASE WHEN random() < 0.75 THEN 1 ELSE NULLIF((random() * 4)::int, 0) END AS k,
                NULLIF((random() * 90)::int, 7) AS x,
                NULLIF((random() * 12)::bigint, 3) AS y,
                NULLIF(round((random() * 90)::numeric, 1), 0.5)::numeric(6,2) AS n,
                NULLIF(substr(md5(id::text), 1, 2), 'a1')::varchar COLLATE "C" AS s,
                timestamp '2026-01-20' + (random() * 2000)::int * interval '1 hour' AS t
                FROM generate_series(1, 260) id;
            ALTER TABLE p ADD hi int;
            UPDATE p SET hi = NULLIF(x + (random() ^ 6 * 60)::int - 1, 20);
            CREATE TABLE q AS SELECT * FROM p WHERE id > 60;
            UPDATE q SET id = id - 60, x = x + 1, y = 12 - y;
            """;

    private final Choices choices;

    private HoldingGrammar(Choices choices) {
        this.choices = choices;
    }

    static String query(Choices choices) {
        HoldingGrammar grammar = new HoldingGrammar(choices);
        return switch (choices.below(8)) {
            case 0, 1 -> grammar.join();
            case 2, 3 -> grammar.correlated();
            case 4 -> grammar.membership();
            case 5 -> grammar.windows();
            case 6 -> grammar.groups();
            default -> grammar.sets();
        };
    }

    private String join() {
        return "SELECT a.id, COUNT(*), SUM(b.id), COUNT(DISTINCT b.id) FROM p a "
                + (choices.oneIn(4)
                        ? "FULL JOIN q b ON a.k = b.k AND "
                        : choices.of("", "LEFT ", "RIGHT ") + "JOIN q b ON ")
                + condition() + " GROUP BY 1";
    }

    private String condition() {
        return choices.of("", "", "a.k = b.k AND ", "a.k IS NOT DISTINCT FROM b.k AND ")
                + (choices.oneIn(4) ? "((" + comparison() + ") OR (" + comparison() + "))" : comparison())
                + (choices.oneIn(4) ? " AND " + comparison() : "");
    }

    private String comparison() {
        String operator = choices.of(" < ", " <= ", " > ", " >= ");
        return choices.of(
                "b.x" + operator + "a.x",
                "a.s" + operator + "b.s",
                "b.n" + operator + "a.y",
                "b.x BETWEEN a.x AND a.hi",
                "a.n BETWEEN b.x AND b.hi",
                "b.x BETWEEN SYMMETRIC a.hi AND a.y",
                "a.x <= b.hi AND b.x < a.hi",
                "b.t > a.t - INTERVAL '30 hours' AND b.t <= a.t",
                "COALESCE(b.x, 0) * 2 + ABS(b.id % 3) - b.id % 2 BETWEEN a.x AND a.x + 3",
                "ABS(a.x - b.n)" + operator + "2",
                "3" + operator + "b.y - a.x",
                "a.t - b.t BETWEEN INTERVAL '29 days 20 hours' AND INTERVAL '1 month'",
                "a.t::date - b.t::date = 2",
                "a.t - b.x * INTERVAL '1 day' > timestamp '2026-03-01'",
                "NOT (b.x < a.x OR b.x" + operator + "a.hi)",
                "a.x NOT BETWEEN b.y AND b.hi",
                "b.x = a.hi",
                "(b.y <> 0 AND 90 / b.y" + operator + "a.x OR a.id = 0)",
                "b.s = a.s",
                "b.x IS NULL",
                "a.y IS NULL",
                "b.id <> a.id",
                "CASE WHEN b.y = 0 THEN NULL ELSE 90 / b.y END" + operator + "a.x");
    }

    private String correlated() {
        String from =
                " FROM " + choices.of("q", "q", "(SELECT * FROM q ORDER BY id LIMIT 190)") + " b WHERE " + condition();
        return "SELECT a.id, "
                + choices.of(
                        "EXISTS (SELECT 1" + from + ")",
                        "(SELECT " + total("b.") + from + ")",
                        "(SELECT " + total("b.") + from + ")",
                        "(SELECT b.id" + from + " ORDER BY b.x" + choices.of("", " DESC") + ", b.id LIMIT 1"
                                + choices.of("", " OFFSET 2") + ")",
                        "(SELECT COUNT(*) FROM p c WHERE c.id = a.id AND c.y IN (SELECT b.y" + from.replace("a.", "c.")
                                + "))",
                        "(SELECT SUM(c.id) FROM (SELECT *" + from + ") d " + choices.of("", "LEFT ")
                                + "JOIN p c ON c.x = d.hi AND c.y + a.k > d.y)",
                        "a.y NOT IN (SELECT b.y" + from + ")",
                        "(SELECT MD5(STRING_AGG(b.s, '' ORDER BY b.id))" + from + ")")
                + " FROM p a WHERE a.id <= 70";
    }

    private String total(String table) {
        return choices.of(
                        "COUNT(*)",
                        "COUNT(#y)",
                        "SUM(#n)",
                        "SUM(#x) FILTER (WHERE #k = 1)",
                        "AVG(#y)",
                        "MIN(#s)",
                        "MAX(#t)",
                        "BIT_XOR(#id)",
                        "BOOL_OR(#x = 5)",
                        "VAR_SAMP(#x)",
                        "STDDEV_POP(#id::float8)",
                        "COVAR_POP(#x, #id)")
                .replace("#", table);
    }

    private String membership() {
        String rows = " FROM q b" + choices.of("", " WHERE b.hi < 50", " WHERE b.k = a.k", " WHERE b.x IS NOT NULL");
        String quantified = choices.of(" = ", " <> ", " < ", " <= ", " > ", " >= ") + choices.of("ANY", "ALL");
        return "SELECT a.id, "
                + choices.of(
                        "a.hi" + quantified + " (SELECT b.x" + rows + ")",
                        "a.n" + quantified + " (ARRAY(SELECT b.x" + rows + "))",
                        "(a.x, a.y) NOT IN (SELECT b.hi, b.y" + rows + ")",
                        "(a.k, a.s, a.hi) IN (SELECT b.k, b.s, b.x" + rows + ")")
                + " FROM p a";
    }

    private String windows() {
        return "SELECT id, " + window() + ", " + window() + " FROM p";
    }

    private String window() {
        String over = " OVER (" + choices.of("", "PARTITION BY k ", "PARTITION BY s, k ");
        String frame = choices.of(
                "40 PRECEDING AND CURRENT ROW",
                "3 FOLLOWING AND 70 FOLLOWING",
                "CURRENT ROW AND UNBOUNDED FOLLOWING",
                "UNBOUNDED PRECEDING AND 2 PRECEDING",
                "30 PRECEDING AND 30 FOLLOWING");
        String exclusion = choices.of("", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES");
        return choices.of(
                total("") + over + "ORDER BY y, id ROWS BETWEEN " + frame + exclusion + ")",
                total("") + over + "ORDER BY x" + choices.of(" ", " DESC ") + choices.of("RANGE", "GROUPS")
                        + " BETWEEN " + frame + exclusion + ")",
                total("") + over + "ORDER BY t RANGE BETWEEN INTERVAL '9 days' PRECEDING AND CURRENT ROW)",
                choices.of("RANK()", "DENSE_RANK()", "CUME_DIST()") + over + "ORDER BY y DESC)",
                choices.of("LAG(s, 33)", "NTH_VALUE(n, 9)", "LAST_VALUE(t)", "NTILE(7)", "STRING_AGG(s, '')") + over
                        + "ORDER BY x, id ROWS BETWEEN " + frame + ")");
    }

    private String groups() {
        return "SELECT " + gathering() + ", " + gathering() + ", " + total("") + " FROM p GROUP BY "
                + choices.of(
                        "()", "k", "s", "x, y", "ROLLUP (k, y)", "to_jsonb(ARRAY[k, y])", "t - timestamp '2026-01-01'");
    }

    private String gathering() {
        return choices.of(
                "COUNT(DISTINCT x)",
                "SUM(DISTINCT n) FILTER (WHERE y > 2)",
                "STRING_AGG(s, ',' ORDER BY x DESC, id)",
                "ARRAY_AGG(DISTINCT y ORDER BY y DESC)",
                "ARRAY_AGG(DISTINCT x)",
                "PERCENTILE_DISC(0.3) WITHIN GROUP (ORDER BY t)",
                "MODE() WITHIN GROUP (ORDER BY y)",
                "JSONB_AGG(jsonb_build_object('n', n, 's', ARRAY[s]) ORDER BY id)::text");
    }

    private String sets() {
        String fields = choices.of("x", "k, y", "s, n");
        return choices.of(
                "SELECT " + fields + " FROM p " + choices.of("UNION", "INTERSECT", "EXCEPT") + choices.of("", " ALL")
                        + " SELECT " + fields + " FROM q",
                "SELECT DISTINCT ON (" + fields + ") id FROM p ORDER BY " + fields + ", t, id",
                "SELECT ARRAY(SELECT id FROM p ORDER BY " + fields + " DESC, id" + choices.of("", " LIMIT 90 OFFSET 9")
                        + ")",
                "SELECT id, ARRAY(SELECT g FROM generate_series(300, 1, -1) g WHERE g BETWEEN x AND hi) FROM p",
                "WITH RECURSIVE r (x) AS (SELECT x FROM p WHERE id < 4 UNION SELECT hi FROM r JOIN q USING (x)) TABLE r",
                "WITH RECURSIVE r (x) AS (SELECT 1 UNION SELECT (x * m) % 211 FROM r, (VALUES (2), (7)) v (m)) TABLE r",
                "WITH RECURSIVE r (i, x) AS (SELECT 1, 0 UNION SELECT id + 1, q.x FROM q JOIN r ON id = i) TABLE r",
                "SELECT id FROM p a WHERE (x, k) IN (SELECT b.hi, b.k FROM q b WHERE " + condition() + ")",
                "WITH w AS (SELECT id, x, random() AS r FROM p) SELECT a.id, b.x FROM w a JOIN w b ON a.r = b.r");
    }
}
