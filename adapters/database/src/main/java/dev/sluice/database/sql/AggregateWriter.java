package dev.sluice.database.sql;

import static java.util.stream.Collectors.joining;

import dev.sluice.spi.DataType;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;
import dev.sluice.spi.engine.Expression.Aggregate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Writes aggregate and window functions. */
record AggregateWriter(ExpressionWriter terms) {
    private static final Set<String> UNFRAMED =
            Set.of("ROW_NUMBER", "RANK", "DENSE_RANK", "PERCENT_RANK", "CUME_DIST", "NTILE", "LAG", "LEAD");

    SqlTerm write(Aggregate function) throws Declined {
        SqlDialect dialect = terms.dialect();
        if (function.arguments().size() > 1
                || (function.arguments().isEmpty() && !function.name().equals("COUNT"))) {
            throw unknown(function);
        }
        SqlTerm value = function.arguments().isEmpty()
                ? SqlTerm.of("1", DataType.INTEGER)
                : terms.write(function.arguments().get(0));
        if (function.filter().isPresent()) {
            value = value.as("CASE WHEN " + terms.write(function.filter().get()) + " THEN " + value + " END");
        }
        String distinct = function.distinct() ? "DISTINCT " : "";
        String sql = switch (function.name()) {
            case "COUNT" ->
                "COUNT("
                        + (function.distinct()
                                ? distinct + dialect.equatable(value)
                                : value.sql().equals("1") ? "*" : value)
                        + ")";
            case "SUM" -> "SUM(" + distinct + summand(value, function.type()) + ")";
            case "MIN", "BOOL_AND", "EVERY" -> dialect.extreme(false, value);
            case "MAX", "BOOL_OR", "SOME" -> dialect.extreme(true, value);
            case "AVG", "STDDEV", "STDDEV_POP", "STDDEV_SAMP", "VARIANCE", "VAR_POP", "VAR_SAMP" -> {
                if (!function.type().equals(DataType.DOUBLE)) {
                    terms.requireTrust("an average");
                }
                yield function.name() + "(" + distinct + dialect.cast(value.sql(), DataType.DOUBLE) + ")";
            }
            default -> throw unknown(function);
        };
        return new SqlTerm(
                sql,
                function.type(),
                function.name().equals("COUNT")
                        ? 0
                        : function.name().equals("AVG") ? SqlTerm.UNKNOWN_SCALE : value.scale());
    }

    /** Some databases add in the argument's own type, and overflow it. */
    private String summand(SqlTerm value, DataType sum) throws Declined {
        if (value.kind() == DataType.Kind.DECIMAL) {
            terms.dialect().require(SqlDialect.Feature.ALL_TYPES, "a sum of decimals");
            return value.sql();
        }
        return terms.dialect().cast(value.sql(), sum);
    }

    SqlTerm over(Expression.Over over) throws Declined {
        terms.dialect().require(SqlDialect.Feature.EXPRESSIONS, "a window function");
        Aggregate function = over.function();
        if (function.distinct() || function.arguments().size() > 2) {
            throw new Declined("a window function has DISTINCT or a default");
        }
        List<String> keys = new ArrayList<>();
        for (SqlTerm key : terms.write(over.partition())) {
            keys.add(terms.dialect().equatable(key));
        }
        String order = terms.order(over.order());
        boolean unframed = UNFRAMED.contains(function.name());
        if (order.isEmpty()
                ? unframed || over.frame().isPresent()
                : !unframed && over.frame().isEmpty()) {
            terms.dialect().require(SqlDialect.Feature.DEFAULT_FRAME, "that window");
        }
        String window = (keys.isEmpty() ? "" : "PARTITION BY " + String.join(", ", keys))
                + order
                + over.frame()
                        .map(frame -> " ROWS BETWEEN " + bound(frame.start(), "PRECEDING") + " AND "
                                + bound(frame.end(), "FOLLOWING"))
                        .orElse("");
        SqlTerm call = unframed || function.name().endsWith("_VALUE")
                ? plain(function)
                : write(function.name().equals("$SUM0") ? asSum(function) : function);
        String sql = call + " OVER (" + window.strip() + ")";
        return call.as(function.name().equals("$SUM0") ? "COALESCE(" + sql + ", 0)" : sql);
    }

    private static Aggregate asSum(Aggregate function) {
        return new Aggregate("SUM", function.arguments(), function.distinct(), function.filter(), function.type());
    }

    private SqlTerm plain(Aggregate function) throws Declined {
        List<SqlTerm> args = terms.write(function.arguments());
        return new SqlTerm(
                function.name() + args.stream().map(SqlTerm::sql).collect(joining(", ", "(", ")")),
                function.type(),
                args.isEmpty() ? 0 : args.get(0).scale());
    }

    private static String bound(OptionalLong distance, String ifUnbounded) {
        if (distance.isEmpty()) {
            return "UNBOUNDED " + ifUnbounded;
        }
        long rows = distance.getAsLong();
        return rows == 0 ? "CURRENT ROW" : Math.abs(rows) + (rows < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private static Declined unknown(Aggregate function) {
        String name =
                function.name().equals("SINGLE_VALUE") ? "the check that a subquery gives one row" : function.name();
        return new Declined("Sluice cannot write " + name + " for this database");
    }
}
