package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.spi.Filter;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Tests one parameter, in one format, against rows that are known. It passes only if the API bounds the rows by their
 * time of change, and by no other time that they have: a bound on the time of creation would hide every later edit.
 */
final class SinceTrial {
    static final String ISO = "yyyy-MM-dd'T'HH:mm:ssXXX";

    /** The most by which an API that reads UTC as its own clock's time is late. */
    private static final Duration WEST = Duration.ofHours(12);

    /** The most by which two clocks differ. */
    private static final Duration ZONES = Duration.ofHours(26);

    /** Covers any zone, in an API that also compares only days. */
    private static final Duration WIDE_MARGIN = Duration.ofHours(36);

    private static final long QUARTER_HOUR = 900;

    /** A row must come when the bound is this long before its time, and must not when it is that long after. */
    private enum BoundFit {
        EXACT(Duration.ofSeconds(1), Duration.ofSeconds(2)),
        LOOSE(WEST, Duration.ofDays(2));

        final long before;
        final long after;

        BoundFit(Duration before, Duration after) {
            this.before = before.toSeconds();
            this.after = after.toSeconds();
        }
    }

    private final KnownRows known;
    private final SinceGuess guess;
    private final TimeFormat format;
    private final Function<JsonNode, TrialCalls.TrialReading> api;

    /** The known rows that came for each value, or nothing if the call failed or changed what the endpoint lists. */
    private final Map<JsonNode, Optional<Set<KnownRows.KnownRow>>> answers = new HashMap<>();

    private Optional<String> doubt = Optional.empty();

    SinceTrial(KnownRows known, SinceGuess guess, TimeFormat format, Function<JsonNode, TrialCalls.TrialReading> api) {
        this.known = known;
        this.guess = guess;
        this.format = format;
        this.api = api;
    }

    /** The promise that the API has been seen to keep. */
    Optional<Param.Tie> run() {
        // A number has no margin, and needs none, since no zone can shift it.
        List<BoundFit> fits =
                known.changed().epoch().isPresent() ? List.of(BoundFit.EXACT) : List.of(BoundFit.values());
        for (BoundFit fit : fits) {
            if (brackets(known.newest(), fit)
                    && known.spread().stream().allMatch(row -> covers(row, fit))
                    && hasNoRival(fit)) {
                return Optional.of(tie(fit));
            }
        }
        return Optional.empty();
    }

    /** Why a parameter that does bound the rows was not taken. */
    Optional<String> doubt() {
        return doubt;
    }

    private Param.Tie tie(BoundFit fit) {
        KnownRows.KnownRow newest = known.newest();
        Duration margin = fit == BoundFit.LOOSE || !known.changed().hasZone()
                ? WIDE_MARGIN
                // A scan widens a time that has no zone by itself.
                : heedsOffsets() || !format.hasZone() ? Duration.ZERO : WEST;
        boolean included = !margin.isZero()
                || (newest.time().equals(newest.time().truncatedTo(ChronoUnit.SECONDS))
                        && gives(newest, format.write(newest.time()), true));
        return new Param.Tie(
                known.changed().field().name(), included ? Filter.Operator.GE : Filter.Operator.GT, margin);
    }

    /** An API that passes over the zone may be right today only because its own, or the account's, is UTC. */
    private boolean heedsOffsets() {
        if (!(format instanceof TimeFormat.Patterned pattern)) {
            return true;
        }
        KnownRows.KnownRow row = known.newest();
        BiFunction<Long, Integer, JsonNode> written = (seconds, hours) -> JsonNodes.FACTORY.textNode(
                pattern.formatter().format(row.time().plusSeconds(seconds).atOffset(ZoneOffset.ofHours(hours))));
        return format.hasZone()
                && gives(row, written.apply(-BoundFit.EXACT.before, 5), true)
                && gives(row, written.apply(BoundFit.EXACT.after, -5), false);
    }

    private boolean hasNoRival(BoundFit fit) {
        String name = guess.slot().name();
        for (TimeColumn rival : known.rivals()) {
            if (!isOutOfOrder(rival::in) && !rulesOut(rival, known.furthestFrom(rival), fit)) {
                doubt = Optional.of(name + " bounds the rows, but they do not show whether by "
                        + known.changed().field().name() + " or by "
                        + rival.field().name() + ".");
                return false;
            }
        }
        // Where the rows do not say when they were made, their ids may, and at last the parameter's name.
        boolean sure = known.mostOutOfIdOrder().stream().allMatch(row -> covers(row, fit))
                && (known.rivals().stream().anyMatch(TimeColumn::isCreation)
                        || (fit == BoundFit.EXACT && guess.speaksOfChange())
                        || (known.hasSerialIds() && isOutOfOrder(known::id)));
        if (!sure) {
            doubt = Optional.of(name + " bounds the rows, but may do so by the time when they were made.");
        }
        return sure;
    }

    /** Whether some bound gave a row and withheld another which is later in this order. No zone can explain that. */
    private <T extends Comparable<T>> boolean isOutOfOrder(Function<JsonNode, Optional<T>> order) {
        return answers.values().stream().flatMap(Optional::stream).anyMatch(given -> {
            Optional<T> earliestGiven = given.stream()
                    .flatMap(row -> order.apply(row.record()).stream())
                    .min(Comparator.naturalOrder());
            return earliestGiven.isPresent()
                    && known.rows().stream()
                            .filter(row -> !given.contains(row))
                            .flatMap(row -> order.apply(row.record()).stream())
                            .anyMatch(withheld -> withheld.compareTo(earliestGiven.get()) > 0);
        });
    }

    /** Whether the API treats this row by its time of change, where the rival's time differs by more than a zone would explain. */
    private boolean rulesOut(TimeColumn rival, KnownRows.KnownRow row, BoundFit fit) {
        if (!brackets(row, fit)) {
            return false;
        }
        long lead = known.lead(row, rival);
        long distance = Math.abs(lead);
        boolean beyondZones = distance > ZONES.toSeconds() + (lead < 0 ? fit.after : 0);
        boolean unlikeAZone = Math.abs(Math.IEEEremainder((double) distance, QUARTER_HOUR)) > BoundFit.EXACT.after;
        return beyondZones
                || isOutOfOrder(rival::in)
                || (fit == BoundFit.EXACT
                        && distance > BoundFit.EXACT.after
                        && (unlikeAZone || (rival.hasZone() && known.changed().hasZone() && heedsOffsets())));
    }

    private boolean brackets(KnownRows.KnownRow row, BoundFit fit) {
        return covers(row, fit) && gives(row, format.write(row.time().plusSeconds(fit.after)), false);
    }

    /** Whether a bound just before this row gives it, and every row that changed later. */
    private boolean covers(KnownRows.KnownRow first, BoundFit fit) {
        return ask(format.write(first.time().minusSeconds(fit.before)))
                .filter(given ->
                        known.rows().stream().allMatch(row -> row.time().isBefore(first.time()) || given.contains(row)))
                .isPresent();
    }

    private boolean gives(KnownRows.KnownRow row, JsonNode bound, boolean expected) {
        return ask(bound).filter(given -> given.contains(row) == expected).isPresent();
    }

    private Optional<Set<KnownRows.KnownRow>> ask(JsonNode bound) {
        return answers.computeIfAbsent(bound, value -> known.among(api.apply(value)));
    }
}
