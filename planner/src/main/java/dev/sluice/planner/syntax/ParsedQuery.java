package dev.sluice.planner.syntax;

import java.util.List;

/**
 * A whole query.
 *
 * @param statedValues each constant that the text compares a column with for equality
 */
public record ParsedQuery(QueryNode root, List<StatedValue> statedValues) {
    public record StatedValue(String column, ExpressionNode value) {}
}
