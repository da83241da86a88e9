/**
 * A query as it was written: an immutable tree, in which no name has been looked up yet.
 * The parser makes it and the binder reads it.
 */
@NullMarked
package dev.sluice.planner.syntax;

import org.jspecify.annotations.NullMarked;
