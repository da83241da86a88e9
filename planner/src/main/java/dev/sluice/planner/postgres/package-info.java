/**
 * PostgreSQL's dialect, for clients that believe they talk to PostgreSQL: its types, and its meanings where
 * Sluice's own differ. {@link dev.sluice.planner.postgres.PgDialect} is the way in.
 */
@NullMarked
package dev.sluice.planner.postgres;

import org.jspecify.annotations.NullMarked;
