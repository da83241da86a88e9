/**
 * PostgreSQL's pg_catalog and information_schema over a session's sources, with the functions that read them.
 * They are tables like any other, which Sluice's own engine queries.
 */
@NullMarked
package dev.sluice.jdbc.pgcatalog;

import org.jspecify.annotations.NullMarked;
