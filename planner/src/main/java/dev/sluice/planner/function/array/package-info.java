/**
 * Arrays and rows, and the functions that make a series of rows.
 * An array of several dimensions is an array of arrays that all have one size.
 */
@NullMarked
package dev.sluice.planner.function.array;

import org.jspecify.annotations.NullMarked;
