/**
 * TO_CHAR, TO_NUMBER, TO_DATE and TO_TIMESTAMP, with PostgreSQL's templates.
 * Names are English, and numbers have a point before their fraction and commas between their thousands.
 */
@NullMarked
package dev.sluice.planner.function.format;

import org.jspecify.annotations.NullMarked;
