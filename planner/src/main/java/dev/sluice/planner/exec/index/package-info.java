/**
 * Finds the held rows that meet equalities and inequalities, without going through them all.
 * Joins and subqueries share it, in memory and on disk.
 */
@NullMarked
package dev.sluice.planner.exec.index;

import org.jspecify.annotations.NullMarked;
