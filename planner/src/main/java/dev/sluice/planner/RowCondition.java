package dev.sluice.planner;

import dev.sluice.spi.engine.Expression;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A condition on a query's rows, as a test that Sluice runs and as an expression that a database can. */
public record RowCondition(Predicate<@Nullable Object[]> test, Expression expression) {}
