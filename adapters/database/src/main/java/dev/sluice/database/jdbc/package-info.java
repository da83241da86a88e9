/**
 * Databases that are reached through a JDBC driver: connections, statements, results and types.
 * A driver that no module knows is read through {@link dev.sluice.database.jdbc.GenericDialect}.
 */
@NullMarked
package dev.sluice.database.jdbc;

import org.jspecify.annotations.NullMarked;
