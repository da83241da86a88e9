package dev.sluice.loader;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.loader.TableLayout.Assignment;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.function.Function;

/** Checks that a table whose triggers, rules or policies may interfere has taken the staged rows as they were given. */
record RowAudit(
        Warehouse warehouse, DatabaseSession session, List<Assignment> assignments, String staged, OldRows live) {
    /**
     * Looks at the table before it is written, and gives the check to run afterwards.
     *
     * @param gone how many live rows are to go
     * @param added how many are to come
     * @param keyed whether the staged rows find old ones by a key
     */
    Runnable begin(long gone, long added, boolean keyed) {
        long kept = session.count(live.from()) - gone;
        long expected = kept + added;
        String given = "SELECT " + rowDigest(Assignment::value) + " FROM " + staged;
        String stored = "SELECT "
                + rowDigest(
                        assignment -> warehouse.sql().quote(assignment.column().name())) + " FROM " + live.from();
        // An old row that is like an appended one must not stand in for it.
        boolean appends = !keyed && gone == 0;
        long alikeBefore = appends ? countAlike(stored, given) : 0;
        return () -> {
            long found = session.count(live.from());
            long wrong = appends
                    ? Math.abs(alikeBefore + added - countAlike(stored, given))
                    : session.count("(" + given + " EXCEPT ALL " + stored + ") q");
            if (found != expected || wrong > 0) {
                throw new SluiceException(
                        ErrorCode.REMOTE_ERROR,
                        "The table did not take the rows as they were given: "
                                + (found != expected
                                        ? "it would have " + found + " rows and not " + expected
                                        : wrong + " of them would be missing or have other values")
                                + ". Look at its triggers, rules, policies and foreign keys, and leave out of the query any column that the table fills for itself.");
            }
        };
    }

    private long countAlike(String stored, String given) {
        return session.count("(" + stored + ") q WHERE digest IN (" + given + ")");
    }

    /** A digest of a row's values as text. Each follows its length, so that two rows cannot run together alike. */
    private String rowDigest(Function<Assignment, String> sql) {
        String row = assignments.stream()
                .map(assignment -> warehouse.cast(
                        sql.apply(assignment), assignment.column().type(), DataType.VARCHAR))
                .map(text -> "COALESCE(LENGTH(" + text + ") || ':' || "
                        + warehouse.keyTerms(text, DataType.VARCHAR).get(1) + ", '-')")
                .collect(joining(" || "));
        return "MD5(" + row + ") AS digest";
    }
}
