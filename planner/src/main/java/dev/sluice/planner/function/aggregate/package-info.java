/**
 * The aggregate functions. Each overload is one object that the binder puts in a plan,
 * and from which the operators get its {@link dev.sluice.planner.eval.Accumulator}.
 */
@NullMarked
package dev.sluice.planner.function.aggregate;

import org.jspecify.annotations.NullMarked;
