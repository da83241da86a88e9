/**
 * Translates between the planner's conditions and the filters that the SPI offers to a table.
 * A translation may pass more rows than its condition, and then says so, but never fewer.
 */
@NullMarked
package dev.sluice.planner.filter;

import org.jspecify.annotations.NullMarked;
