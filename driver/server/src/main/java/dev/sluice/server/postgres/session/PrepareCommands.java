package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.jdbc.postgres.PgDescription;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.spi.RowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses PREPARE, EXECUTE and DEALLOCATE. They share their names with the statements that the protocol prepares. */
final class PrepareCommands {
    private PrepareCommands() {}

    static Optional<ClientCommand> parse(TokenCursor in) {
        if (in.accept("PREPARE")) {
            return Optional.of(prepare(in));
        }
        if (!in.peek(1).is("ON") && in.accept("EXECUTE")) {
            return Optional.of(new ExecutePrepared(in.label(), listed(in, arguments -> "SELECT " + arguments)));
        }
        if (!in.accept("DEALLOCATE", "PREPARE") && !in.accept("DEALLOCATE")) {
            return Optional.empty();
        }
        if (in.accept("ALL")) {
            return Optional.of(ClientCommand.of("DEALLOCATE ALL", ClientSession::forgetStatements));
        }
        String name = in.label();
        return Optional.of(ClientCommand.of("DEALLOCATE", session -> {
            session.statement(name);
            session.forgetStatement(name);
        }));
    }

    private static ClientCommand prepare(TokenCursor in) {
        String name = in.label();
        Optional<SluiceStatementCommand> types = in.sees("(") ? Optional.of(nullsOfTypes(in)) : Optional.empty();
        ClientCommand body = SluiceStatementCommand.parse(ClientCommands.textAfter("AS", in));
        return ClientCommand.of("PREPARE", session -> {
            List<PgColumn> declared = types.flatMap(
                            query -> query.describe(session, List.of()).columns())
                    .orElse(List.of());
            session.prepare(
                    name,
                    body,
                    declared.stream().map(column -> column.type().oid()).toList());
        });
    }

    /** A query whose columns have the listed types, so that the planner reads their names. */
    private static SluiceStatementCommand nullsOfTypes(TokenCursor in) {
        StringBuilder query = new StringBuilder("SELECT NULL::");
        TokenCursor types = new TokenCursor(ClientCommands.textInParentheses(in), PgDialect.LEXICON);
        while (!ClientCommands.atEnd(types)) {
            if (types.sees("(")) {
                query.append('(')
                        .append(ClientCommands.textInParentheses(types))
                        .append(')');
            } else {
                query.append(types.accept(",") ? ", NULL::" : " " + types.next().written());
            }
        }
        return SluiceStatementCommand.parse(query.toString());
    }

    private static Optional<SluiceStatementCommand> listed(TokenCursor in, UnaryOperator<String> query) {
        return in.sees("(")
                ? Optional.of(SluiceStatementCommand.parse(query.apply(ClientCommands.textInParentheses(in))))
                : Optional.empty();
    }

    /** @param arguments a query whose one row holds them */
    private record ExecutePrepared(String name, Optional<SluiceStatementCommand> arguments) implements ClientCommand {
        @Override
        public PgDescription describe(ClientSession session, List<Integer> declared) {
            return ClientCommand.description(
                    declared, session.statement(name).description().columns());
        }

        @Override
        public CommandOutcome run(ClientSession session, List<PgParameter> unused) {
            PreparedCommand prepared = session.statement(name);
            List<PgValueType> types = prepared.description().parameters();
            List<@Nullable String> texts = arguments.isPresent() ? texts(arguments.get(), session) : new ArrayList<>();
            if (texts.size() != types.size()) {
                throw PgState.SYNTAX_ERROR.error("The statement \"" + name + "\" takes " + types.size()
                        + " parameters, not " + texts.size() + ".");
            }
            return prepared.command()
                    .run(
                            session,
                            IntStream.range(0, types.size())
                                    .mapToObj(i -> new PgParameter(types.get(i), texts.get(i)))
                                    .toList());
        }

        private static List<@Nullable String> texts(SluiceStatementCommand query, ClientSession session) {
            CommandOutcome.OutcomeRows result = query.rows(session, List.of());
            List<@Nullable String> texts = new ArrayList<>();
            try (RowStream rows = result.rows()) {
                @Nullable Object[] row = rows.next();
                for (int i = 0; row != null && i < row.length; i++) {
                    Object value = row[i];
                    texts.add(
                            value == null
                                    ? null
                                    : result.columns()
                                            .get(i)
                                            .type()
                                            .text(value, session.settings().zone()));
                }
            }
            return texts;
        }
    }
}
