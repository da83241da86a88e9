package dev.sluice.database.sql;

import static java.util.stream.Collectors.joining;

import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes constants and casts, and hands each other kind of expression to its own writer.
 *
 * @param fields what each field of the input is
 * @param trusting whether the database's own rounding, casts and letter case will do
 * @param select the writer of the SELECT that the expressions are part of
 */
record ExpressionWriter(SqlDialect dialect, boolean trusting, List<SqlTerm> fields, SelectWriter select) {
    SqlTerm write(Expression expression) throws Declined {
        if (expression instanceof Expression.Field field) {
            return fields.get(field.index());
        }
        if (expression instanceof Expression.RemoteConstant constant) {
            return constant(constant.value(), constant.type());
        }
        if (expression instanceof Expression.RemoteCast cast) {
            return cast(write(cast.operand()), cast.type());
        }
        if (expression instanceof Expression.Outer outer) {
            return select.outerValue(outer.index());
        }
        if (expression instanceof Expression.RemoteSubquery subquery) {
            return new SubqueryWriter(this).write(subquery);
        }
        return expression instanceof Expression.Over over
                ? new AggregateWriter(this).over(over)
                : new CallWriter(this).write((Expression.RemoteCall) expression);
    }

    List<SqlTerm> write(List<? extends Expression> expressions) throws Declined {
        List<SqlTerm> terms = new ArrayList<>();
        for (Expression expression : expressions) {
            terms.add(write(expression));
        }
        return terms;
    }

    String order(List<Expression.RemoteSortKey> keys) throws Declined {
        List<String> written = new ArrayList<>();
        for (Expression.RemoteSortKey key : keys) {
            if (!(key.value() instanceof Expression.RemoteConstant)) {
                written.add(dialect.sortKey(
                        dialect.sortable(write(key.value())), key.descending(), key.nullsFirst(), true));
            }
        }
        return written.isEmpty() ? "" : written.stream().collect(joining(", ", " ORDER BY ", ""));
    }

    void requireTrust(String what) throws Declined {
        if (!trusting) {
            throw new Declined("the database may have other rules for " + what);
        }
    }

    SqlTerm constant(@Nullable Object value, DataType type) throws Declined {
        if (value == null) {
            return new SqlTerm(
                    dialect.cast("NULL", type.equals(DataType.ANY_DECIMAL) ? DataType.decimal(1, 0) : type), type, 0);
        }
        if (!new PredicateWriter(dialect).canWrite(value)) {
            throw new Declined("one of its constants cannot be written for the database");
        }
        if (value instanceof BigDecimal decimal) {
            return new SqlTerm("(" + dialect.literal(decimal) + ")", type, Math.max(0, decimal.scale()));
        }
        if (type.kind().isInteger()) {
            return SqlTerm.of(((Number) value).longValue() < 0 ? "(" + value + ")" : value.toString(), type);
        }
        if (value instanceof Boolean truth) {
            return SqlTerm.of(truth ? "(1 = 1)" : "(1 = 0)", type);
        }
        dialect.require(SqlDialect.Feature.ALL_TYPES, "a " + type.kind() + " constant");
        return SqlTerm.of(
                type.kind().isFloatingPoint() || type.kind().isText()
                        ? dialect.cast(dialect.text(Values.toText(value)), type)
                        : dialect.literal(value),
                type);
    }

    SqlTerm cast(SqlTerm term, DataType type) throws Declined {
        Kind from = term.kind();
        Kind to = type.kind();
        boolean widens = term.isExact() && isRoomier(type, term);
        if (widens && from.isInteger() && dialect.has(SqlDialect.Feature.EXPRESSIONS)) {
            // The value stays the same, but ABS or a sum of it would overflow in the narrower type.
            return new SqlTerm(dialect.cast(term.sql(), to.isInteger() ? type : DataType.decimal(20, 0)), type, 0);
        }
        if ((from == to && to != Kind.DECIMAL) || term.type().equals(type) || widens) {
            return new SqlTerm(term.sql(), type, term.scale());
        }
        dialect.require(SqlDialect.Feature.EXPRESSIONS, "a CAST");
        if (from.isDated() && to.isDated()) {
            String timestamp = from == Kind.INSTANT
                    ? dialect.inUtc(term.sql(), DataType.TIMESTAMP)
                    : from == Kind.DATE ? dialect.cast(term.sql(), DataType.TIMESTAMP) : term.sql();
            return SqlTerm.of(
                    to == Kind.INSTANT
                            ? dialect.inUtc(timestamp, type)
                            : to == Kind.DATE ? dialect.cast(timestamp, type) : timestamp,
                    type);
        }
        if (from == Kind.DECIMAL && (to.isInteger() || to == Kind.DECIMAL)) {
            return SqlTerm.of(dialect.cast("ROUND(" + term + ", " + Math.max(0, type.scale()) + ")", type), type);
        }
        boolean sure = (from.isInteger() && (to.isNumber() || to.isText()))
                || (from.isNumber() && to.isFloatingPoint())
                || (from == Kind.DATE && to.isText());
        if (!sure) {
            requireTrust("a CAST from " + from + " to " + to);
        }
        return SqlTerm.of(dialect.cast(term.sql(), type), type);
    }

    private static boolean isRoomier(DataType type, SqlTerm term) {
        return type.equals(DataType.ANY_DECIMAL)
                || (term.kind().isInteger()
                        && type.kind().isInteger()
                        && type.kind().compareTo(term.kind()) > 0);
    }
}
