/** PostgreSQL's protocol: listening, signing in, and the order of a client's messages. */
@NullMarked
package dev.sluice.server.postgres;

import org.jspecify.annotations.NullMarked;
