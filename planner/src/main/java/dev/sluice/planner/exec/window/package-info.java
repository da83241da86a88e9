/**
 * Window functions: partitions, frames, and the functions over them.
 * The operator holds all of its input.
 */
@NullMarked
package dev.sluice.planner.exec.window;

import org.jspecify.annotations.NullMarked;
