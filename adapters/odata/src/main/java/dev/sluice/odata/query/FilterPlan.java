package dev.sluice.odata.query;

import static java.util.stream.Collectors.toSet;

import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.query.FilterText.FilterFit;
import dev.sluice.odata.query.FilterText.Sent;
import dev.sluice.odata.query.FilterText.UnsentFilter;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Values;
import dev.sluice.spi.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Fits a request's filters into as few URLs as a service will take, by splitting the longest list among them. */
final class FilterPlan {
    private static final int MAX_PARTS = 200;
    private static final UnsentFilter TOO_LONG = new UnsentFilter("it does not fit in the URL");

    /** The room left in one {@code $filter}. */
    private record Room(int terms, int length) {
        Room after(Sent sent) {
            return new Room(terms - sent.terms(), length - ODataAddress.encodedLength("(" + sent.text() + ") and "));
        }

        boolean holds(Sent sent) {
            Room left = after(sent);
            return left.terms >= 0 && left.length >= 0;
        }
    }

    private final ODataFilterWriter translator;
    private final ScanRequest request;
    private final List<Column> key;
    private final Room room;
    private final Map<Filter, FilterText> translations = new LinkedHashMap<>();
    private final List<FilterPart> parts = new ArrayList<>();

    FilterPlan(ODataResource resource, ScanRequest request, UrlDialect dialect, Set<Filter> keptLocal, int maxLength) {
        this.request = request;
        this.key = resource.key();
        translator = new ODataFilterWriter(resource, dialect, request.pushdown() == Pushdown.TRUST);
        List<Column> inputs = resource.filterInputs();
        Predicate<Filter> isInput = filter -> filter.columns().anyMatch(inputs::contains);
        request.filters().stream()
                .sorted(Comparator.comparing(filter -> !isInput.test(filter)))
                .forEach(filter -> translations.put(
                        filter,
                        request.pushdown() == Pushdown.OFF && !isInput.test(filter)
                                ? new UnsentFilter("pushdown is off")
                                : keptLocal.contains(filter)
                                        ? new UnsentFilter("the service does not take it")
                                        : translator.translate(filter)));
        room = new Room(dialect.maxTerms(), maxLength);
        FilterText all = FilterText.and(List.copyOf(translations.values()));
        if (all instanceof Sent sent && !room.holds(sent)) {
            split(room);
        } else {
            parts.add(new FilterPart(all instanceof Sent sent ? sent.text() : "", null, keysOf(request.filters())));
        }
    }

    List<FilterPart> parts() {
        return parts;
    }

    /** Whether every filter is sent, so that nearly every row that comes back will pass. */
    boolean isComplete() {
        return translations.values().stream()
                .allMatch(translation -> translation instanceof Sent sent && sent.fit() != FilterFit.PARTIAL);
    }

    /** Whether the one part's filter could take this many more comparisons and encoded characters. */
    boolean hasRoomFor(int terms, int length) {
        Room left = FilterText.and(List.copyOf(translations.values())) instanceof Sent sent ? room.after(sent) : room;
        return parts.size() == 1 && left.terms >= terms && left.length >= length;
    }

    Verdict verdict(Filter filter) {
        FilterText translation = Objects.requireNonNull(translations.get(filter));
        if (translation instanceof UnsentFilter declined) {
            return Verdict.declined(declined.reason());
        }
        return switch (((Sent) translation).fit()) {
            case PARTIAL -> Verdict.recheck("only part of it can be sent");
            case WIDENED -> Verdict.recheck("it is sent a little wider");
            case EXACT ->
                request.pushdown() == Pushdown.TRUST
                        ? Verdict.exact()
                        : Verdict.recheck("a service may ignore or misread it");
        };
    }

    /** Spreads one list over several requests, each of which repeats the other filters that fit in half the room. */
    private void split(Room room) {
        Filter list = translations.keySet().stream()
                .filter(filter -> translations.get(filter) instanceof Sent
                        && alternatives(filter).size() > 1)
                .max(Comparator.comparingInt(filter -> alternatives(filter).size()))
                .orElse(null);
        if (list == null) {
            parts.add(new FilterPart(text(keepWhatFits(room, null))));
            return;
        }
        Map<Filter, FilterText> before = new LinkedHashMap<>(translations);
        List<Sent> shared = keepWhatFits(new Room(room.terms() / 2, room.length() / 2), list);
        Room left = room;
        for (Sent sent : shared) {
            left = left.after(sent);
        }
        List<List<Filter>> batches = batches(alternatives(list), left);
        if (batches.isEmpty() || batches.size() > MAX_PARTS) {
            translations.putAll(before);
            translations.put(list, TOO_LONG);
            split(room);
            return;
        }
        Predicate<@Nullable Object[]> earlier = row -> false;
        for (List<Filter> batch : batches) {
            Filter own = new Filter.Or(batch);
            Predicate<@Nullable Object[]> matches = own.matcher(request.columns());
            List<FilterText> terms = new ArrayList<>(shared);
            terms.add(translator.translate(own));
            // The values of an IN list are distinct, but the terms of an OR may overlap.
            parts.add(new FilterPart(
                    text(terms),
                    list instanceof Filter.In ? matches : matches.and(earlier.negate()),
                    keysOf(List.of(own))));
            earlier = earlier.or(matches);
        }
    }

    private Set<Object> keysOf(List<Filter> filters) {
        ScanRequest part = new ScanRequest(request.columns(), filters, Optional.empty(), request.pushdown());
        return key.size() != 1
                ? Set.of()
                : part.bindings(key).orElse(List.of()).stream()
                        .map(values -> Values.key(values.get(0)))
                        .collect(toSet());
    }

    private List<Sent> keepWhatFits(Room room, @Nullable Filter except) {
        List<Sent> kept = new ArrayList<>();
        for (Map.Entry<Filter, FilterText> entry : translations.entrySet()) {
            if (!entry.getKey().equals(except) && entry.getValue() instanceof Sent sent) {
                if (room.holds(sent)) {
                    kept.add(sent);
                    room = room.after(sent);
                } else {
                    entry.setValue(TOO_LONG);
                }
            }
        }
        return kept;
    }

    /** Nothing if some alternative does not fit by itself. */
    private List<List<Filter>> batches(List<Filter> alternatives, Room room) {
        List<List<Filter>> batches = new ArrayList<>();
        Room left = new Room(0, 0);
        for (Filter alternative : alternatives) {
            Sent sent = (Sent) translator.translate(alternative);
            if (!room.holds(sent)) {
                return List.of();
            }
            if (!left.holds(sent)) {
                batches.add(new ArrayList<>());
                left = room;
            }
            batches.get(batches.size() - 1).add(alternative);
            left = left.after(sent);
        }
        return batches;
    }

    private static List<Filter> alternatives(Filter filter) {
        if (filter instanceof Filter.In in) {
            return in.values().stream()
                    .<Filter>map(value -> new Filter.Comparison(in.column(), Filter.Operator.EQ, value))
                    .toList();
        }
        // No row has a NULL key, so that alternative needs no request.
        return filter instanceof Filter.Or or
                ? or.terms().stream()
                        .filter(term -> !(term instanceof Filter.IsNull test)
                                || test.column().nullable())
                        .flatMap(term -> alternatives(term).stream())
                        .toList()
                : List.of(filter);
    }

    private static String text(List<? extends FilterText> terms) {
        return FilterText.and(terms) instanceof Sent sent ? sent.text() : "";
    }
}
