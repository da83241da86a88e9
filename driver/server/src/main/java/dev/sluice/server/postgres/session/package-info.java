/** What a PostgreSQL client keeps on the server: its settings, transaction, prepared statements and cursors. */
@NullMarked
package dev.sluice.server.postgres.session;

import org.jspecify.annotations.NullMarked;
