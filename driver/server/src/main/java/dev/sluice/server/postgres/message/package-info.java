/** The messages of PostgreSQL's protocol as bytes, and its errors. */
@NullMarked
package dev.sluice.server.postgres.message;

import org.jspecify.annotations.NullMarked;
