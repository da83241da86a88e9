package dev.sluice.tests.judge;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes random queries over {@link #TABLES} whose answers SQL defines fully: with subqueries three deep in every clause,
 * correlation at any distance, LATERAL, outer joins, windows, set operations, grouping sets and rows.
 */
final class QueryGrammar {
    static final String TABLES = """
            CREATE TABLE r (a int, b int, c int, s varchar, n numeric(6,2));
            INSERT INTO r VALUES (1, 1, 2, 'a', 1.5), (2, 1, NULL, 'b', 2), (3, NULL, 1, 'a', NULL), (3, 2, 3, NULL, -1), (NULL, 2, 2, 'ab', 2),
                (0, 0, 0, '', 0), (2, 1, NULL, 'b', 2);
            CREATE TABLE t (a int, c int, d int, s varchar, n numeric(6,2));
            INSERT INTO t VALUES (1, 2, 1, 'a', 1), (2, 2, NULL, 'A', 2.25), (NULL, NULL, NULL, NULL, NULL), (4, 1, 3, 'b', 1.5), (1, 3, 2, 'a', 3);
            CREATE TABLE u (b int, c int, e int, s varchar, n numeric(6,2));
            INSERT INTO u VALUES (1, 1, 5, 'b', 2), (2, 3, 0, 'c', 0.5), (3, 2, 1, 'a', 1);
            CREATE TABLE z (a int, b int, c int, s varchar, n numeric(6,2));
            """;

    private static final int DEPTH = 3;
    private static final Map<String, String> INTEGER_COLUMNS = Map.of("r", "abc", "t", "acd", "u", "bce", "z", "abc");
    private static final List<String> COMPARISONS = List.of("=", "=", "<", "<>", ">=", "<=", ">");

    private enum Type {
        INT,
        TEXT,
        NUMERIC
    }

    private record Value(String sql, Type type) {}

    /** What an expression may read: the values of its own query, and those of the queries around it. */
    private record Scope(List<Value> own, List<Value> outer, int depth) {
        List<Value> all() {
            return Stream.concat(own.stream(), outer.stream()).toList();
        }

        Scope inner() {
            return new Scope(List.of(), all(), depth + 1);
        }

        Scope with(List<Value> values) {
            return new Scope(values, outer, depth);
        }
    }

    private record From(String sql, List<Value> columns) {}

    private final Choices choose;
    private final Map<String, List<Type>> commonTables = new LinkedHashMap<>();
    private int names;
    private int subqueriesLeft = 7;

    private QueryGrammar(Choices choose) {
        this.choose = choose;
    }

    /** A query that ends with ORDER BY has its rows in a defined order. */
    static String query(Choices choose) {
        QueryGrammar grammar = new QueryGrammar(choose);
        List<Type> types = grammar.types(3);
        String query = grammar.query(types, new Scope(List.of(), List.of(), 0));
        return choose.oneIn(5) ? "SELECT * FROM (" + query + ") q" + grammar.totalOrder(types.size()) : query;
    }

    private List<Type> types(int most) {
        return times(1 + choose.below(most), this::type);
    }

    private Type type() {
        return choose.of(List.of(Type.INT, Type.INT, Type.INT, Type.INT, Type.TEXT, Type.NUMERIC));
    }

    private String query(List<Type> types, Scope scope) {
        return switch (choose.below(14)) {
            case 9 ->
                "(" + select(types, scope) + ") "
                        + choose.of("UNION ALL", "UNION", "EXCEPT", "INTERSECT", "EXCEPT ALL", "INTERSECT ALL") + " ("
                        + select(types, scope) + ")";
            case 10, 11 -> select(types, scope) + totalOrder(types.size()) + limit(scope);
            case 12 -> with(types, scope);
            case 13 -> "VALUES " + String.join(", ", times(1 + choose.below(2), () -> row(types, scope)));
            default -> select(types, scope);
        };
    }

    private String totalOrder(int columns) {
        return IntStream.rangeClosed(1, columns)
                .mapToObj(i -> i + direction())
                .collect(joining(", ", " ORDER BY ", ""));
    }

    private String direction() {
        return choose.of("", " DESC", " NULLS FIRST", " DESC NULLS LAST");
    }

    private String limit(Scope scope) {
        return switch (choose.below(7)) {
            case 4 -> " LIMIT 2 OFFSET 1";
            case 5 -> " FETCH FIRST 2 ROWS WITH TIES";
            case 6 -> " LIMIT abs(" + leaf(Type.INT, scope) + ")";
            default -> " LIMIT " + choose.of("1", "2", "3", "0");
        };
    }

    private String with(List<Type> types, Scope scope) {
        String name = "w" + ++names;
        boolean recursive = choose.oneIn(3);
        List<Type> own = recursive ? List.of(Type.INT, Type.INT) : types(2);
        String body = recursive ? recursion(name, scope) : select(own, scope);
        commonTables.put(name, own);
        String query = "WITH " + (recursive ? "RECURSIVE " : "") + name + columnList(own) + " AS (" + body + ") "
                + select(types, scope);
        commonTables.remove(name);
        return query;
    }

    private String recursion(String name, Scope scope) {
        String table = "x" + ++names;
        Scope step = scope.with(List.of(
                new Value(name + ".a", Type.INT), new Value(name + ".c", Type.INT), new Value(table + ".e", Type.INT)));
        return "SELECT 0, " + expression(Type.INT, scope, 1) + "::int " + choose.of("UNION ALL", "UNION") + " SELECT "
                + name + ".a + 1, (" + expression(Type.INT, step, 1) + ")::int FROM " + name + " JOIN u " + table
                + " ON " + table + ".b = " + name + ".c WHERE " + name + ".a < 3";
    }

    private static String columnList(List<Type> types) {
        return " (" + String.join(", ", List.of("a", "c", "k").subList(0, types.size())) + ")";
    }

    private String select(List<Type> types, Scope around) {
        From from = choose.oneIn(15) ? new From("", List.of()) : from(around);
        Scope rows = around.with(from.columns());
        String clauses = (from.sql().isEmpty() ? "" : " FROM " + from.sql()) + where(rows);
        Scope result = rows;
        if (!from.columns().isEmpty() && choose.oneIn(3)) {
            List<Value> keys = times(choose.below(3), () -> key(rows));
            List<Value> values = new ArrayList<>(keys);
            values.addAll(times(1 + choose.below(2), () -> aggregate(type(), rows)));
            if (!keys.isEmpty() && choose.oneIn(4)) {
                values.add(new Value("grouping(" + choose.of(keys).sql() + ")", Type.INT));
            }
            result = around.with(values);
            clauses += groupBy(keys)
                    + (keys.isEmpty() ? " HAVING count(*) >= 0" : "")
                    + (choose.oneIn(4) ? (keys.isEmpty() ? " AND " : " HAVING ") + condition(result, 1) : "");
        }
        Scope last = result;
        int windowed = !last.own().isEmpty() && choose.oneIn(5) ? choose.below(types.size()) : -1;
        String list = IntStream.range(0, types.size())
                .mapToObj(i -> i == windowed ? window(types.get(i), last) : expression(types.get(i), last, 2))
                .collect(joining(", "));
        return "SELECT " + (choose.oneIn(8) ? "DISTINCT " : "") + list + clauses;
    }

    /** A subquery is most often tied to the row around it by an equality, as people write them. */
    private String where(Scope scope) {
        List<String> terms = new ArrayList<>();
        for (int i = scope.outer().isEmpty() || scope.own().isEmpty() ? 0 : choose.of(List.of(0, 1, 1, 1, 2));
                i > 0;
                i--) {
            Value own = choose.of(scope.own());
            terms.add(own.sql() + " " + (choose.oneIn(5) ? choose.of(COMPARISONS) : "=") + " "
                    + pick(own.type(), scope.outer()));
        }
        terms.addAll(times(choose.of(List.of(0, 0, 1, 1, 2)) - terms.size() / 2, () -> condition(scope, 2)));
        return terms.isEmpty() ? "" : " WHERE " + String.join(" AND ", terms);
    }

    private Value key(Scope rows) {
        Value column = choose.of(rows.own());
        return column.type() == Type.INT && choose.oneIn(5)
                ? new Value("(" + column.sql() + " % 2)", Type.INT)
                : column;
    }

    private String groupBy(List<Value> keys) {
        String list = keys.stream().map(Value::sql).collect(joining(", "));
        return keys.isEmpty()
                ? ""
                : " GROUP BY "
                        + switch (choose.below(9)) {
                            case 5 -> "ROLLUP (" + list + ")";
                            case 6 -> "CUBE (" + list + ")";
                            case 7 ->
                                "GROUPING SETS ((" + list + "), (), ("
                                        + keys.get(0).sql() + "), ())";
                            case 8 -> keys.get(0).sql() + ", ROLLUP (" + list + ")";
                            default -> list;
                        };
    }

    /** Each reads a column of its own query, and so stays that query's even when a subquery repeats it. */
    private Value aggregate(Type type, Scope rows) {
        Value own = choose.of(rows.own());
        String value = own.type() == type && !choose.oneIn(3)
                ? own.sql()
                : "CASE WHEN " + own.sql() + " IS NOT NULL THEN " + expression(type, rows, 1) + " END";
        String call = switch (choose.below(type == Type.TEXT ? 3 : 6)) {
            case 0 -> "max(" + value + ")";
            case 1 -> "min(" + value + ")";
            case 2 ->
                type == Type.TEXT
                        ? "string_agg(" + value + ", '-' ORDER BY " + value + direction() + ")"
                        : "count(" + own.sql() + ")";
            case 3 -> "count(DISTINCT " + value + ")";
            default -> (type == Type.NUMERIC ? "avg(" : "sum(") + choose.of("", "", "DISTINCT ") + value + ")";
        };
        String filtered = choose.oneIn(6) ? call + " FILTER (WHERE " + condition(rows, 0) + ")" : call;
        return new Value(
                type == Type.TEXT
                        ? filtered
                        : type == Type.INT ? "(" + filtered + ")::bigint" : "round(" + filtered + "::numeric, 2)",
                type);
    }

    /** A function that can tell peers apart is ordered by every value, so that its peers are alike. */
    private String window(Type type, Scope scope) {
        String value = expression(type, scope, 1);
        String partition = choose.oneIn(2) ? "PARTITION BY " + expression(type(), scope, 1) + " " : "";
        String first = "ORDER BY " + pick(Type.INT, scope.own()) + direction();
        String total = first + scope.own().stream().map(key -> ", " + key.sql()).collect(joining());
        String exclusion = choose.of("", "", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES");
        String frame = " BETWEEN " + choose.of("UNBOUNDED PRECEDING", "1 PRECEDING", "CURRENT ROW", "2 PRECEDING")
                + " AND " + choose.of("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING") + exclusion;
        String aggregate = (type == Type.TEXT ? choose.of("min", "max") : choose.of("sum", "count", "min", "max")) + "("
                + value + ")" + (choose.oneIn(5) ? " FILTER (WHERE " + condition(scope, 0) + ")" : "");
        String call = switch (choose.below(type == Type.INT ? 8 : 6)) {
            case 0 -> aggregate + " OVER (" + partition + ")";
            case 1 -> aggregate + " OVER (" + partition + first + ")";
            case 2 -> aggregate + " OVER (" + partition + first + choose.of(" RANGE", " GROUPS") + frame + ")";
            case 3 -> aggregate + " OVER (" + partition + total + " ROWS" + frame + ")";
            case 4 ->
                choose.of("lag(", "lead(") + value + choose.of("", ", 2", ", 0", ", -1", ", NULL") + ") OVER ("
                        + partition + total + ")";
            case 5 ->
                choose.of("first_value(#)", "last_value(#)", "nth_value(#, 2)").replace("#", value) + " OVER ("
                        + partition + total + " ROWS" + frame + ")";
            case 6 -> choose.of("rank()", "dense_rank()") + " OVER (" + partition + first + ")";
            default -> choose.of("row_number()", "ntile(2)") + " OVER (" + partition + total + ")";
        };
        return type == Type.INT ? "(" + call + ")::bigint" : call;
    }

    private From from(Scope around) {
        From from = table(around, List.of());
        for (int joins = choose.of(around.depth() == 0 ? List.of(0, 0, 1, 1, 2) : List.of(0, 0, 0, 1));
                joins > 0;
                joins--) {
            String kind = choose.of("JOIN", "LEFT JOIN", "LEFT JOIN", "CROSS JOIN", "RIGHT JOIN", "FULL JOIN");
            From right =
                    table(around, kind.startsWith("RIGHT") || kind.startsWith("FULL") ? List.of() : from.columns());
            List<Value> columns = Stream.concat(from.columns().stream(), right.columns().stream())
                    .toList();
            Value key = choose.of(right.columns());
            String equality = key.sql() + " = " + pick(key.type(), from.columns());
            String on = switch (choose.below(kind.startsWith("FULL") ? 3 : 4)) {
                case 2 -> equality + " AND " + condition(around.with(columns), 1);
                case 3 -> condition(around.with(columns), 2);
                default -> equality;
            };
            from = new From(
                    from.sql() + " " + kind + " " + right.sql() + (kind.startsWith("CROSS") ? "" : " ON " + on),
                    columns);
        }
        return from;
    }

    private From table(Scope around, List<Value> left) {
        String alias = "x" + ++names;
        int kind = choose.below(10);
        if (kind >= 7 && mayNest(around)) {
            boolean lateral = !left.isEmpty() && kind >= 8;
            List<Type> types = types(3);
            String query = query(types, (lateral ? around.with(left) : around).inner());
            return named((lateral ? "LATERAL (" : "(") + query + ") " + alias + columnList(types), alias, types);
        }
        if (kind == 6 && !left.isEmpty() && choose.oneIn(2)) {
            return named(
                    choose.of("generate_series(1, # % 3) ", "unnest(ARRAY[#, 2, NULL]) ")
                                    .replace("#", pick(Type.INT, left))
                            + alias + " (a)",
                    alias,
                    List.of(Type.INT));
        }
        if (kind >= 3 && !commonTables.isEmpty()) {
            String name = choose.of(List.copyOf(commonTables.keySet()));
            return named(name + " " + alias, alias, commonTables.get(name));
        }
        String name = choose.of("u", "t", "r", "r", "t", "r", "t", "u", "r", "z");
        List<Value> columns = new ArrayList<>();
        INTEGER_COLUMNS
                .get(name)
                .chars()
                .forEach(column -> columns.add(new Value(alias + "." + (char) column, Type.INT)));
        columns.addAll(List.of(new Value(alias + ".s", Type.TEXT), new Value(alias + ".n", Type.NUMERIC)));
        return new From(name + " " + alias, columns);
    }

    private static From named(String sql, String alias, List<Type> types) {
        return new From(
                sql,
                IntStream.range(0, types.size())
                        .mapToObj(i -> new Value(alias + "." + "ack".charAt(i), types.get(i)))
                        .toList());
    }

    private boolean mayNest(Scope scope) {
        return scope.depth() < DEPTH && subqueriesLeft-- > 0;
    }

    private String expression(Type type, Scope scope, int size) {
        Supplier<String> part = () -> expression(type, scope, size - 1);
        return switch (size <= 0 ? 0 : choose.below(13)) {
            case 6 ->
                "(" + part.get() + (type == Type.TEXT ? " || " : choose.of(" + ", " - ", " * ")) + part.get() + ")";
            case 7 -> choose.of("coalesce(", "nullif(", "greatest(") + part.get() + ", " + part.get() + ")";
            case 8 ->
                "CASE WHEN " + condition(scope, size - 1) + " THEN " + part.get() + " ELSE " + part.get() + " END";
            case 9 ->
                type == Type.INT
                        ? "(" + condition(scope, size - 1) + ")::int"
                        : "CASE " + leaf(Type.INT, scope) + " WHEN 1 THEN " + part.get() + " END";
            case 10, 11, 12 -> mayNest(scope) ? scalar(type, scope.inner()) : leaf(type, scope);
            default -> leaf(type, scope);
        };
    }

    private String scalar(Type type, Scope scope) {
        if (choose.oneIn(3)) {
            return "(SELECT * FROM (" + query(List.of(type), scope) + ") x" + ++names + totalOrder(1) + " LIMIT 1)";
        }
        From from = from(scope);
        Scope rows = scope.with(from.columns());
        return switch (choose.below(4)) {
            case 0 ->
                "(SELECT "
                        + (type == Type.INT ? "count(*)" : aggregate(type, rows).sql()) + " FROM " + from.sql()
                        + where(rows) + ")";
            case 1 ->
                "(SELECT " + expression(type, rows, 1) + " FROM " + from.sql() + where(rows) + totalOrder(1)
                        + " LIMIT 1)";
            default ->
                "(SELECT " + expression(type, scope.with(List.of(aggregate(type, rows))), 1) + " FROM " + from.sql()
                        + where(rows) + choose.of(" GROUP BY ()", " HAVING count(*) < 2") + ")";
        };
    }

    private String condition(Scope scope, int size) {
        Type type = type();
        Supplier<String> value = () -> expression(type, scope, size - 1);
        int kind = choose.below(size <= 0 ? 6 : 16);
        return switch (kind >= 10 && !mayNest(scope) ? 0 : kind) {
            case 2 -> value.get() + choose.of(" IS NULL", " IS NOT NULL");
            case 3 -> value.get() + choose.of(" IN (", " NOT IN (") + value.get() + ", " + value.get() + ")";
            case 4 ->
                value.get()
                        + choose.of(
                                " IS DISTINCT FROM ",
                                " IS NOT DISTINCT FROM ",
                                " BETWEEN " + leaf(type, scope) + " AND ")
                        + value.get();
            case 5 -> {
                List<Type> types = List.of(type, type());
                yield row(types, scope) + " " + choose.of(COMPARISONS) + " " + row(types, scope);
            }
            case 6, 7 ->
                "(" + condition(scope, size - 1) + choose.of(" OR ", " AND ") + condition(scope, size - 1) + ")";
            case 8 -> choose.of("NOT (#)", "(#) IS NOT TRUE", "(#) IS NULL").replace("#", condition(scope, size - 1));
            case 9 ->
                "(# AND % OR @ AND #)"
                        .replace("%", condition(scope, 0))
                        .replace("@", condition(scope, 0))
                        .replace("#", condition(scope, 0));
            case 10, 11, 12 -> choose.of("EXISTS (", "NOT EXISTS (") + query(List.of(Type.INT), scope.inner()) + ")";
            case 13, 14, 15 -> {
                List<Type> types = choose.oneIn(3) ? List.of(type, type()) : List.of(type);
                String test = choose.oneIn(3)
                        ? choose.of(COMPARISONS) + choose.of(" ANY", " ALL")
                        : choose.of("IN", "NOT IN");
                yield row(types, scope) + " " + test + " (" + query(types, scope.inner()) + ")";
            }
            default -> value.get() + " " + choose.of(COMPARISONS) + " " + value.get();
        };
    }

    private String row(List<Type> types, Scope scope) {
        return types.stream()
                .map(type -> expression(type, scope, choose.below(2)))
                .collect(joining(", ", "(", ")"));
    }

    private String leaf(Type type, Scope scope) {
        int kind = choose.below(8);
        return pick(type, kind == 7 ? List.of() : kind >= 5 || scope.own().isEmpty() ? scope.all() : scope.own());
    }

    /** One of these values, or a constant if none has the type. */
    private String pick(Type type, List<Value> values) {
        List<Value> fitting =
                values.stream().filter(value -> value.type() == type).toList();
        if (!fitting.isEmpty()) {
            return choose.of(fitting).sql();
        }
        return switch (type) {
            case INT -> choose.of("1", "2", "0", "3", "NULL") + "::int";
            case TEXT -> choose.of("'a'", "'b'", "NULL") + "::text";
            case NUMERIC -> choose.of("2", "1.5", "NULL") + "::numeric";
        };
    }

    private static <T> List<T> times(int count, Supplier<T> maker) {
        return Stream.generate(maker).limit(Math.max(0, count)).toList();
    }
}
