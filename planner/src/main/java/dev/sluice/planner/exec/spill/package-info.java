/**
 * Holds rows in memory while the pool allows, and on disk after that.
 * Every operator that spills does so through a RowBuffer or a RowSorter, in a SpillSpace of its own.
 */
@NullMarked
package dev.sluice.planner.exec.spill;

import org.jspecify.annotations.NullMarked;
