package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RecordField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rows of an endpoint's first pages, and what the wizard learns from them: its columns, its key and its bound on changes. */
public final class EndpointReading {
    private final TrialCalls calls;
    private final TrialCalls.TrialReading reading;
    private final Endpoint endpoint;

    EndpointReading(TrialCalls calls, Endpoint paged) {
        this.calls = calls;
        boolean goesOn = paged.request().pagesAreRepeatable() && calls.sample().isWhole();
        TrialCalls.TrialReading read = goesOn
                ? calls.read(paged, calls.first(paged))
                : new TrialCalls.TrialReading(List.of(), false, Optional.empty());
        List<JsonNode> sampled = new ArrayList<>();
        ReplySummary reply = calls.sample().read(paged, sampled::add);
        this.reading = !read.records().isEmpty() ? read : new TrialCalls.TrialReading(sampled, false, read.failure());
        ColumnGuesser guesser = new ColumnGuesser(paged.reply().shape());
        reading.records().forEach(guesser::add);
        List<RecordField> columns = reading.records().isEmpty()
                ? List.of()
                : GraphQlCall.nodeColumns(paged.reply().layout().orElseThrow(), guesser.columns(reply.envelope()));
        this.endpoint = ParamNames.apartFromFields(paged.withColumns(columns), this::echoes);
    }

    private boolean echoes(Param param, RecordField field) {
        return param.example().or(param::fallback).stream()
                .allMatch(sent -> reading.records().stream()
                        .allMatch(record ->
                                JsonNodes.plain(record.at(field.path())).equals(JsonNodes.plain(sent))));
    }

    /** The endpoint with columns that hold every row that was read. */
    public Endpoint endpoint() {
        return endpoint;
    }

    /** What stopped the paging early, in words that are safe to show. */
    public Optional<String> failure() {
        return reading.failure()
                .filter(any -> endpoint.paging().isPresent())
                .map(failure -> calls.api().safe(failure.getMessage()));
    }

    /** A parameter that makes the API list rows which it leaves out by default, if there is one. */
    public Optional<Proposal> hiddenRows() {
        return HiddenFilter.lift(calls, endpoint, reading);
    }

    public Proposal key() {
        return KeyGuess.propose(endpoint, reading.records());
    }

    /** Tries the parameter of that name, or else the usual ones. */
    public Proposal since(Endpoint keyed, Optional<String> name) {
        return SinceProof.propose(calls, keyed, reading, name);
    }

    /** The column by which to load incrementally. */
    public Optional<String> changeColumn() {
        return TimeColumn.ofChange(TimeColumn.of(endpoint, reading.records()), reading.records())
                .map(column -> column.field().name());
    }
}
