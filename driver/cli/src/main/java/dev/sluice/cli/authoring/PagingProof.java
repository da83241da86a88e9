package dev.sluice.cli.authoring;

import dev.sluice.http.Json;
import dev.sluice.rest.fetch.PageOpener;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.EndpointPages;
import dev.sluice.rest.paging.PagingGuesses;
import dev.sluice.rest.paging.PagingHints;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Finds an endpoint's paging by trying each guess with the same code that a scan uses. */
public final class PagingProof {
    private static final int MAX_GUESSES = 8;

    /** The paging, if one is to be written, and a sentence on how sure that is. */
    public record Result(Optional<Paging> paging, String finding) {}

    private final RestApi api;
    private final Endpoint endpoint;
    private final ReplySample sample;
    private final Execution execution;
    private final Set<String> sampled = new HashSet<>();
    private final ReplySummary reply;
    private final PagingHints hints;

    PagingProof(RestApi api, Endpoint endpoint, ReplySample sample, Execution execution) {
        this.api = api;
        this.endpoint = endpoint;
        this.sample = sample;
        this.execution = execution;
        this.reply = sample.read(endpoint, record -> sampled.add(JsonNodes.text(record)));
        this.hints = new PagingHints(endpoint, reply);
    }

    public Result find() {
        if (!reply.list() || !sample.isWhole()) {
            return none(sample.isWhole() ? "The rows are not in a list." : "The reply is too large to try paging on.");
        }
        Optional<PagingHints.Link> abroad =
                hints.link().filter(link -> !api.client().isHome(link.target()));
        if (abroad.isPresent()) {
            return none(
                    "The reply links to a next page on " + abroad.get().target().host() + ", which was not called."
                            + " If that is the same API, write the paging by hand.");
        }
        PagingGuesses guesses = new PagingGuesses(endpoint, hints);
        boolean more = hints.showsMore();
        for (Paging guess : guesses.suggested().stream().limit(MAX_GUESSES).toList()) {
            Result result = attempt(guess, more, false);
            if (result.paging().isPresent()) {
                return result;
            }
        }
        if (endpoint.request().idempotent()
                && (more || (reply.records() > 1 && hints.total().isEmpty()))) {
            for (Paging guess : guesses.blind()) {
                Result result = attempt(guess, more, true);
                if (result.paging().isPresent()) {
                    return result;
                }
            }
        }
        return none(
                more
                        ? "The reply tells of more rows, but no guess gave a second page. Write the paging by hand."
                        : "The reply shows no sign of further pages.");
    }

    /** Tries a paging that the user gave. */
    public Result attempt(Paging paging) {
        return attempt(paging, false, false);
    }

    /**
     * Reads the first page and the start of the second.
     *
     * @param more whether there must be a second
     * @param blind whether the first must equal the sample, to rule out an API whose rows differ on every call
     */
    private Result attempt(Paging paging, boolean more, boolean blind) {
        Endpoint paged = endpoint.with(paging);
        PageRequest first = api.firstRequest(paged, sample.values());
        boolean isSampled = sample.answers(first);
        PageOpener opener = isSampled ? PageOpener.sending(api).startingWith(sample) : PageOpener.sending(api);
        try (EndpointPages<String> pages = new EndpointPages<>(
                api,
                paged,
                isSampled ? sample.request() : first,
                opener,
                parser -> JsonNodes.text(Json.tree(parser)),
                execution)) {
            Set<String> firstPage = new HashSet<>();
            String record;
            while ((record = pages.next()) != null && pages.pageNumber() == 1) {
                firstPage.add(record);
            }
            if (blind && !firstPage.equals(sampled)) {
                return none("It changes the first page.");
            }
            if (record != null) {
                return firstPage.contains(record)
                        ? none("Page 2 repeats rows of page 1.")
                        : new Result(Optional.of(paging), "Proved: page " + pages.pageNumber() + " has other rows.");
            }
            return more || pages.endedAtRepeat()
                    ? none("It gives no second page.")
                    : new Result(Optional.of(paging), "Not proved, since every row is on page 1.");
        } catch (SluiceException e) {
            execution.checkRunning();
            return none(e.getMessage());
        }
    }

    private static Result none(String finding) {
        return new Result(Optional.empty(), finding);
    }
}
