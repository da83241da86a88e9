/**
 * Loads: their modes and options, the layout of the target, the checks on each value, and the log.
 * It knows a database only as a {@link dev.sluice.database.warehouse.Warehouse}.
 */
@NullMarked
package dev.sluice.loader;

import org.jspecify.annotations.NullMarked;
