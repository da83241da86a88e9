/**
 * What the loader needs of a database: a {@link dev.sluice.database.warehouse.Warehouse} has its limits, names and DDL,
 * and a {@link dev.sluice.database.warehouse.Workspace} stages and publishes one load.
 */
@NullMarked
package dev.sluice.database.warehouse;

import org.jspecify.annotations.NullMarked;
