/**
 * Operators and functions of JSON, which keeps its text, and of JSONB, which keeps only its meaning.
 * Numbers keep their digits in both.
 */
@NullMarked
package dev.sluice.planner.function.json;

import org.jspecify.annotations.NullMarked;
