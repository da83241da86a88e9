package dev.sluice.loader;

import java.util.List;
import java.util.stream.IntStream;

/** One statement on a table's rows, and what the rows that it changes count as. */
record RowStatement(RowEffect effect, String sql) {
    enum RowEffect {
        INSERTS,
        UPDATES,
        DELETES,
        /** Closes versions. Each counts as an update, together with the insert of its successor. */
        SUPERSEDES,
        /** Changes nothing that came from the source. */
        TIDIES
    }

    /** The SQL for a load's figures. */
    record ChangeTally(String inserted, String updated, String deleted) {}

    /** Takes the SQL for the number of rows that each statement changed. */
    static ChangeTally tally(List<RowStatement> statements, List<String> counts) {
        String superseded = sum(RowEffect.SUPERSEDES, statements, counts);
        return new ChangeTally(
                sum(RowEffect.INSERTS, statements, counts) + " - (" + superseded + ")",
                sum(RowEffect.UPDATES, statements, counts) + " + " + superseded,
                sum(RowEffect.DELETES, statements, counts));
    }

    private static String sum(RowEffect effect, List<RowStatement> statements, List<String> counts) {
        return IntStream.range(0, statements.size())
                .filter(i -> statements.get(i).effect() == effect)
                .mapToObj(counts::get)
                .reduce((first, second) -> first + " + " + second)
                .orElse("0");
    }
}
