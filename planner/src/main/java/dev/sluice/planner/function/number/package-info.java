/**
 * Arithmetic, and the functions of numbers. An overflow is an error, and exact numbers stay exact
 * wherever the answer has an end.
 */
@NullMarked
package dev.sluice.planner.function.number;

import org.jspecify.annotations.NullMarked;
