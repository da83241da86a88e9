package dev.sluice.tests.contract;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** A row of the table that every source serves, in the columns id, s, n and ts. Only n may be NULL. */
public record Item(long id, String s, Integer n, Instant ts) {
    /** Texts that a collation, a URL or an SQL literal could confuse. */
    private static final List<String> TEXTS =
            List.of("a", "A", "a ", "b", "B", "", "é", "😀", "ｚ", "a%b", "a_b", "a\\b", "it's", "x&y=1+2;#?");

    private static final Instant FIRST = Instant.parse("2026-01-01T00:00:00Z");
    private static final long X_EPOCH_MILLIS = 1_288_834_974_657L;

    /** An hour apart, the oldest first. The ids are those that X would give, and too long for a double to hold. */
    public static final List<Item> ALL = IntStream.range(0, 400)
            .mapToObj(i -> {
                Instant ts = FIRST.plusSeconds(3600L * i);
                long id = ((ts.toEpochMilli() - X_EPOCH_MILLIS) << 22) + i;
                return new Item(id, TEXTS.get(i % TEXTS.size()), i % 9 == 0 ? null : i * 7 % 23, ts);
            })
            .toList();

    /** All the items as a VALUES clause in standard SQL. */
    static String values() {
        return ALL.stream()
                .map(item ->
                        "(" + item.id + ", '" + item.s.replace("'", "''") + "', " + item.n + ", " + item.time() + ")")
                .collect(joining(", ", "VALUES ", ""));
    }

    /** The time as an SQL literal, in UTC. */
    String time() {
        return "TIMESTAMP '" + ts.toString().replace('T', ' ').replace("Z", "'");
    }
}
