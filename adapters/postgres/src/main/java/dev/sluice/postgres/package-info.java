/**
 * PostgreSQL as a source and as a warehouse.
 * Rows are staged by binary COPY into a temporary table.
 */
@NullMarked
package dev.sluice.postgres;

import org.jspecify.annotations.NullMarked;
