/**
 * The operators that run a plan. Each gives a stream of rows when it is opened, and can be opened again.
 * TableRead is the one that talks to a source.
 */
@NullMarked
package dev.sluice.planner.exec;

import org.jspecify.annotations.NullMarked;
