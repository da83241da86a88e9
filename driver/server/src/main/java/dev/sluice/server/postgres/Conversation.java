package dev.sluice.server.postgres;

import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.jdbc.postgres.PgDescription;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.server.ServerContext;
import dev.sluice.server.postgres.message.MessageBody;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.server.postgres.message.MessageReader;
import dev.sluice.server.postgres.message.Notices;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.server.postgres.session.ClientCommand;
import dev.sluice.server.postgres.session.ClientCommands;
import dev.sluice.server.postgres.session.ClientSession;
import dev.sluice.server.postgres.session.CommandOutcome;
import dev.sluice.server.postgres.session.Portal;
import dev.sluice.server.postgres.session.PreparedCommand;
import dev.sluice.server.postgres.session.StatementWatch;
import dev.sluice.server.postgres.value.CopyRows;
import dev.sluice.server.postgres.value.DataRows;
import dev.sluice.server.postgres.value.FormatCodes;
import dev.sluice.server.postgres.value.PgBinaryInput;
import dev.sluice.spi.RowStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers the messages of a client that has signed in, in the simple protocol and the extended one. */
final class Conversation {
    private static final int MAX_MESSAGE_BYTES = ServerContext.MAX_REQUEST_MB << 20;
    private static final String KNOWN_TYPES = "QPBDECHSFdcf";

    private final MessageReader in;
    private final MessageBuffer out;
    private final ClientSession session;
    private final StatementWatch watch;
    private final Function<Throwable, PgError> failures;
    private final Map<String, String> reported = new HashMap<>();

    /** @param failures makes a failure fit for the client, and logs it */
    Conversation(
            MessageReader in,
            MessageBuffer out,
            ClientSession session,
            StatementWatch watch,
            Function<Throwable, PgError> failures) {
        this.in = in;
        this.out = out;
        this.session = session;
        this.watch = watch;
        this.failures = failures;
    }

    /** Returns when the client says goodbye. */
    void run() throws IOException {
        ready();
        boolean failed = false;
        while (true) {
            MessageReader.ClientMessage message =
                    in.next(MAX_MESSAGE_BYTES, session.settings().encoding());
            char type = message.type();
            if (type == 'X') {
                return;
            }
            if (KNOWN_TYPES.indexOf(type) < 0) {
                throw PgState.PROTOCOL_VIOLATION.error("There is no message of type " + (int) type + ".");
            }
            // After a failure in the extended protocol, all is ignored until a Sync.
            if (!failed || type == 'S') {
                failed = !attempt(type, message.body());
                if (type == 'S' || type == 'Q' || type == 'F') {
                    failed = false;
                    ready();
                }
            }
        }
    }

    private boolean attempt(char type, MessageBody body) {
        try {
            watch.begin(session.settings().statementTimeout());
            answer(type, body);
            return true;
        } catch (UncheckedIOException clientGone) {
            throw clientGone;
        } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError e) {
            out.encodeAs(session.settings().encoding());
            session.transaction().fail();
            session.sendWarnings(out);
            Notices.error(out, failures.apply(e));
            out.flush();
            return false;
        } finally {
            watch.pause();
            session.setInScript(false);
        }
    }

    private void answer(char type, MessageBody body) {
        switch (type) {
            case 'Q' -> query(body);
            case 'P' -> parse(body);
            case 'B' -> bind(body);
            case 'D' -> describe(body);
            case 'E' -> execute(body);
            case 'C' -> close(body);
            case 'H' -> out.flush();
            case 'F' -> throw PgState.FEATURE_NOT_SUPPORTED.error("Sluice has no calls of functions by their OIDs.");
            default -> {
                // A Sync has only its ReadyForQuery, and the data of a COPY FROM that was refused is dropped.
            }
        }
    }

    private void ready() {
        session.transaction().endImplied();
        watch.end();
        out.encodeAs(session.settings().encoding());
        session.sendWarnings(out);
        session.settings().reported().forEach((name, value) -> {
            if (!value.equals(reported.put(name, value))) {
                out.begin('S').string(name).string(value).end();
            }
        });
        out.begin('Z').int8(session.transaction().indicator()).end();
        out.flush();
    }

    private void query(MessageBody body) {
        String text = body.string();
        body.end();
        session.forgetStatement("");
        session.portals().close("");
        List<ClientCommand> commands = ClientCommands.parse(text);
        session.setInScript(commands.size() > 1);
        for (ClientCommand command : commands.isEmpty() ? List.of(ClientCommands.EMPTY) : commands) {
            watch.begin(session.settings().statementTimeout());
            session.transaction().checkAdmits(command);
            CommandOutcome outcome = command.run(session, List.of());
            try {
                FormatCodes formats = FormatCodes.TEXT;
                if (outcome instanceof CommandOutcome.OutcomeRows rows) {
                    formats = rows.binary() ? FormatCodes.BINARY : FormatCodes.TEXT;
                    DataRows.describe(rows.columns(), formats, out);
                }
                send(outcome, formats, Long.MAX_VALUE);
            } finally {
                outcome.close();
            }
        }
    }

    private void parse(MessageBody body) {
        String name = body.string();
        String text = body.string();
        List<Integer> declared = body.list(MessageBody::int32);
        body.end();
        if (name.isEmpty()) {
            session.forgetStatement(name);
        }
        List<ClientCommand> commands = ClientCommands.parse(text);
        if (commands.size() > 1) {
            throw PgState.SYNTAX_ERROR.error("A prepared statement holds only one statement.");
        }
        session.prepare(name, commands.isEmpty() ? ClientCommands.EMPTY : commands.get(0), declared);
        out.begin('1').end();
    }

    private void bind(MessageBody body) {
        String name = body.string();
        PreparedCommand statement = session.statement(body.string());
        session.transaction().checkAdmits(statement.command());
        List<PgParameter> values = parameters(statement.description().parameters(), body);
        FormatCodes formats = FormatCodes.read(body);
        body.end();
        statement.description().columns().ifPresent(columns -> formats.checkCount(columns.size()));
        session.portals().add(name, new Portal(session, statement, values, formats), false);
        out.begin('2').end();
    }

    private static List<PgParameter> parameters(List<PgValueType> types, MessageBody body) {
        FormatCodes formats = FormatCodes.read(body);
        int count = Short.toUnsignedInt(body.int16());
        formats.checkCount(count);
        if (count != types.size()) {
            throw PgState.PROTOCOL_VIOLATION.error(
                    "Bind has " + count + " parameters, and the statement takes " + types.size() + ".");
        }
        List<PgParameter> values = new ArrayList<>();
        for (PgValueType type : types) {
            MessageBody value = body.value();
            boolean binary = formats.isBinary(values.size());
            values.add(new PgParameter(
                    type, value == null ? null : binary ? PgBinaryInput.read(type, value) : value.restAsText()));
        }
        return values;
    }

    private void describe(MessageBody body) {
        boolean ofStatement = isOfStatement(body);
        String name = body.string();
        body.end();
        if (ofStatement) {
            PgDescription description = session.statement(name).description();
            out.begin('t').int16(description.parameters().size());
            description.parameters().forEach(type -> out.int32(type.oid()));
            out.end();
            describe(description.columns(), FormatCodes.TEXT);
        } else {
            Portal portal = session.portals().get(name);
            describe(portal.columns(), portal.formats());
        }
    }

    private void describe(Optional<List<PgColumn>> columns, FormatCodes formats) {
        columns.ifPresentOrElse(
                known -> DataRows.describe(known, formats, out),
                () -> out.begin('n').end());
    }

    private void close(MessageBody body) {
        boolean ofStatement = isOfStatement(body);
        String name = body.string();
        body.end();
        if (ofStatement) {
            session.forgetStatement(name);
        } else {
            session.portals().close(name);
        }
        out.begin('3').end();
    }

    private static boolean isOfStatement(MessageBody body) {
        byte kind = body.int8();
        if (kind != 'S' && kind != 'P') {
            throw PgState.PROTOCOL_VIOLATION.error("Describe and Close take S for a statement or P for a portal.");
        }
        return kind == 'S';
    }

    private void execute(MessageBody body) {
        String name = body.string();
        int limit = body.int32();
        body.end();
        Portal portal = session.portals().get(name);
        send(portal.run(), portal.formats(), limit > 0 ? limit : Long.MAX_VALUE);
    }

    private void send(CommandOutcome outcome, FormatCodes formats, long limit) {
        if (outcome instanceof CommandOutcome.OutcomeRows rows) {
            DataRows writer =
                    new DataRows(rows.columns(), formats, session.settings().zone());
            long sent = sendRows(rows.rows(), row -> writer.send(row, out), limit);
            if (sent == limit) {
                out.begin('s').end();
            } else {
                complete(rows.tag().apply(sent));
            }
        } else if (outcome instanceof CommandOutcome.Copy copy) {
            CopyRows writer = new CopyRows(
                    copy.result().columns(), copy.options(), session.settings().zone(), out);
            writer.begin();
            long sent = sendRows(copy.result().rows(), writer::send, Long.MAX_VALUE);
            writer.end();
            complete("COPY " + sent);
        } else if (outcome instanceof CommandOutcome.Done done) {
            complete(done.tag());
        } else {
            out.begin('I').end();
        }
    }

    private long sendRows(RowStream rows, Consumer<@Nullable Object[]> writer, long limit) {
        long sent = 0;
        for (@Nullable Object[] row; sent < limit && (row = rows.next()) != null; sent++) {
            writer.accept(row);
            session.sendWarnings(out);
        }
        return sent;
    }

    private void complete(String tag) {
        out.encodeAs(session.settings().encoding());
        session.sendWarnings(out);
        out.begin('C').string(tag).end();
    }
}
