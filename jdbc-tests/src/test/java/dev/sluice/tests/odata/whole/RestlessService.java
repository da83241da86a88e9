package dev.sluice.tests.odata.whole;

import static java.util.stream.Collectors.joining;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.tests.odata.CannedService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One set of rows, in a service that changes them between requests and misbehaves as its seed says. It is written from
 * the standard, and refuses any option that it does not know.
 */
final class RestlessService implements Function<LoopbackRequest, LoopbackReply> {
    private static final Pattern TERM = Pattern.compile("\\(*(Id|V) (eq|gt|ge|le) '?(-?\\w+)'?\\)*");

    enum Fault {
        /** The first page has no link. */
        CAP,
        /** The links stop at a round number of rows. */
        CAP_ON_ALL_PAGES,
        /** With no {@code $orderby}, each request sees the rows in another order. */
        SHUFFLES,
        /** A link leads to rows that have been sent, under a new token. */
        REPEATS,
        /** The second page links to an empty one, which links to the second. */
        LOOPS,
        OVERSTATES_COUNT,
        UNDERSTATES_COUNT,
        IGNORES_ORDER,
        IGNORES_FILTER,
        IGNORES_SKIP,
        REFUSES_SKIP,
        REFUSES_COUNT,
        REFUSES_ORDER
    }

    final Set<Fault> faults = EnumSet.noneOf(Fault.class);
    final boolean textKeys;

    /** Each row is a number, from which its key and its value follow. They are in the order of storage. */
    private final List<Integer> rows = new ArrayList<>();

    private final Set<Integer> lasting = new HashSet<>();
    private final Set<Integer> ever = new HashSet<>();
    private final Random random;
    private final int pageSize;
    private final boolean linksBySkip;
    private final boolean counts;
    private final boolean inserts;
    private int deletesLeft;
    private int tokens;

    RestlessService(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        boolean large = random.nextInt(50) == 0;
        textKeys = !large && random.nextBoolean();
        pageSize = large ? 700 + random.nextInt(400) : 10 + random.nextInt(21);
        for (int n = random.nextInt(3) == 0 ? 0 : 1 + random.nextInt(3); n > 0; n--) {
            faults.add(Fault.values()[random.nextInt(random.nextBoolean() ? 5 : Fault.values().length)]);
        }
        boolean capped = has(Fault.CAP) || has(Fault.CAP_ON_ALL_PAGES);
        boolean skips = !has(Fault.IGNORES_SKIP) && !has(Fault.REFUSES_SKIP);
        linksBySkip = skips && !has(Fault.REPEATS) && !has(Fault.LOOPS) && random.nextBoolean();
        counts = random.nextInt(3) == 0;
        inserts = random.nextBoolean();
        if (capped && !skips) {
            // No client can see a cap that nothing shows, so the count is left honest.
            faults.removeAll(Set.of(Fault.REFUSES_COUNT, Fault.UNDERSTATES_COUNT));
        }
        // Nor can it see a delete that makes up for a row lost in a shuffle, or for every row beyond a cap.
        int size = large
                ? 9_000 + random.nextInt(3_000)
                : random.nextInt(4) == 0 ? pageSize * random.nextInt(4) : random.nextInt(130);
        boolean nearCap = capped && (size <= pageSize + 8 || (size >= 42 && size <= 58));
        deletesLeft = has(Fault.SHUFFLES) || nearCap || random.nextBoolean() ? 0 : 6;
        if (large) {
            faults.remove(Fault.CAP_ON_ALL_PAGES);
        }
        while (rows.size() < size) {
            insert(4 * size);
        }
        lasting.addAll(rows);
    }

    String metadata() {
        return """
                <Edmx Version="4.0"><DataServices><Schema Namespace="N">
                <EntityType Name="T"><Key><PropertyRef Name="Id"/></Key>
                <Property Name="Id" Type="%s"/><Property Name="V" Type="Edm.Int32"/><Property Name="W" Type="Edm.Int32"/></EntityType>
                <EntityContainer Name="C"><EntitySet Name="Things" EntityType="N.T"/></EntityContainer>
                </Schema></DataServices></Edmx>""".formatted(textKeys ? "Edm.String" : "Edm.Int32");
    }

    /** The values of the rows that have been there throughout. */
    synchronized Set<Integer> lasting() {
        return Set.copyOf(lasting);
    }

    synchronized Set<Integer> ever() {
        return Set.copyOf(ever);
    }

    @Override
    public synchronized LoopbackReply apply(LoopbackRequest request) {
        LoopbackReply reply = answer(request);
        if (inserts && random.nextInt(3) == 0) {
            insert(5 * ever.size() + 5);
        }
        if (deletesLeft > 0 && !rows.isEmpty() && random.nextInt(3) == 0) {
            deletesLeft--;
            lasting.remove(rows.remove(random.nextInt(rows.size())));
        }
        return reply;
    }

    private void insert(int below) {
        int row = random.nextInt(below);
        if (ever.add(row)) {
            rows.add(row);
        }
    }

    private LoopbackReply answer(LoopbackRequest request) {
        Set<String> options = request.parameters().keySet();
        boolean countOnly = request.path().endsWith("/$count");
        if (!Set.of("$filter", "$select", "$orderby", "$top", "$skip", "$skiptoken")
                        .containsAll(options)
                || (has(Fault.REFUSES_SKIP) && options.contains("$skip"))
                || (has(Fault.REFUSES_ORDER) && options.contains("$orderby"))
                || (has(Fault.REFUSES_COUNT) && countOnly)) {
            return LoopbackReply.of(400, "text/plain", "Not supported");
        }
        List<Integer> found = new ArrayList<>(rows);
        request.parameter("$filter")
                .filter(any -> !has(Fault.IGNORES_FILTER))
                .ifPresent(filter -> Stream.of(filter.split(" and "))
                        .map(RestlessService::condition)
                        .forEach(term -> found.removeIf(term.negate())));
        int count = has(Fault.OVERSTATES_COUNT)
                ? found.size() + 7
                : has(Fault.UNDERSTATES_COUNT) ? found.size() / 2 : found.size();
        if (countOnly) {
            return LoopbackReply.of(200, "text/plain", String.valueOf(count));
        }
        String order =
                has(Fault.IGNORES_ORDER) ? "" : request.parameter("$orderby").orElse("");
        boolean shuffled = order.isEmpty() && has(Fault.SHUFFLES);
        if (shuffled) {
            Collections.shuffle(found, random);
        } else if (!order.isEmpty() || !linksBySkip) {
            found.sort(order.endsWith(" desc") ? Comparator.reverseOrder() : Comparator.naturalOrder());
        }
        return page(request, found, shuffled || order.endsWith(" desc"), counts ? "'@odata.count':" + count + "," : "");
    }

    /** A token holds the rows sent so far, the last of them, and a serial number. */
    private LoopbackReply page(LoopbackRequest request, List<Integer> found, boolean byPosition, String count) {
        String[] token = request.parameter("$skiptoken").orElse("0_-1_first").split("_", -1);
        if (token[2].equals("empty")) {
            return reply("", List.of(), request.with("$skiptoken", token[0] + "_" + token[1] + "_second"));
        }
        int sent = Integer.parseInt(token[0]);
        int last = Integer.parseInt(token[1]);
        int skip = has(Fault.IGNORES_SKIP)
                ? 0
                : request.parameter("$skip").map(Integer::parseInt).orElse(0);
        int top = request.parameter("$top").map(Integer::parseInt).orElse(Integer.MAX_VALUE) - sent;
        List<Integer> rest = last < 0 || byPosition
                ? found.stream().skip((long) skip + sent).toList()
                : found.stream().filter(row -> row > last).toList();
        int before = sent + (linksBySkip ? skip : 0);
        int room = has(Fault.CAP_ON_ALL_PAGES) && before < 50 ? 50 - before : Integer.MAX_VALUE;
        List<Integer> page =
                rest.stream().limit(Math.min(Math.min(pageSize, top), room)).toList();
        if (page.size() == Math.min(Math.min(rest.size(), top), room) || has(Fault.CAP)) {
            return reply(count, page, null);
        }
        if (linksBySkip) {
            return reply(
                    count,
                    page,
                    request.with("$skip", String.valueOf(skip + page.size()))
                            .with(
                                    "$top",
                                    request.parameter("$top")
                                            .map(any -> String.valueOf(top - page.size()))
                                            .orElse(null)));
        }
        String next =
                (sent + page.size()) + "_" + page.get(page.size() - 1) + "_" + (sent == 0 ? "second" : "n" + ++tokens);
        if (has(Fault.LOOPS) && sent > 0) {
            next = sent + "_" + last + "_empty";
        } else if (has(Fault.REPEATS) && random.nextInt(3) == 0) {
            next = (sent + page.size() / 2) + "_" + page.get(page.size() / 2) + "_n" + ++tokens;
        }
        return reply(count, page, request.with("$skiptoken", next));
    }

    private LoopbackReply reply(String count, List<Integer> page, LoopbackRequest next) {
        return CannedService.reply(page.stream()
                .map(row -> "{'Id':" + (textKeys ? "'k" + (1_000_000 + row) + "'" : row) + ",'V':" + row + ",'W':0}")
                .collect(joining(
                        ",",
                        "{" + count + "'value':[",
                        next == null ? "]}" : "],'@odata.nextLink':'" + next.target() + "'}")));
    }

    private static Predicate<Integer> condition(String term) {
        Matcher match = TERM.matcher(term);
        if (!match.matches()) {
            throw new AssertionError("Not a filter: " + term);
        }
        String literal = match.group(3);
        long value =
                literal.startsWith("k") ? Long.parseLong(literal.substring(1)) - 1_000_000 : Long.parseLong(literal);
        return switch (match.group(2)) {
            case "eq" -> row -> row == value;
            case "gt" -> row -> row > value;
            case "ge" -> row -> row >= value;
            default -> row -> row <= value;
        };
    }

    private boolean has(Fault fault) {
        return faults.contains(fault);
    }

    @Override
    public String toString() {
        return "%s, pages of %s, %s rows, textKeys=%s linksBySkip=%s counts=%s inserts=%s"
                .formatted(faults, pageSize, rows.size(), textKeys, linksBySkip, counts, inserts);
    }
}
