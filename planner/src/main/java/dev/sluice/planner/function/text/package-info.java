/**
 * Functions of text and of binary, and regular expressions.
 * Lengths and positions count code points or bytes, from 1.
 */
@NullMarked
package dev.sluice.planner.function.text;

import org.jspecify.annotations.NullMarked;
