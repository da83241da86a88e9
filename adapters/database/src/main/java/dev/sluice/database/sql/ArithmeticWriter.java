package dev.sluice.database.sql;

import dev.sluice.spi.DataType;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression.RemoteCall;
import java.util.List;

/** Writes {@code + - * / %}, with each operand in the type that Sluice would work in. */
record ArithmeticWriter(ExpressionWriter terms) {
    SqlTerm write(RemoteCall call, List<SqlTerm> args) throws Declined {
        SqlTerm left = args.get(0);
        if (args.size() == 1) {
            return left.as("(-"
                    + (call.type().kind().isInteger() ? terms.dialect().cast(left.sql(), call.type()) : left) + ")");
        }
        String operator = call.name().equals("MOD") ? "%" : call.name();
        return call.type().kind() == DataType.Kind.DECIMAL
                ? decimal(left, operator, args.get(1), call.type())
                : plain(left, operator, args.get(1), call.type());
    }

    private SqlTerm plain(SqlTerm left, String operator, SqlTerm right, DataType type) throws Declined {
        if (operator.equals("%") && !(left.kind().isInteger() && right.kind().isInteger())) {
            throw new Declined("it takes the remainder of a fraction");
        }
        // A remainder has its divisor's type, which may be too narrow for its dividend.
        DataType working = operator.equals("%") ? DataType.BIGINT : type;
        SqlTerm first = SqlTerm.of(terms.dialect().cast(left.sql(), working), working);
        SqlTerm second = SqlTerm.of(terms.dialect().cast(right.sql(), working), working);
        boolean divides = operator.equals("/") || operator.equals("%");
        return SqlTerm.of(
                divides
                        ? terms.dialect().divide(first, operator, second)
                        : "(" + first + " " + operator + " " + second + ")",
                type);
    }

    private SqlTerm decimal(SqlTerm left, String operator, SqlTerm right, DataType type) throws Declined {
        int wider = Math.max(left.scale(), right.scale());
        return switch (operator) {
            case "+", "-" -> new SqlTerm("(" + left + " " + operator + " " + right + ")", type, wider);
            case "*" -> {
                int scale = left.scale() + right.scale();
                yield new SqlTerm(
                        exactOr(() -> terms.dialect().product(left, right, type, scale), left, "*", right),
                        type,
                        scale);
            }
            case "/" ->
                new SqlTerm(
                        exactOr(() -> terms.dialect().quotient(left, right), left, "/", right),
                        type,
                        Math.max(wider, SqlDialect.QUOTIENT_SCALE));
            default -> throw new Declined("it takes the remainder of a fraction");
        };
    }

    /** Where the database's own rounding will do, it can always work in doubles. */
    private String exactOr(SqlTerm.DeclinableSql exact, SqlTerm left, String operator, SqlTerm right) throws Declined {
        try {
            return exact.write();
        } catch (Declined e) {
            if (!terms.trusting()) {
                throw e;
            }
            return plain(left, operator, right, DataType.DOUBLE).sql();
        }
    }
}
