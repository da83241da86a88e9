package dev.sluice.spi.engine;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Table;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Part of a query, with the meaning that Sluice's SQL gives it. Its rows are in no order. */
public sealed interface Relation {
    /** The type of each field. */
    List<DataType> types();

    /** Some columns of a table, or none if only the number of rows matters. */
    record Read(Table table, List<Column> columns) implements Relation {
        @Override
        public List<DataType> types() {
            return columns.stream().map(Column::type).toList();
        }
    }

    /** Constant rows, of which there may be none. */
    record ConstantRows(List<DataType> types, List<List<Expression.RemoteConstant>> rows) implements Relation {}

    record Selection(Relation input, Expression condition) implements Relation {
        @Override
        public List<DataType> types() {
            return input.types();
        }
    }

    /** The only place where an {@link Expression.Over} can stand. */
    record Project(Relation input, List<Expression> fields) implements Relation {
        @Override
        public List<DataType> types() {
            return fields.stream().map(Expression::type).toList();
        }
    }

    /** Its fields, which the condition refers to as well, are the left's and then the right's. */
    record Join(Join.Kind kind, Relation left, Relation right, Expression condition) implements Relation {
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL
        }

        @Override
        public List<DataType> types() {
            return Stream.concat(left.types().stream(), right.types().stream()).toList();
        }
    }

    /** Its fields are the keys and then the measures. With no key it has exactly one row. */
    record Group(Relation input, List<Expression.Field> keys, List<Expression.Aggregate> measures) implements Relation {
        @Override
        public List<DataType> types() {
            return Stream.concat(
                            keys.stream().map(Expression::type),
                            measures.stream().map(Expression.Aggregate::type))
                    .toList();
        }
    }

    /** The rows that an ORDER BY with an OFFSET or a LIMIT keeps. */
    record Top(Relation input, List<Expression.RemoteSortKey> order, long offset, OptionalLong limit)
            implements Relation {
        @Override
        public List<DataType> types() {
            return input.types();
        }
    }

    /** Each input has the same types. */
    record Combination(Combination.Kind kind, boolean all, List<Relation> inputs) implements Relation {
        public enum Kind {
            UNION,
            INTERSECT,
            EXCEPT
        }

        @Override
        public List<DataType> types() {
            return inputs.get(0).types();
        }
    }
}
