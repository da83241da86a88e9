package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.spi.Column;
import dev.sluice.spi.Table;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one table can do of the mode that a whole source is loaded in.
 *
 * @param remark why that is less than was asked for, as the end of a sentence; or empty text
 */
record FittedMode(LoadRequest.Mode mode, List<Command.Option> options, String remark) {
    private static final String DELETE_MISSING = "delete_missing";
    private static final Set<String> NEED_A_KEY = Set.of(DELETE_MISSING, "max_deleted");

    static FittedMode of(Command.Replicate whole, Table table) {
        if (!(whole.mode() instanceof LoadRequest.Keyed keyed)) {
            return new FittedMode(whole.mode(), whole.options(), "");
        }
        List<String> keys = keyed.keys().stream().allMatch(key -> has(table, key)) ? keyed.keys() : List.of();
        List<Command.Option> options = new ArrayList<>(whole.options());
        if (keys.isEmpty() && !table.hasKey()) {
            options.removeIf(option -> NEED_A_KEY.contains(Names.fold(option.name())));
            return new FittedMode(new LoadRequest.Replace(), options, ", as it has no key");
        }
        Optional<String> lacking = keyed.incremental()
                .map(how -> how instanceof LoadRequest.ByColumn by ? by.column() : null)
                .filter(column -> !has(table, column));
        Optional<LoadRequest.Incremental> possible = keyed.incremental().filter(how -> lacking.isEmpty());
        return new FittedMode(
                keyed instanceof LoadRequest.History
                        ? new LoadRequest.History(keys, possible)
                        : new LoadRequest.Merge(keys, possible),
                options,
                lacking.map(column -> "; read in full, as it has no column " + column)
                        .orElse(""));
    }

    /** Whether the statement speaks of rows that are gone, by an option or by following feeds. */
    static boolean findsDeletes(Command.Replicate whole) {
        return whole.options().stream().anyMatch(option -> option.name().equalsIgnoreCase(DELETE_MISSING))
                || (whole.mode() instanceof LoadRequest.Keyed keyed
                        && keyed.incremental().orElse(null) instanceof LoadRequest.ByFeed);
    }

    private static boolean has(Table table, String column) {
        return table.columns().stream().map(Column::name).anyMatch(column::equalsIgnoreCase);
    }
}
