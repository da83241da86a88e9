package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** A list behind one scheme of paging, whose rows may move and whose replies may lie, all decided by a seed. */
final class ShiftyApi implements FakeApi.Route {
    enum Scheme {
        OFFSET("scheme: offset, param: at"),
        PAGE("scheme: page, param: at"),
        CURSOR("scheme: cursor, param: at, next: /next"),
        LINK("scheme: linkHeader"),
        LAST_ROW("scheme: cursor, param: at, nextFromLastRow: /n");

        final String yaml;

        Scheme(String yaml) {
            this.yaml = yaml;
        }
    }

    /** How a reply promises more, and whether the profile points at that. */
    enum Promise {
        NONE(""),
        TOTAL(", total: /total"),
        TOTAL_UNSTATED(""),
        TOTAL_IN_HEADER(", total: X-Total-Count"),
        HAS_MORE(", hasMore: /has_more"),
        HAS_MORE_UNSTATED("");

        final String yaml;

        Promise(String yaml) {
            this.yaml = yaml;
        }

        boolean isTotal() {
            return name().startsWith("TOTAL");
        }
    }

    enum Lie {
        NONE,
        NO_CONTENT,
        NULL_ROWS,
        EMPTY_PAGE,
        STALE_REPLY,
        IGNORED_POSITION,
        ERROR_BESIDE_HALF_THE_ROWS,
        NO_WAY_ON,
        SILENT_DEPTH_LIMIT
    }

    final Scheme scheme;
    final Promise promise;
    final Lie lie;
    final boolean moves;

    /** The rows that were there from first to last, and those that ever were. */
    final Set<Long> lasting;

    final Set<Long> ever;

    private final Random random;
    private final TreeSet<Long> rows = new TreeSet<>();
    private final int cap;
    private final boolean ragged;
    private final boolean keyed;
    private final boolean clamps;
    private final int lieFrom;
    private final int lieTo;
    private final int depthLimit;
    private int requests;
    private String previous = "";
    private String previousLink;

    /** @param large whether it counts its pages, and has enough of them to be fetched side by side */
    ShiftyApi(long seed, boolean large) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        scheme = pick(large ? new Scheme[] {Scheme.OFFSET, Scheme.PAGE} : Scheme.values());
        promise = pick(Promise.values());
        cap = large ? random.nextInt(60, 130) : random.nextInt(2, 13);
        ragged = scheme != Scheme.PAGE && scheme != Scheme.LAST_ROW && random.nextInt(4) == 0;

        // Nothing could show a lie about the end where nothing is promised, nor a delete under page numbers with no
        // total.
        lie = promise == Promise.NONE || random.nextBoolean() ? Lie.NONE : pick(Lie.values());
        moves = random.nextBoolean()
                && (scheme != Scheme.PAGE || promise.isTotal())
                && (lie == Lie.NONE || !promise.isTotal());
        // Without an id, a page that starts again at the front is known only if it is the first page exactly.
        keyed = random.nextBoolean() || (lie == Lie.IGNORED_POSITION && (ragged || moves));
        lieFrom = random.nextInt(2, large ? 12 : 6);
        depthLimit = lieFrom * (large ? 80 : 4);
        lieTo = random.nextBoolean() ? lieFrom : Integer.MAX_VALUE;
        random.longs(large ? random.nextInt(500, 1_500) : random.nextInt(50), 1, 1_000_000_000)
                .forEach(rows::add);
        clamps = scheme == Scheme.PAGE && !moves && lie == Lie.NONE && rows.size() > cap && random.nextBoolean();
        lasting = new TreeSet<>(rows);
        ever = new TreeSet<>(rows);
    }

    private <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Whether the scan must succeed: the replies are honest, and the scheme can cope with any movement. */
    boolean allowsNoError() {
        return lie == Lie.NONE
                && (!moves
                        || (scheme == Scheme.OFFSET
                                ? !lasting.isEmpty()
                                : promise == Promise.NONE && scheme != Scheme.PAGE));
    }

    @Override
    public synchronized void answer(FakeApi.Call call) throws IOException {
        if (random.nextInt(40) == 0) {
            call.reply(202, "{\"items\": []}".getBytes(UTF_8));
            return;
        }
        if (++requests > 1 && moves) {
            move();
        }
        Lie now = requests >= lieFrom && requests <= lieTo ? lie : Lie.NONE;
        if (now == Lie.NO_CONTENT) {
            call.reply(204, new byte[0]);
            return;
        }
        if (now != Lie.STALE_REPLY) {
            compose(call, now);
        }
        if (previousLink != null) {
            call.with("Link", previousLink);
        }
        if (promise == Promise.TOTAL_IN_HEADER) {
            call.with("X-Total-Count", Integer.toString(rows.size()));
        }
        call.reply(previous);
    }

    /** Page numbers cannot show an insert and a delete between the same two requests, so there only one happens. */
    private void move() {
        for (int left = random.nextInt(scheme == Scheme.PAGE ? 2 : 4); left > 0; left--) {
            long row = random.nextLong(1, 1_000_000_000);
            Long victim = rows.ceiling(row);
            if (random.nextBoolean() && victim != null) {
                rows.remove(victim);
                lasting.remove(victim);
            } else if (ever.add(row)) {
                rows.add(row);
            }
        }
    }

    private void compose(FakeApi.Call call, Lie now) {
        List<Long> all = List.copyOf(rows);
        String at = now == Lie.IGNORED_POSITION ? null : call.query("at");
        int from = at == null
                ? 0
                : switch (scheme) {
                    case OFFSET -> Integer.parseInt(at);
                    case PAGE ->
                        Math.min(Integer.parseInt(at) - 1, clamps ? (all.size() - 1) / cap : Integer.MAX_VALUE) * cap;
                    default -> rows.headSet(Long.parseLong(at), true).size();
                };
        from = Math.min(from, all.size());
        int to = Math.min(all.size(), from + (ragged ? random.nextInt(2, cap + 1) : cap));
        boolean cut = lie == Lie.SILENT_DEPTH_LIMIT && to > depthLimit;
        List<Long> page = all.subList(
                from,
                now == Lie.EMPTY_PAGE
                        ? from
                        : cut
                                ? Math.max(from, depthLimit)
                                : now == Lie.ERROR_BESIDE_HALF_THE_ROWS ? (from + to) / 2 : to);
        boolean leadsOn =
                to < all.size() && !cut && now != Lie.NO_WAY_ON && now != Lie.EMPTY_PAGE && now != Lie.NULL_ROWS;
        String items = page.stream()
                .map(n -> (keyed ? "{'id': " + n + ", " : "{") + "'n': " + n + "}")
                .collect(joining(",", "[", "]"));
        previousLink = leadsOn && scheme == Scheme.LINK ? "<?at=" + all.get(to - 1) + ">; rel=next" : null;
        previous = "{'items': " + (now == Lie.NULL_ROWS ? "null" : items)
                + (leadsOn && scheme == Scheme.CURSOR ? ", 'next': '" + all.get(to - 1) + "'" : "")
                + (promise == Promise.TOTAL || promise == Promise.TOTAL_UNSTATED ? ", 'total': " + all.size() : "")
                + (promise.name().startsWith("HAS_MORE") && now != Lie.NULL_ROWS && now != Lie.EMPTY_PAGE
                        ? ", 'has_more': " + (to < all.size() || cut)
                        : "")
                + (now == Lie.ERROR_BESIDE_HALF_THE_ROWS ? ", 'errors': ['a shard is down']" : "") + "}";
    }

    @Override
    public String toString() {
        return scheme + ", " + promise + ", lie " + lie + " from request " + lieFrom + (lieTo == lieFrom ? " once" : "")
                + ", cap " + cap + (ragged ? ", ragged" : "") + (moves ? ", moving" : "") + (keyed ? ", keyed" : "")
                + (clamps ? ", clamped" : "");
    }
}
