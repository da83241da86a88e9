package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.planner.parser.SqlToken;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.server.postgres.message.PgState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Splits a client's text into statements, and tells those of the session from Sluice's own. */
public final class ClientCommands {
    /** The text of blanks and comments with which a client tests its connection. */
    public static final ClientCommand EMPTY = new ClientCommand() {
        @Override
        public CommandOutcome run(ClientSession session, List<PgParameter> values) {
            return new CommandOutcome.Empty();
        }

        @Override
        public boolean outlivesFailure() {
            return true;
        }
    };

    private ClientCommands() {}

    /** Parses all of the statements before any is run, as PostgreSQL does. A blank text has none. */
    public static List<ClientCommand> parse(String text) {
        List<ClientCommand> commands = new ArrayList<>();
        TokenCursor in = new TokenCursor(text, PgDialect.LEXICON);
        for (int start = 0; in.peek().kind() != SqlToken.TokenKind.END; ) {
            if (in.sees(";")) {
                start = in.next().end();
                continue;
            }
            while (!atEnd(in) && !in.sees(";")) {
                in.next();
            }
            commands.add(one(
                    text.substring(start, atEnd(in) ? text.length() : in.at().offset())));
        }
        return commands;
    }

    private static ClientCommand one(String sql) {
        TokenCursor in = new TokenCursor(sql, PgDialect.LEXICON);
        Optional<ClientCommand> command = TransactionCommands.parse(in)
                .or(() -> SettingCommands.parse(in))
                .or(() -> CursorCommands.parse(in))
                .or(() -> PrepareCommands.parse(in))
                .or(() -> CopyCommand.parse(in))
                .or(() -> resets(in));
        if (command.isPresent() && !atEnd(in)) {
            throw in.unexpected();
        }
        return command.orElseGet(() -> SluiceStatementCommand.parse(sql));
    }

    /** What a pool sends when it takes a connection back. */
    private static Optional<ClientCommand> resets(TokenCursor in) {
        if (in.accept("DISCARD", "ALL")) {
            return Optional.of(ClientCommand.of("DISCARD ALL", ClientSession::discardAll));
        }
        if (in.accept("UNLISTEN")) {
            if (!in.accept("*")) {
                in.label();
            }
            return Optional.of(ClientCommand.of("UNLISTEN", session -> {}));
        }
        if (in.sees("LISTEN") || in.sees("NOTIFY")) {
            throw PgState.FEATURE_NOT_SUPPORTED.error("Sluice has no LISTEN or NOTIFY.");
        }
        return Stream.of("PLANS", "SEQUENCES", "TEMP", "TEMPORARY")
                .filter(what -> in.accept("DISCARD", what))
                .findFirst()
                .map(what -> ClientCommand.of("DISCARD " + what.replace("TEMPORARY", "TEMP"), session -> {}));
    }

    static boolean atEnd(TokenCursor in) {
        return in.peek().kind() == SqlToken.TokenKind.END;
    }

    /** Passes a keyword and all that follows it, and gives the text of what follows. */
    static String textAfter(String keyword, TokenCursor in) {
        SqlToken before = in.peek();
        in.expect(keyword);
        while (!atEnd(in)) {
            in.next();
        }
        return before.at().sql().substring(before.end());
    }

    /** Passes a parenthesis, and gives the text inside it. */
    static String textInParentheses(TokenCursor in) {
        SqlToken open = in.peek();
        in.expect("(");
        SqlToken last = open;
        for (int depth = 1; depth > 0; depth += last.is("(") ? 1 : last.is(")") ? -1 : 0) {
            last = in.next();
        }
        return open.at().sql().substring(open.end(), last.at().offset());
    }

    /** A value as SET and COPY take one: a word, a text or a number. */
    static String constant(TokenCursor in) {
        if (in.peek().isLabel()) {
            return in.label();
        }
        if (in.peek().kind() == SqlToken.TokenKind.TEXT) {
            return in.next().value();
        }
        return number(in);
    }

    static String number(TokenCursor in) {
        boolean negative = !in.accept("+") && in.accept("-");
        if (in.peek().kind() != SqlToken.TokenKind.NUMBER) {
            throw in.unexpected();
        }
        return (negative ? "-" : "") + in.next().value();
    }
}
