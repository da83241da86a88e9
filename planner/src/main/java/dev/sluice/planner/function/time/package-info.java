/**
 * Operators and functions of dates, times and intervals.
 * An instant is taken in UTC unless a call names a zone, and names are English.
 */
@NullMarked
package dev.sluice.planner.function.time;

import org.jspecify.annotations.NullMarked;
