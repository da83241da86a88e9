/**
 * Gives a parsed query its meaning: looks up names by PostgreSQL's rules, checks them, and builds Calcite's algebra.
 * The types of values and the choice among a function's overloads are left to the function package.
 */
@NullMarked
package dev.sluice.planner.bind;

import org.jspecify.annotations.NullMarked;
