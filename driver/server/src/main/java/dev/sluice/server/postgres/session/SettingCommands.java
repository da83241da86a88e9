package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.jdbc.postgres.PgDescription;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.IntervalInput;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.spi.RowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses SET, RESET and SHOW. */
final class SettingCommands {
    private static final Set<String> SLUICE_LISTINGS = Set.of("TABLES", "SCHEMAS", "COLUMNS");
    private static final String ALL = "all";

    private SettingCommands() {}

    static Optional<ClientCommand> parse(TokenCursor in) {
        if (in.accept("SET")) {
            return Optional.of(set(in));
        }
        if (in.accept("RESET", "ALL")) {
            return Optional.of(
                    ClientCommand.of("RESET", session -> session.settings().resetAll()));
        }
        if (in.accept("RESET")) {
            String name = name(in);
            return Optional.of(
                    ClientCommand.of("RESET", session -> session.settings().set(name, null, false)));
        }
        return !in.peek(1).isAny(SLUICE_LISTINGS) && in.accept("SHOW")
                ? Optional.of(new ShowSetting(name(in)))
                : Optional.empty();
    }

    private static String name(TokenCursor in) {
        if (in.accept("TIME", "ZONE")) {
            return SettingRules.TIME_ZONE;
        }
        if (in.accept("TRANSACTION", "ISOLATION", "LEVEL")) {
            return SettingRules.ISOLATION;
        }
        if (in.accept("SESSION", "AUTHORIZATION")) {
            return SettingRules.USER;
        }
        StringBuilder name = new StringBuilder(in.label());
        while (in.accept(".")) {
            name.append('.').append(in.label());
        }
        return name.toString();
    }

    private static ClientCommand set(TokenCursor in) {
        if (in.accept("SESSION", "CHARACTERISTICS", "AS", "TRANSACTION")) {
            Map<String, String> modes = TransactionCommands.modes(in);
            return ClientCommand.of(
                    "SET",
                    session -> modes.forEach((name, value) -> session.settings().set("default_" + name, value, false)));
        }
        boolean local = in.accept("LOCAL");
        if (!in.sees("SESSION", "AUTHORIZATION")) {
            in.accept("SESSION");
        }
        if (in.accept("TRANSACTION")) {
            Map<String, String> modes = TransactionCommands.modes(in);
            return setting(true, settings -> modes.forEach((name, value) -> settings.set(name, value, true)));
        }
        boolean wordy = in.sees("TIME", "ZONE")
                || in.sees("SESSION", "AUTHORIZATION")
                || (in.peek().isAny(Set.of("NAMES", "SCHEMA", "ROLE"))
                        && !in.peek(1).isAny(Set.of("TO", "=", ".")));
        String name = wordy && in.accept("NAMES")
                ? SettingRules.ENCODING
                : wordy && in.accept("SCHEMA") ? SettingRules.SEARCH_PATH : name(in);
        if (!wordy && !in.accept("TO")) {
            in.expect("=");
        }
        String value = in.accept("DEFAULT") || (wordy && in.accept("LOCAL")) ? null : value(name, in);
        return setting(local, settings -> settings.set(name, value, local));
    }

    private static String value(String name, TokenCursor in) {
        if (name.equals(SettingRules.TIME_ZONE) && in.accept("INTERVAL")) {
            Interval offset = (Interval)
                    Casts.checked(ClientCommands.constant(in), "INTERVAL", text -> IntervalInput.parse((String) text));
            in.accept("HOUR", "TO", "MINUTE");
            // One with days in it is left as it is, which is no zone.
            return offset.months() == 0 && offset.days() == 0
                    ? String.valueOf((double) offset.micros() / Interval.HOUR)
                    : offset.toString();
        }
        List<String> items = in.list(ClientCommands::constant);
        return name.equalsIgnoreCase(SettingRules.SEARCH_PATH) ? SearchPath.write(items) : String.join(", ", items);
    }

    private static ClientCommand setting(boolean local, Consumer<ClientSettings> change) {
        return ClientCommand.of("SET", session -> {
            if (local && !session.transaction().isInBlock() && !session.isInScript()) {
                session.warn(PgState.NO_ACTIVE_SQL_TRANSACTION, "This SET lasts only as long as a transaction block.");
            }
            change.accept(session.settings());
        });
    }

    private record ShowSetting(String name) implements ClientCommand {
        @Override
        public boolean givesRows() {
            return true;
        }

        @Override
        public PgDescription describe(ClientSession session, List<Integer> declared) {
            return ClientCommand.description(declared, Optional.of(columns(session.settings())));
        }

        @Override
        public CommandOutcome run(ClientSession session, List<PgParameter> values) {
            ClientSettings settings = session.settings();
            List<@Nullable Object[]> rows = new ArrayList<>();
            if (name.equals(ALL)) {
                settings.all().forEach((each, value) -> rows.add(new @Nullable Object[] {each, value, ""}));
            } else {
                rows.add(new @Nullable Object[] {settings.get(name)});
            }
            return new CommandOutcome.OutcomeRows(columns(settings), RowStream.of(rows), count -> "SHOW", false);
        }

        private List<PgColumn> columns(ClientSettings settings) {
            return (name.equals(ALL) ? Stream.of("name", "setting", "description") : Stream.of(settings.spelling(name)))
                    .map(label -> new PgColumn(label, PgValueType.of(PgType.TEXT), 0, 0))
                    .toList();
        }
    }
}
