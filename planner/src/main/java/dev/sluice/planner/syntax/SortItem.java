package dev.sluice.planner.syntax;

/** One key of an ORDER BY. */
public record SortItem(ExpressionNode value, boolean descending, boolean nullsFirst) {}
