/**
 * How functions are declared, and how a call chooses among the overloads of a name.
 * A {@link dev.sluice.planner.function.overload.Signature} is written as the manual would write it.
 */
@NullMarked
package dev.sluice.planner.function.overload;

import org.jspecify.annotations.NullMarked;
