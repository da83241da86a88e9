/**
 * Runs aggregates: over the groups of a GROUP BY, and over ranges of sorted rows.
 * What an aggregate keeps, for DISTINCT, an order or its result, spills to disk.
 */
@NullMarked
package dev.sluice.planner.exec.group;

import org.jspecify.annotations.NullMarked;
