/**
 * Builds the operators that run a query's optimized algebra, and describes them for EXPLAIN.
 * It decides what a database runs whole, how far a LIMIT reaches, and how subqueries are run.
 */
@NullMarked
package dev.sluice.planner.plan;

import org.jspecify.annotations.NullMarked;
