package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.postgres.PgDescription;

/** A statement that has been parsed and described. */
public record PreparedCommand(ClientCommand command, PgDescription description) {}
