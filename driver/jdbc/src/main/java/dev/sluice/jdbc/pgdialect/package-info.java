/**
 * PostgreSQL's dialect, for clients that believe they talk to PostgreSQL: its types, and its meanings where
 * Sluice's own differ. {@link dev.sluice.jdbc.pgdialect.PgDialect} is the way in.
 */
@NullMarked
package dev.sluice.jdbc.pgdialect;

import org.jspecify.annotations.NullMarked;
