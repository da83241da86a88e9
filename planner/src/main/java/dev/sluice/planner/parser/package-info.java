/**
 * Reads SQL text by recursive descent, with PostgreSQL's precedence and spellings, in time linear in its length.
 * A word is a keyword only where the grammar looks for one, so all but a few can be names.
 */
@NullMarked
package dev.sluice.planner.parser;

import org.jspecify.annotations.NullMarked;
