package dev.sluice.spi.engine;

import dev.sluice.spi.DataType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A value computed from a row. Whatever is constant has been worked out. */
public sealed interface Expression {
    DataType type();

    /** A field of the input, counted from 0. */
    record Field(int index, DataType type) implements Expression {}

    record RemoteConstant(@Nullable Object value, DataType type) implements Expression {}

    record RemoteCast(Expression operand, DataType type) implements Expression {}

    /**
     * An operator or a function, by its name in Sluice's SQL in upper case: {@code +}, {@code AND}, {@code IS NULL},
     * {@code ||}, {@code DATE_TRUNC}. The two sides of a comparison have one type. Further:
     *
     * <ul>
     *   <li>{@code CASE} takes conditions and results in turn, and last the result of ELSE.
     *   <li>{@code IN} takes a value and then constants of its type, none of them NULL.
     *   <li>{@code -} with one argument negates it.
     *   <li>A time plus or minus an interval is {@code TIMESTAMPADD} of the constant unit {@code month}, {@code day} or
     *       {@code microsecond}, a constant amount and the time. Its type is the time's, which may be DATE.
     * </ul>
     */
    record RemoteCall(String name, List<Expression> arguments, DataType type) implements Expression {}

    /** Inside a subquery, one of its {@link RemoteSubquery#outerValues}, counted from 0. */
    record Outer(int index, DataType type) implements Expression {}

    /**
     * A query with one field, as a value or a condition.
     *
     * @param outerValues what it reads of the row outside it; none unless it is correlated
     * @param subject for IN, the value that is looked for, which has the field's type
     */
    record RemoteSubquery(
            Use use, Relation relation, List<Expression> outerValues, Optional<Expression> subject, DataType type)
            implements Expression {
        public enum Use {
            /** The relation has at most one row. */
            VALUE,
            EXISTS,
            IN
        }
    }

    /**
     * A function over a window.
     *
     * @param frame empty for SQL's default frame, and for the functions that take none
     */
    record Over(Aggregate function, List<Expression> partition, List<RemoteSortKey> order, Optional<RowsFrame> frame)
            implements Expression {
        @Override
        public DataType type() {
            return function.type();
        }
    }

    /**
     * An aggregate or window function. {@code COUNT} with no argument counts rows.
     *
     * @param filter the condition of FILTER
     */
    record Aggregate(
            String name, List<Expression> arguments, boolean distinct, Optional<Expression> filter, DataType type) {}

    record RemoteSortKey(Expression value, boolean descending, boolean nullsFirst) {}

    /** ROWS BETWEEN two distances from the current row, each negative before it and empty if unbounded. */
    record RowsFrame(OptionalLong start, OptionalLong end) {}
}
