package dev.sluice.planner.syntax;

import dev.sluice.spi.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An expression. Syntax that only spells a call in its own way, such as {@code TRIM(x FROM y)}, is that call here. */
public sealed interface ExpressionNode {
    TextPosition at();

    /** Text in quotes is a String, and has no type yet. Any other value is of a class that {@link DataType} gives. */
    record Literal(TextPosition at, @Nullable Object value) implements ExpressionNode {}

    /** A {@code ?}, numbered from 0 through the whole statement. */
    record Placeholder(TextPosition at, int index) implements ExpressionNode {}

    /** A column, perhaps after its table's name. It is quoted if its last part is. */
    record NameNode(TextPosition at, List<String> parts, boolean quoted) implements ExpressionNode {
        public String last() {
            return parts.get(parts.size() - 1);
        }
    }

    /** {@code *} or {@code table.*}, less the columns after EXCEPT. */
    record Star(TextPosition at, List<String> table, List<NameNode> except) implements ExpressionNode {}

    /** An operator, by its symbol or its keywords in upper case. ROW and ARRAY construct those values. */
    record Operation(TextPosition at, String name, List<ExpressionNode> operands) implements ExpressionNode {
        public static Operation of(TextPosition at, String name, ExpressionNode... operands) {
            return new Operation(at, name, List.of(operands));
        }
    }

    /**
     * A call of a function of any kind.
     *
     * @param name as written, perhaps after a schema's
     * @param argumentNames for each argument, the name before {@code =>} or empty text
     */
    record FunctionCall(
            TextPosition at,
            List<String> name,
            List<ExpressionNode> arguments,
            List<String> argumentNames,
            CallClauses clauses)
            implements ExpressionNode {
        public static FunctionCall of(TextPosition at, String name, List<ExpressionNode> arguments) {
            return new FunctionCall(
                    at, List.of(name), arguments, Collections.nCopies(arguments.size(), ""), CallClauses.NONE);
        }

        /** The same call of another function. */
        public FunctionCall renamed(String function) {
            return new FunctionCall(at, List.of(function), arguments, argumentNames, clauses);
        }

        /** The name in upper case, with any schema but pg_catalog. */
        public String qualifiedFunction() {
            return String.join(".", name).toUpperCase(Locale.ROOT).replaceFirst("^PG_CATALOG\\.", "");
        }

        /** The name without its schema, in upper case. */
        public String function() {
            return name.get(name.size() - 1).toUpperCase(Locale.ROOT);
        }
    }

    /**
     * What only an aggregate or a window function can have.
     *
     * @param withinGroup whether the order was written after WITHIN GROUP, and not among the arguments
     */
    record CallClauses(
            boolean distinct,
            List<SortItem> order,
            boolean withinGroup,
            Optional<ExpressionNode> filter,
            boolean ignoreNulls,
            Optional<WindowNode> window) {
        public static final CallClauses NONE =
                new CallClauses(false, List.of(), false, Optional.empty(), false, Optional.empty());
    }

    /** With {@code lenient} it is TRY_CAST. */
    record Cast(TextPosition at, ExpressionNode operand, TypeName type, boolean lenient) implements ExpressionNode {}

    /** {@code CASE subject WHEN ...}. The branches are values and results in turn, and last the result of ELSE. */
    record SimpleCase(TextPosition at, ExpressionNode subject, List<ExpressionNode> branches)
            implements ExpressionNode {}

    record Between(TextPosition at, ExpressionNode value, ExpressionNode low, ExpressionNode high, boolean symmetric)
            implements ExpressionNode {}

    record InList(TextPosition at, ExpressionNode value, List<ExpressionNode> members) implements ExpressionNode {}

    /**
     * {@code value operator ANY (members)}, over a subquery or an array. IN and ALL are written in terms of this.
     *
     * @param negated whether the operator's result is negated for each member
     */
    record Any(TextPosition at, ExpressionNode value, String operator, boolean negated, ExpressionNode members)
            implements ExpressionNode {}

    /** {@code (row).name}, or in a select list {@code (row).*}. */
    record FieldOf(TextPosition at, ExpressionNode row, String name) implements ExpressionNode {
        public static final String ALL = "*";
    }

    /** A query in parentheses. Two in one place that have the same {@code text} mean the same. */
    record Subquery(TextPosition at, SubqueryUse use, QueryNode query, Supplier<String> text)
            implements ExpressionNode {
        public enum SubqueryUse {
            VALUE,
            EXISTS,
            ARRAY
        }
    }
}
