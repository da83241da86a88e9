package dev.sluice.database.sql;

import static java.util.stream.Collectors.joining;

import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;
import dev.sluice.spi.engine.Expression.RemoteCall;
import dev.sluice.spi.text.LikePattern;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** Writes operators and scalar functions. */
record CallWriter(ExpressionWriter terms) {
    private static final Set<String> UNITS =
            Set.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");

    SqlTerm write(RemoteCall call) throws Declined {
        String name = call.name();
        if (PredicateWriter.OPERATORS.contains(name)) {
            List<SqlTerm> operands = terms.write(
                    call.arguments().stream().map(CallWriter::unwidened).toList());
            return term(call, "(" + predicates().exact(name, operands) + ")");
        }
        List<SqlTerm> args = terms.write(call.arguments());
        return switch (name) {
            case "LIKE" -> {
                terms.dialect().require(SqlDialect.Feature.ALL_TYPES, name);
                yield like(call, args.get(0));
            }
            case "AND", "OR" -> infix(call, " " + name + " ", args);
            case "NOT" -> term(call, "(NOT " + args.get(0) + ")");
            default -> {
                terms.dialect().require(SqlDialect.Feature.EXPRESSIONS, name);
                yield function(call, args);
            }
        };
    }

    private PredicateWriter predicates() {
        return new PredicateWriter(terms.dialect());
    }

    /** Databases compare exact numbers exactly, and a needless cast would keep them from using an index. */
    private static Expression unwidened(Expression side) {
        if (side instanceof Expression.RemoteCast cast
                && cast.operand().type().kind().isInteger()
                && (cast.type().equals(DataType.ANY_DECIMAL)
                        || (cast.type().kind().isInteger()
                                && cast.type()
                                                .kind()
                                                .compareTo(cast.operand().type().kind())
                                        > 0))) {
            return unwidened(cast.operand());
        }
        if (side instanceof Expression.RemoteCast cast && cast.type().kind() == Kind.DECIMAL) {
            DataType from = cast.operand().type();
            int whole = from.kind().isInteger()
                    ? (from.kind() == Kind.BIGINT ? 19 : from.kind() == Kind.INTEGER ? 10 : 5)
                    : from.precision() - from.scale();
            boolean sized = from.kind().isInteger() || (from.kind() == Kind.DECIMAL && from.scale() >= 0);
            return sized
                            && cast.type().scale() >= Math.max(0, from.scale())
                            && cast.type().precision() - cast.type().scale() >= whole
                    ? cast.operand()
                    : side;
        }
        return side;
    }

    private SqlTerm function(RemoteCall call, List<SqlTerm> args) throws Declined {
        String name = call.name();
        return switch (name) {
            case "IS TRUE", "IS NOT FALSE" -> term(call, "COALESCE(" + args.get(0) + ", " + name.contains("NOT") + ")");
            case "IS FALSE", "IS NOT TRUE" ->
                term(call, "COALESCE(NOT " + args.get(0) + ", " + name.contains("NOT") + ")");
            case "IS DISTINCT FROM", "IS NOT DISTINCT FROM" -> distinctness(call, args);
            case "CASE" -> choice(call, args);
            case "COALESCE" -> coalesce(call, args);
            case "+", "-", "*", "/", "%", "MOD" -> new ArithmeticWriter(terms).write(call, args);
            case "ABS" ->
                args.get(0)
                        .as("ABS("
                                + (call.type().kind().isInteger()
                                        ? terms.dialect().cast(args.get(0).sql(), call.type())
                                        : args.get(0))
                                + ")");
            case "ROUND", "FLOOR", "CEIL", "CEILING" -> rounding(call, args);
            case "ILIKE" -> like(call, args.get(0));
            case "TIMESTAMPADD", "DATEADD", "DATE_TRUNC", "EXTRACT", "DATE_PART" ->
                time(call, unit(call), args.get(args.size() - 1));
            case "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND" ->
                time(call, Names.fold(name), args.get(0));
            case "DATE" -> terms.cast(args.get(0), DataType.DATE);
            case "UNIX_DATE" ->
                term(
                        call,
                        terms.dialect()
                                .daysSinceEpoch(
                                        terms.cast(args.get(0), DataType.DATE).sql()));
            case "CURRENT_DATE", "CURRENT_TIMESTAMP", "LOCALTIMESTAMP" ->
                terms.cast(SqlTerm.of("CURRENT_TIMESTAMP", DataType.INSTANT), call.type());
            default -> text(call, args);
        };
    }

    private SqlTerm text(RemoteCall call, List<SqlTerm> given) throws Declined {
        String name = call.name();
        if (given.isEmpty() || given.get(0).kind() == Kind.BINARY) {
            throw unknown(name);
        }
        boolean counted = Set.of("SUBSTRING", "SUBSTR", "LEFT", "RIGHT").contains(name);
        List<SqlTerm> args = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            args.add(
                    counted && i > 0
                            ? terms.constant(number(call, i, 1), DataType.INTEGER)
                            : terms.cast(given.get(i), DataType.VARCHAR));
        }
        return switch (name) {
            case "||" -> infix(call, " || ", args);
            case "CONCAT" ->
                infix(
                        call,
                        " || ",
                        args.stream()
                                .map(part -> part.as("COALESCE(" + part + ", '')"))
                                .toList());
            case "LENGTH", "LEN", "CHAR_LENGTH", "CHARACTER_LENGTH" -> apply(call, "LENGTH", args);
            case "SUBSTRING", "SUBSTR" -> apply(call, "SUBSTRING", args);
            case "LEFT", "RIGHT", "REPLACE", "STRPOS" -> apply(call, name, args);
            case "BTRIM", "LTRIM", "RTRIM" -> trim(call, args);
            case "UPPER", "LOWER" -> {
                if (!terms.dialect().has(SqlDialect.Feature.CASE_MAPPING)) {
                    terms.requireTrust("letter case");
                }
                yield apply(call, name, args);
            }
            default -> throw unknown(name);
        };
    }

    private static Declined unknown(String name) {
        return new Declined("Sluice cannot write " + name + " for this database");
    }

    private SqlTerm trim(RemoteCall call, List<SqlTerm> args) {
        String characters = args.size() > 1 ? args.get(1).sql() : "' '";
        String start =
                call.name().equals("RTRIM") ? args.get(0).sql() : "LTRIM(" + args.get(0) + ", " + characters + ")";
        return term(call, call.name().equals("LTRIM") ? start : "RTRIM(" + start + ", " + characters + ")");
    }

    private SqlTerm distinctness(RemoteCall call, List<SqlTerm> args) throws Declined {
        String same = "COALESCE(" + predicates().exact("=", args) + ", " + args.get(0) + " IS NULL AND " + args.get(1)
                + " IS NULL)";
        return term(call, call.name().contains("NOT") ? same : "(NOT " + same + ")");
    }

    private SqlTerm choice(RemoteCall call, List<SqlTerm> args) throws Declined {
        StringBuilder sql = new StringBuilder("CASE");
        int scale = 0;
        for (int i = 0; i < args.size(); i++) {
            boolean condition = i % 2 == 0 && i < args.size() - 1;
            SqlTerm part = condition ? args.get(i) : terms.cast(args.get(i), call.type());
            sql.append(condition ? " WHEN " : i % 2 == 1 ? " THEN " : " ELSE ").append(part);
            scale = Math.max(scale, part.scale());
        }
        return new SqlTerm(sql + " END", call.type(), scale);
    }

    private static SqlTerm coalesce(RemoteCall call, List<SqlTerm> args) {
        int scale = args.stream().mapToInt(SqlTerm::scale).max().orElse(0);
        return args.size() == 1
                ? args.get(0)
                : new SqlTerm(apply(call, "COALESCE", args).sql(), call.type(), scale);
    }

    /** Databases round doubles each in their own way. */
    private SqlTerm rounding(RemoteCall call, List<SqlTerm> args) throws Declined {
        SqlTerm number = args.get(0);
        int places = args.size() > 1 ? (int) number(call, 1, 0) : 0;
        if (number.kind().isInteger()) {
            return number;
        }
        if (!call.name().equals("ROUND")) {
            if (places > 0) {
                throw unknown(call.name() + " with places");
            }
            return new SqlTerm((call.name().equals("FLOOR") ? "FLOOR(" : "CEIL(") + number + ")", call.type(), 0);
        }
        if (!number.isExact()) {
            terms.requireTrust("rounding a " + number.kind());
            return term(
                    call,
                    terms.dialect()
                            .cast(
                                    "ROUND(" + terms.dialect().cast(number.sql(), DataType.decimal(38, 18)) + ", "
                                            + places + ")",
                                    call.type()));
        }
        return new SqlTerm("ROUND(" + number + ", " + places + ")", call.type(), places);
    }

    private SqlTerm like(RemoteCall call, SqlTerm text) throws Declined {
        String written = string(call, 1);
        OptionalInt escape = (call.arguments().size() > 2 ? string(call, 2) : "")
                .codePoints()
                .findFirst();
        boolean anyCase = call.name().equals("ILIKE");
        if (anyCase) {
            terms.requireTrust("letter case");
        }
        if (!predicates().canWrite(written)) {
            throw unknown("that pattern");
        }
        try {
            LikePattern pattern = LikePattern.parse(written, escape);
            return term(
                    call,
                    "(" + predicates().like(text.sql(), pattern, sql -> anyCase ? "LOWER(" + sql + ")" : sql) + ")");
        } catch (SluiceException e) {
            throw new Declined("a LIKE pattern ends with its escape character");
        }
    }

    /** Every function of time works on a timestamp in UTC, so that none depends on the session's zone. */
    private SqlTerm time(RemoteCall call, String unit, SqlTerm time) throws Declined {
        if (!time.kind().isDated()) {
            throw unknown(call.name() + " of a " + time.kind());
        }
        String timestamp = terms.cast(time, DataType.TIMESTAMP).sql();
        if (call.name().endsWith("ADD")
                && Set.of("month", "day", "hour", "minute", "second", "microsecond")
                        .contains(unit)) {
            String moved = terms.dialect().add(unit, number(call, 1, Long.MIN_VALUE), timestamp);
            return terms.cast(SqlTerm.of(moved, DataType.TIMESTAMP), call.type());
        }
        if (call.name().equals("DATE_TRUNC") && UNITS.contains(unit)) {
            return terms.cast(SqlTerm.of(terms.dialect().truncate(unit, timestamp), DataType.TIMESTAMP), call.type());
        }
        if (call.type().equals(DataType.BIGINT) && (UNITS.contains(unit) || unit.equals("dow") || unit.equals("doy"))) {
            return term(call, terms.dialect().extract(unit, timestamp));
        }
        throw unknown(call.name() + " of a " + unit);
    }

    private static String unit(RemoteCall call) throws Declined {
        return Names.fold(string(call, 0));
    }

    private static String string(RemoteCall call, int index) throws Declined {
        if (call.arguments().get(index) instanceof Expression.RemoteConstant constant
                && constant.value() instanceof String text) {
            return text;
        }
        throw unknown(call.name() + " with that argument");
    }

    /** A constant whole number, no lower than those on which databases agree. */
    private static long number(RemoteCall call, int index, long lowest) throws Declined {
        if (call.arguments().get(index) instanceof Expression.RemoteConstant constant
                && constant.type().kind().isInteger()
                && constant.value() instanceof Number number
                && number.longValue() >= lowest) {
            return number.longValue();
        }
        throw unknown(call.name() + " with that argument");
    }

    private static SqlTerm infix(RemoteCall call, String operator, List<SqlTerm> args) {
        return term(call, args.stream().map(SqlTerm::sql).collect(joining(operator, "(", ")")));
    }

    private static SqlTerm apply(RemoteCall call, String function, List<SqlTerm> args) {
        return term(call, function + infix(call, ", ", args));
    }

    private static SqlTerm term(RemoteCall call, String sql) {
        return SqlTerm.of(sql, call.type());
    }
}
