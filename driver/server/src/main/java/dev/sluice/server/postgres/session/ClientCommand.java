package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.jdbc.postgres.PgDescription;
import dev.sluice.jdbc.postgres.PgParameter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A statement from a client: one of Sluice's, or one that acts on the session. */
@FunctionalInterface
public interface ClientCommand {
    CommandOutcome run(ClientSession session, List<PgParameter> values);

    /** Validates the statement, given the OIDs of the types that the client has declared for its parameters. */
    default PgDescription describe(ClientSession session, List<Integer> declared) {
        return description(declared, Optional.empty());
    }

    /** Whether its outcome is {@link CommandOutcome.Rows}. Such a statement changes nothing until its rows are read. */
    default boolean givesRows() {
        return false;
    }

    /** Whether it may run in a transaction that has failed. */
    default boolean outlivesFailure() {
        return false;
    }

    /** A statement that acts on the session, and answers with a tag. */
    static ClientCommand of(String tag, Consumer<ClientSession> action) {
        return (session, values) -> {
            action.accept(session);
            return new CommandOutcome.Done(tag);
        };
    }

    /** For a statement that uses no parameters, which a client may declare all the same. */
    static PgDescription description(List<Integer> declared, Optional<List<PgColumn>> columns) {
        return new PgDescription(
                declared.stream()
                        .map(oid -> PgValueType.ofOid(oid).orElse(PgValueType.of(PgType.TEXT)))
                        .toList(),
                columns);
    }
}
