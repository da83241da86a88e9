/**
 * What Sluice adds to Calcite's relational algebra: subqueries as functions of their outer values, and a few kinds of rel.
 * The binder builds these, the rewrites rearrange them, and the plan runs them.
 */
@NullMarked
package dev.sluice.planner.algebra;

import org.jspecify.annotations.NullMarked;
