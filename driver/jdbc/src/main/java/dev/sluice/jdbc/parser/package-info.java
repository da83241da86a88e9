/**
 * Parses statements: LOAD INTO, EXPLAIN, SHOW and the rest.
 * The queries inside them are left to the planner's parser.
 */
@NullMarked
package dev.sluice.jdbc.parser;

import org.jspecify.annotations.NullMarked;
