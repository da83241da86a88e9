/**
 * SQLite as a source, through a driver that the user supplies.
 * It differs from any other driver only in how its types are read.
 */
@NullMarked
package dev.sluice.sqlite;

import org.jspecify.annotations.NullMarked;
