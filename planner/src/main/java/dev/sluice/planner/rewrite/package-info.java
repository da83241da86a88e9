/**
 * Rewrites a query's algebra into one with the same rows that asks less of its sources.
 * Every rewrite is optional: the algebra that the binder gives can be run as it is.
 */
@NullMarked
package dev.sluice.planner.rewrite;

import org.jspecify.annotations.NullMarked;
