/**
 * What all SQL databases share. {@link dev.sluice.database.DatabaseType} is the interface that each one's module implements,
 * and a {@link dev.sluice.database.DatabaseSession} is one use of a database.
 */
@NullMarked
package dev.sluice.database;

import org.jspecify.annotations.NullMarked;
