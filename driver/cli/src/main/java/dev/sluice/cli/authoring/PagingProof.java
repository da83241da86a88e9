package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.EndpointPages;
import dev.sluice.rest.paging.PagingGuesses;
import dev.sluice.rest.paging.PagingHints;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds an endpoint's paging by trying each guess with the same code that a scan uses. */
final class PagingProof {
    private static final int MAX_GUESSES = 12;
    private static final int FAR_POSITION = 100_000;
    private static final String UNPROVED = "Not proved, since every row is on page 1.";

    private final TrialCalls calls;
    private final Endpoint endpoint;
    private final Set<JsonNode> sampled = new HashSet<>();
    private final ReplySummary reply;
    private final PagingHints hints;

    PagingProof(TrialCalls calls, Endpoint endpoint) {
        this.calls = calls;
        this.endpoint = endpoint;
        this.reply = calls.sample().read(endpoint, sampled::add);
        this.hints = new PagingHints(endpoint, reply);
    }

    Proposal find() {
        if (!reply.list() || !calls.sample().isWhole()) {
            return Proposal.none(
                    calls.sample().isWhole()
                            ? "The rows are not in a list."
                            : "The reply is too large to try paging on.");
        }
        Optional<PagingHints.Link> abroad =
                hints.link().filter(link -> !calls.api().client().isHome(link.target()));
        if (abroad.isPresent()) {
            return Proposal.none(
                    "The reply links to a next page on " + abroad.get().target().host() + ", which was not called."
                            + " If that is the same API, write the paging by hand.");
        }
        boolean more = hints.showsMore();
        List<Proposal> unproved = new ArrayList<>();
        for (Supplier<Proposal> trial : trials(more)) {
            Proposal result = trial.get();
            if (result.finding().equals(UNPROVED)) {
                unproved.add(result);
            } else if (result.endpoint().isPresent()) {
                return readyForTheEnd(result);
            }
        }
        return unproved.stream()
                .findFirst()
                .map(this::readyForTheEnd)
                .orElseGet(() -> Proposal.none(
                        more
                                ? "The reply tells of more rows, but no guess gave a second page. Write the paging by hand."
                                : "The reply shows no sign of further pages."
                                        + (reply.records() >= 10 && reply.records() % 5 == 0
                                                ? " But " + reply.records()
                                                        + " rows is a round number: if the API stops there, give --paging."
                                                : "")));
    }

    /** The guesses, likeliest first. Those with no reason behind them are tried only where a request may be sent again. */
    private List<Supplier<Proposal>> trials(boolean more) {
        // The pages of an export's result are asked for by GET, with none of the start's parameters.
        boolean export = endpoint.request().job().isPresent();
        PagingGuesses guesses = new PagingGuesses(
                export
                        ? endpoint.with(new RequestSpec(RequestSpec.Method.GET, "", Optional.empty(), List.of(), true))
                        : endpoint,
                hints);
        List<Supplier<Proposal>> trials = new ArrayList<>();
        if (!export) {
            // Such an API may echo the length of any page as its limit, so a sign of more does not bind it.
            TextPaging.guesses(endpoint, reply.envelope())
                    .forEach(paged -> trials.add(() -> attempt(countedFromItsStart(paged), false, false)));
        }
        guesses.suggested().stream()
                .sorted(Comparator.comparing(guess -> !startsEarlier(guess)))
                .limit(MAX_GUESSES)
                .forEach(guess -> trials.add(() -> attempt(countedFromItsStart(endpoint.with(guess)), more, false)));
        GraphQlPaging.guesses(endpoint).forEach(paged -> trials.add(() -> attempt(paged, more, true)));
        if (endpoint.request().idempotent()
                && endpoint.request().body().filter(GraphQlCall::onlyReads).isEmpty()
                && (more || (reply.records() > 1 && hints.total().isEmpty() && !hints.saysLast()))) {
            boolean full = more || reply.records() % 5 == 0 || guesses.asksFor(reply.records());
            Stream.concat(guesses.blind().stream(), full ? guesses.rarer().stream() : Stream.empty())
                    // Offsets can overlap, so they lose no row that moves.
                    .sorted(Comparator.comparing(guess -> !(guess.scheme() instanceof Paging.Offset)))
                    .forEach(guess -> trials.add(() -> attempt(endpoint.with(guess), more, true)));
        }
        return trials;
    }

    /** Whether the URL was pasted from a later page. Its links would never lead to the rows before it, as counting does. */
    private boolean startsEarlier(Paging guess) {
        return guess.scheme() instanceof Paging.Counted counted
                && endpoint.request().params().stream()
                        .filter(param -> param.slot().equals(counted.slot()))
                        .flatMap(param -> param.fallback().stream())
                        .anyMatch(pasted -> pasted.asLong() > counted.first());
    }

    /** A pasted page=1 may be the second page. Position 0 then has rows of its own, which come first when none is asked for. */
    private Endpoint countedFromItsStart(Endpoint paged) {
        Paging paging = paged.paging().orElseThrow();
        if (!(paging.scheme() instanceof Paging.Counted counted)
                || counted.first() != 1
                || !paged.request().idempotent()) {
            return paged;
        }
        Paging.Scheme earlier = counted instanceof Paging.Offset
                ? new Paging.Offset(counted.slot(), 0)
                : new Paging.PageNumber(counted.slot(), 0);
        Endpoint fromZero = paged.with(new Paging(earlier, paging.size(), paging.hasMore(), paging.total()));
        Optional<JsonNode> atZero = firstRecord(paged, calls.first(fromZero));
        boolean comesFirst = counted.slot().in() == RequestPart.PATH
                ? counted instanceof Paging.PageNumber
                : atZero.equals(firstRecord(
                        paged,
                        calls.first(paged.with(
                                new Paging(new Paging.None(), paging.size(), paging.hasMore(), paging.total())))));
        return atZero.isPresent() && comesFirst && !atZero.equals(firstRecord(paged, calls.first(paged)))
                ? fromZero
                : paged;
    }

    private Optional<JsonNode> firstRecord(Endpoint paged, PageRequest request) {
        return calls.page(paged, request).records().stream().findFirst();
    }

    /** Tries the paging that the endpoint was given. */
    Proposal attempt() {
        return attempt(endpoint, false, false, false);
    }

    /** As {@link #attempt()}, but the endpoint may be changed to suit the way in which the API ends. */
    Proposal adopt() {
        return readyForTheEnd(attempt(endpoint, false, false));
    }

    private Proposal attempt(Endpoint paged, boolean more, boolean blind) {
        // Whether the end needs allowMissingRows is learned afterwards.
        return attempt(paged, more, blind, paged.paging().orElseThrow().scheme() instanceof Paging.Counted);
    }

    /**
     * Reads the first page and the start of the second.
     *
     * @param more whether there must be a second
     * @param blind whether the first must equal the sample, to rule out an API whose rows differ on every call
     * @param lenient whether a page may lack its list
     */
    private Proposal attempt(Endpoint paged, boolean more, boolean blind, boolean lenient) {
        try (EndpointPages<JsonNode> pages =
                calls.pages(lenient ? paged.with(paged.reply().allowingMissing()) : paged, calls.first(paged))) {
            Set<JsonNode> firstPage = new HashSet<>();
            JsonNode record;
            while ((record = pages.next()) != null && pages.pageNumber() == 1) {
                firstPage.add(record);
            }
            if ((blind && !firstPage.equals(sampled)) || (firstPage.isEmpty() && !sampled.isEmpty())) {
                return Proposal.none("It changes the first page.");
            }
            if (record != null) {
                return firstPage.contains(record)
                        ? Proposal.none("Page 2 repeats rows of page 1.")
                        : Proposal.of(paged, "Proved: page " + pages.pageNumber() + " has other rows.");
            }
            return more || pages.endedAtRepeat()
                    ? Proposal.none("It gives no second page.")
                    : Proposal.of(paged, UNPROVED);
        } catch (SluiceException e) {
            calls.execution().checkRunning();
            return Proposal.none(e.getMessage());
        }
    }

    /** Asks for a position far past the end, where some APIs leave out their list. */
    private Proposal readyForTheEnd(Proposal found) {
        return new Proposal(
                found.endpoint()
                        .map(paged -> paged.request().idempotent()
                                        && paged.paging().orElseThrow().scheme() instanceof Paging.Counted counted
                                ? calls.readyForNothing(
                                        paged,
                                        calls.first(paged)
                                                .with(counted.slot(), JsonNodes.FACTORY.numberNode(FAR_POSITION)))
                                : paged),
                found.finding());
    }
}
