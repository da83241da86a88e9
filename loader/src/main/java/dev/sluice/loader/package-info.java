/**
 * Loads: their modes and options, the layout of the target, the statements that publish rows, and the log.
 * It knows a database only as a {@link dev.sluice.database.warehouse.Warehouse}.
 */
@NullMarked
package dev.sluice.loader;

import org.jspecify.annotations.NullMarked;
