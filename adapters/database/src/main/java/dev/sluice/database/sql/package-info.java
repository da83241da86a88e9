/**
 * Writes a scan's filters and whole relations in a database's own SQL, so that they give Sluice's answer.
 * The writers know no database: they ask a {@link dev.sluice.database.sql.SqlDialect}.
 */
@NullMarked
package dev.sluice.database.sql;

import org.jspecify.annotations.NullMarked;
