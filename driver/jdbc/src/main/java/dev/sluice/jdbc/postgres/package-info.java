/**
 * A session as PostgreSQL's clients see it: statements with PostgreSQL's types, and the functions that tell of the
 * session. {@link dev.sluice.jdbc.postgres.PgQueries} is the way in.
 */
@NullMarked
package dev.sluice.jdbc.postgres;

import org.jspecify.annotations.NullMarked;
