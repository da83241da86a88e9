/**
 * A DuckDB file as a source and as a warehouse.
 * Rows are staged through its appender into a temporary table.
 */
@NullMarked
package dev.sluice.duckdb;

import org.jspecify.annotations.NullMarked;
