package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.planner.parser.TokenCursor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Parses the statements that begin and end transactions and savepoints. */
final class TransactionCommands {
    private static final List<String> LEVELS =
            List.of("SERIALIZABLE", "REPEATABLE READ", "READ COMMITTED", "READ UNCOMMITTED");

    /** A statement that can end a failed transaction. Its action gives the tag. */
    private record Ending(Function<TransactionState, String> action) implements ClientCommand {
        @Override
        public CommandOutcome run(ClientSession session, List<PgParameter> values) {
            return new CommandOutcome.Done(action.apply(session.transaction()));
        }

        @Override
        public boolean outlivesFailure() {
            return true;
        }
    }

    private TransactionCommands() {}

    static Optional<ClientCommand> parse(TokenCursor in) {
        if (in.accept("START", "TRANSACTION")) {
            return Optional.of(begin("START TRANSACTION", in));
        }
        if (acceptWithNoise("BEGIN", in)) {
            return Optional.of(begin("BEGIN", in));
        }
        if (acceptWithNoise("COMMIT", in) || acceptWithNoise("END", in)) {
            return Optional.of(end(true, in));
        }
        if (acceptWithNoise("ROLLBACK", in) || acceptWithNoise("ABORT", in)) {
            return Optional.of(in.accept("TO") ? rollbackTo(savepointName(in)) : end(false, in));
        }
        if (in.accept("SAVEPOINT")) {
            String name = in.label();
            return Optional.of(ClientCommand.of(
                    "SAVEPOINT", session -> session.transaction().savepoint(name)));
        }
        if (in.accept("RELEASE")) {
            String name = savepointName(in);
            return Optional.of(
                    ClientCommand.of("RELEASE", session -> session.transaction().release(name)));
        }
        return Optional.empty();
    }

    private static boolean acceptWithNoise(String word, TokenCursor in) {
        return in.accept(word, "WORK") || in.accept(word, "TRANSACTION") || in.accept(word);
    }

    private static ClientCommand begin(String tag, TokenCursor in) {
        Map<String, String> modes = modes(in);
        return ClientCommand.of(tag, session -> session.transaction().begin(modes));
    }

    private static ClientCommand end(boolean commit, TokenCursor in) {
        boolean chain = !in.accept("AND", "NO", "CHAIN") && in.accept("AND", "CHAIN");
        return new Ending(transaction -> transaction.end(commit, chain) ? "COMMIT" : "ROLLBACK");
    }

    private static ClientCommand rollbackTo(String name) {
        return new Ending(transaction -> {
            transaction.rollbackTo(name);
            return "ROLLBACK";
        });
    }

    private static String savepointName(TokenCursor in) {
        if (in.peek(1).isLabel()) {
            in.expect("SAVEPOINT");
        }
        return in.label();
    }

    /** A transaction's modes, as the settings that they stand for. */
    static Map<String, String> modes(TokenCursor in) {
        Map<String, String> modes = new LinkedHashMap<>();
        while (!ClientCommands.atEnd(in)) {
            if (!modes.isEmpty()) {
                in.accept(",");
            }
            if (in.accept("ISOLATION", "LEVEL")) {
                String level = LEVELS.stream()
                        .filter(words -> in.accept(words.split(" ", -1)))
                        .findFirst()
                        .orElseThrow(in::unexpected);
                modes.put(SettingRules.ISOLATION, level);
            } else if (in.accept("READ", "ONLY")) {
                modes.put(SettingRules.READ_ONLY, "on");
            } else if (in.accept("READ", "WRITE")) {
                modes.put(SettingRules.READ_ONLY, "off");
            } else {
                modes.put(SettingRules.DEFERRABLE, in.accept("NOT") ? "off" : "on");
                in.expect("DEFERRABLE");
            }
        }
        return modes;
    }
}
