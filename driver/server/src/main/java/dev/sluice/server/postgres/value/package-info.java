/** Values and rows in PostgreSQL's formats: text, binary, and those of COPY. */
@NullMarked
package dev.sluice.server.postgres.value;

import org.jspecify.annotations.NullMarked;
