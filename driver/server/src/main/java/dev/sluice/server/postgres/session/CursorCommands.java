package dev.sluice.server.postgres.session;

import com.google.common.primitives.Longs;
import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.jdbc.postgres.PgDescription;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.planner.parser.SqlToken;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.server.postgres.value.FormatCodes;
import dev.sluice.spi.RowStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Parses DECLARE, FETCH, MOVE and CLOSE. A cursor is a portal that a statement has opened. */
final class CursorCommands {
    private static final Set<String> KINDS = Set.of("BINARY", "ASENSITIVE", "INSENSITIVE", "NO", "SCROLL");
    private static final long ALL = Long.MAX_VALUE;

    private CursorCommands() {}

    static Optional<ClientCommand> parse(TokenCursor in) {
        if (in.accept("DECLARE")) {
            return Optional.of(declare(in));
        }
        if (in.sees("FETCH") || in.sees("MOVE")) {
            boolean sends = in.next().is("FETCH");
            Function<CursorRows, RowStream> movement = movement(in);
            if (!in.accept("FROM")) {
                in.accept("IN");
            }
            return Optional.of(new FetchRows(in.label(), movement, sends));
        }
        if (in.accept("CLOSE", "ALL")) {
            return Optional.of(ClientCommand.of(
                    "CLOSE CURSOR ALL", session -> session.portals().closeAll()));
        }
        if (in.accept("CLOSE")) {
            String name = in.label();
            return Optional.of(ClientCommand.of("CLOSE CURSOR", session -> {
                session.portals().get(name);
                session.portals().close(name);
            }));
        }
        return Optional.empty();
    }

    private static ClientCommand declare(TokenCursor in) {
        String name = in.label();
        Set<String> kinds = new HashSet<>();
        while (in.peek().isAny(KINDS)) {
            kinds.add(in.accept("NO", "SCROLL") ? "NO SCROLL" : in.next().value());
        }
        in.expect("CURSOR");
        boolean held = !in.accept("WITHOUT", "HOLD") && in.accept("WITH", "HOLD");
        String query = ClientCommands.textAfter("FOR", in).replaceFirst("(?i)\\bFOR\\s++READ\\s++ONLY\\s*+\\z", "");
        return new DeclareCursor(name, kinds, held, SluiceStatementCommand.query(query, "DECLARE"));
    }

    private static Function<CursorRows, RowStream> movement(TokenCursor in) {
        // A cursor may be named like a direction.
        if (in.peek(1).kind() == SqlToken.TokenKind.END || in.accept("NEXT")) {
            return cursor -> cursor.step(1);
        }
        if (in.accept("PRIOR")) {
            return cursor -> cursor.step(-1);
        }
        if (in.sees("FIRST") || in.sees("LAST")) {
            long row = in.next().is("FIRST") ? 1 : -1;
            return cursor -> cursor.absolute(row);
        }
        if (in.accept("ABSOLUTE")) {
            long row = integer(in);
            return cursor -> cursor.absolute(row);
        }
        if (in.accept("RELATIVE")) {
            long distance = integer(in);
            return cursor -> cursor.relative(distance);
        }
        int direction = !in.accept("FORWARD") && in.accept("BACKWARD") ? -1 : 1;
        long count = in.accept("ALL") ? ALL : in.peek().isLabel() ? 1 : integer(in);
        return cursor -> cursor.step(direction * count);
    }

    private static long integer(TokenCursor in) {
        Long number = Longs.tryParse(ClientCommands.number(in));
        if (number == null || number == Long.MIN_VALUE) {
            throw PgState.SYNTAX_ERROR.error("A cursor moves by a whole number of rows.");
        }
        return number;
    }

    private record DeclareCursor(String name, Set<String> kinds, boolean held, SluiceStatementCommand query)
            implements ClientCommand {
        @Override
        public PgDescription describe(ClientSession session, List<Integer> declared) {
            return new PgDescription(query.describe(session, declared).parameters(), Optional.empty());
        }

        @Override
        public CommandOutcome run(ClientSession session, List<PgParameter> values) {
            if (!held && !session.isInScript()) {
                session.transaction().checkInBlock("DECLARE CURSOR");
            }
            FormatCodes formats = kinds.contains("BINARY") ? FormatCodes.BINARY : FormatCodes.TEXT;
            Portal portal = new Portal(session, query, values, formats);
            session.portals().add(name, portal, held);
            portal.start(kinds.contains("SCROLL"));
            return new CommandOutcome.Done("DECLARE CURSOR");
        }
    }

    /** @param sends false for MOVE, which only counts the rows */
    private record FetchRows(String cursor, Function<CursorRows, RowStream> movement, boolean sends)
            implements ClientCommand {
        @Override
        public boolean givesRows() {
            return sends;
        }

        @Override
        public PgDescription describe(ClientSession session, List<Integer> declared) {
            return ClientCommand.description(
                    declared,
                    session.portals().find(cursor).filter(unused -> sends).flatMap(Portal::columns));
        }

        @Override
        public CommandOutcome run(ClientSession session, List<PgParameter> values) {
            Portal portal = session.portals().get(cursor);
            if (portal.command() instanceof FetchRows) {
                throw PgState.OBJECT_NOT_IN_PREREQUISITE_STATE.error("The portal \"" + cursor + "\" is no cursor.");
            }
            List<PgColumn> columns = portal.columns()
                    .orElseThrow(() -> PgState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
                            "The portal \"" + cursor + "\" has no rows."));
            RowStream rows = movement.apply(portal.cursor());
            if (sends) {
                boolean binary = portal.formats().equals(FormatCodes.BINARY);
                return new CommandOutcome.OutcomeRows(columns, rows, count -> "FETCH " + count, binary);
            }
            long count = 0;
            while (rows.next() != null) {
                count++;
            }
            return new CommandOutcome.Done("MOVE " + count);
        }
    }
}
