package dev.sluice.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.ReplySpool;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one load has learnt of the endpoints whose columns are inferred. A load is planned from a sample, but every
 * record that it reads is looked at too. If they call for other columns, the scan fails with {@link
 * ErrorCode#COLUMNS_CHANGED}, and the load is planned again and reads the replies that were kept.
 */
final class LoadSurvey {
    final ReplySpool replies;

    /** The results of the exports that it has started, by the identity of their start. */
    final Map<String, PageRequest> exports = new ConcurrentHashMap<>();

    /** Its samples, by the identity of their call's first request. */
    final Map<String, ReplySample> samples = new ConcurrentHashMap<>();

    final Map<String, EndpointSurvey> endpoints = new ConcurrentHashMap<>();

    LoadSurvey(RestApi api) {
        this.replies = new ReplySpool(api);
    }

    /** All that has been seen of one endpoint's records. Safe for many threads. */
    static final class EndpointSurvey {
        final Endpoint located;
        final ReplySample sample;

        private final ColumnGuesser guesser;
        private final JsonNode envelope;
        private final boolean columnsAreWritten;
        private @Nullable Endpoint widened;

        EndpointSurvey(Endpoint located, ReplySample sample, ColumnGuesser guesser, JsonNode envelope) {
            this.located = located;
            this.sample = sample;
            this.guesser = guesser;
            this.envelope = envelope;
            this.columnsAreWritten = !located.columns().isEmpty();
        }

        /** Takes a record, and says whether it has anything that no earlier one had. */
        synchronized boolean add(JsonNode record) {
            return guesser.add(record);
        }

        synchronized List<RecordField> columns() {
            return guesser.columns(envelope);
        }

        /** The endpoint as the load is to be planned with, once that differs from what the sample gave. */
        synchronized Optional<Endpoint> widened() {
            return Optional.ofNullable(widened);
        }

        /**
         * Says whether the records so far call for other columns than a scan was planned with, and if so notes them.
         *
         * @param wanted the columns that the scan reads. Unless these are all, a new field is no reason to change.
         */
        synchronized boolean widen(Endpoint planned, List<Column> wanted) {
            List<RecordField> guessed = columns();
            List<RecordField> read = planned.columns().stream()
                    .filter(field -> wanted.contains(field.column()))
                    .toList();
            boolean readsAll = read.size() == planned.columns().size();
            List<RecordField> next = new ArrayList<>(columnsAreWritten ? withInferredViews(planned, guessed) : guessed);
            if (!readsAll) {
                // A column that the query names stays, even if its field has turned out to be an object.
                read.stream()
                        .filter(field ->
                                next.stream().noneMatch(other -> other.name().equalsIgnoreCase(field.name())))
                        .toList()
                        .forEach(next::add);
            }
            boolean changed = readsAll ? !next.equals(read) : !next.containsAll(read);
            if (changed) {
                widened = planned.withColumns(List.copyOf(next));
            }
            return changed;
        }

        private List<RecordField> withInferredViews(Endpoint planned, List<RecordField> guessed) {
            return planned.columns().stream()
                    .map(field -> guessed.stream()
                            .filter(seen -> seen.path().equals(field.path())
                                    && field.type().kind() == DataType.Kind.JSON)
                            .filter(seen -> located.column(field.name())
                                    .filter(written -> written.children().isEmpty())
                                    .isPresent())
                            .findFirst()
                            .map(seen -> field.withChildren(seen.children()))
                            .orElse(field))
                    .toList();
        }
    }
}
