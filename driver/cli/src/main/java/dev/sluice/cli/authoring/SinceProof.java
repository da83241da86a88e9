package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.RefusalException;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.spi.DataType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds a parameter that asks for the rows changed since a time, which makes an incremental load cheap. */
final class SinceProof {
    private static final String NO_SUCH_PARAMETER = "sluice_unknown";

    private final TrialCalls calls;
    private final Endpoint endpoint;
    private final KnownRows known;

    private SinceProof(TrialCalls calls, Endpoint endpoint, KnownRows known) {
        this.calls = calls;
        this.endpoint = endpoint;
        this.known = known;
    }

    /** The reading is the endpoint's with no bound. A name from the user is the only one that is tried. */
    static Proposal propose(
            TrialCalls calls, Endpoint endpoint, TrialCalls.TrialReading reading, Optional<String> name) {
        List<TimeColumn> times = TimeColumn.of(endpoint, reading.records());
        TimeColumn changed = TimeColumn.ofChange(times, reading.records()).orElse(null);
        if (changed == null || reading.records().size() < 2) {
            return Proposal.none(
                    changed == null ? "No column is named like a time of change." : "There are too few rows to tell.");
        }
        if (!endpoint.request().idempotent()) {
            return Proposal.none("The request is not sent again to try one. If it only reads, add --idempotent.");
        }
        if (!changed.isInAll(reading.records())) {
            return Proposal.none(
                    "Some rows have no " + changed.field().name() + ", and a bound on it would hide them.");
        }
        if (changed.mayStartEmpty(times, reading.records())) {
            return Proposal.none("Every row has been edited, so a new one may have no "
                    + changed.field().name() + ", and a bound would hide it.");
        }
        return new SinceProof(calls, endpoint, new KnownRows(endpoint, reading, changed, times))
                .find(SinceGuess.all(endpoint, changed, name));
    }

    private Proposal find(List<SinceGuess> guesses) {
        // An API that refuses every parameter which it does not know would be asked for each in each format.
        boolean strict = guesses.stream().anyMatch(guess -> !guess.stated())
                && reactsTo(new SinceGuess(SinceGuess.inHome(endpoint.request(), NO_SUCH_PARAMETER), "", false));
        Optional<String> doubt = Optional.empty();
        for (SinceGuess guess : guesses) {
            if (!guess.stated() && !strict && !reactsTo(guess)) {
                continue;
            }
            List<TimeFormat> formats = guess.formats(known.changed());
            for (TimeFormat format : guess.stated() || !strict ? formats : formats.subList(0, 1)) {
                Endpoint lenient = endpoint.with(endpoint.reply().allowingMissing());
                SinceTrial trial =
                        new SinceTrial(known, guess, format, value -> calls.readAgain(lenient, request(guess, value)));
                Optional<Param.Tie> tie = trial.run();
                if (tie.isPresent()) {
                    return Proposal.of(
                            tied(
                                    calls.readyForNothing(endpoint, request(guess, format.write(future()))),
                                    guess,
                                    format,
                                    tie.get()),
                            "Proved: it bounds the rows by " + tie.get().column() + "."
                                    + (tie.get().margin().isZero()
                                            ? ""
                                            : " The margin covers an API that reads the time in a zone of its own."));
                }
                if (trial.doubt().isPresent()) {
                    doubt = doubt.or(trial::doubt);
                    break;
                }
            }
        }
        if (calls.isSpent()) {
            return Proposal.none("The search stopped, to spare the API's rate limit. Name the parameter with --since.");
        }
        return Proposal.none(doubt.map(why -> why + " Once an older row has been edited, try again.")
                        .orElse("No parameter that was tried bounds the rows by "
                                + known.changed().field().name() + ". Name one with --since.")
                + " An incremental load is right without it, but reads every page.");
    }

    /** Whether the API gives no rows for a bound that is after them all, or refuses it. A crash is no sign of a parameter. */
    private boolean reactsTo(SinceGuess guess) {
        TrialCalls.TrialReading reply = calls.page(
                endpoint, request(guess, guess.formats(known.changed()).get(0).write(future())));
        return reply.records().isEmpty()
                && reply.failure()
                        .filter(failure -> failure instanceof RefusalException refusal && refusal.status() >= 500)
                        .isEmpty();
    }

    private Instant future() {
        return Collections.max(List.of(known.newest().time(), Instant.now())).plus(Duration.ofDays(2));
    }

    private PageRequest request(SinceGuess guess, JsonNode value) {
        return calls.first(endpoint).with(guess.slot(), value);
    }

    /** A new parameter takes its column's name, so that the table gains no column. */
    private Endpoint tied(Endpoint proved, SinceGuess guess, TimeFormat format, Param.Tie tie) {
        DataType type = known.changed().field().type();
        boolean implied = !type.kind().isDated()
                || (type.equals(DataType.INSTANT) && format.toString().equals(SinceTrial.ISO));
        List<Param> params = new ArrayList<>(proved.request().params());
        Param param = params.stream()
                .filter(pasted -> pasted.slot().equals(guess.slot()))
                .findFirst()
                .orElseGet(() -> Param.variable(tie.column(), guess.slot(), false, type, Optional.empty()));
        params.remove(param);
        params.add(param.tied(tie, Optional.of(format).filter(any -> !implied)));
        return proved.with(proved.request().withParams(ParamNames.unique(params)));
    }
}
