package dev.sluice.cli.authoring;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.EndpointSampler;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.reply.RowDecoder;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one call shows of whether an endpoint still is as its profile says.
 *
 * @param findings sentences that are safe to show
 */
public record EndpointCheck(CheckStatus status, long records, List<String> findings) {
    private static final int MAX_RECORDS = 1000;

    public enum CheckStatus {
        /** The written columns hold the rows, though the rows may have more fields. */
        OK,
        /** A required parameter has no value to try. */
        SKIPPED,
        /** A column's field is gone or no longer fits, or the paging does not work. */
        DRIFTED,
        FAILED
    }

    public static EndpointCheck run(RestApi api, Profile profile, Endpoint endpoint, Execution execution) {
        try {
            return run(api, endpoint, new EndpointSampler(api, profile).sample(endpoint, execution), execution);
        } catch (SluiceException e) {
            execution.checkRunning();
            return e.code() == ErrorCode.MISSING_INPUT
                    ? new EndpointCheck(
                            CheckStatus.SKIPPED,
                            0,
                            List.of("A required parameter has no example. Add one, or give --param NAME=VALUE."))
                    : new EndpointCheck(CheckStatus.FAILED, 0, List.of(e.getMessage()));
        }
    }

    private static EndpointCheck run(RestApi api, Endpoint written, ReplySample sample, Execution execution) {
        Endpoint endpoint = sample.locate(written);
        List<JsonNode> records = sample.records(endpoint, MAX_RECORDS);
        List<String> findings = new ArrayList<>();
        for (RecordField field : endpoint.columns()) {
            drift(field, endpoint.columns(), records).ifPresent(findings::add);
            List<JsonNode> elements = records.stream()
                    .map(record -> record.at(field.path()))
                    .filter(JsonNode::isArray)
                    .flatMap(JsonNode::valueStream)
                    .toList();
            field.children()
                    .forEach(child -> drift(child, field.children(), elements)
                            .ifPresent(finding -> findings.add("In " + field.name() + ": " + finding)));
        }
        endpoint.paging()
                .filter(paging -> !(paging.scheme() instanceof Paging.None) && sample.isWhole())
                .map(paging -> new PagingProof(new TrialCalls(api, sample, execution), endpoint).attempt())
                .filter(result -> result.endpoint().isEmpty())
                .ifPresent(result -> findings.add("Paging: " + result.finding()));
        CheckStatus status = findings.isEmpty() ? CheckStatus.OK : CheckStatus.DRIFTED;
        if (!endpoint.columns().isEmpty()) {
            sample.columns(endpoint).stream()
                    .filter(seen -> endpoint.columns().stream().noneMatch(field -> overlaps(field.path(), seen.path())))
                    .filter(seen -> !seen.path().matches())
                    .forEach(
                            seen -> findings.add("The field " + seen.path() + " (" + seen.type() + ") has no column."));
        }
        return new EndpointCheck(
                status, sample.size(), findings.stream().map(api::safe).toList());
    }

    private static Optional<String> drift(RecordField field, List<RecordField> all, List<JsonNode> records) {
        boolean hasParent = records.stream()
                .anyMatch(record -> !field.path().matches()
                        && record.at(field.path().head()).isContainerNode());
        boolean rootGone = !field.path().matches()
                && !records.isEmpty()
                && records.stream()
                        .noneMatch(record -> record.has(field.path().getMatchingProperty()) || record.isArray());
        if ((hasParent || rootGone)
                && records.stream().allMatch(record -> record.at(field.path()).isMissingNode())) {
            return Optional.of("Column " + field.name() + ": no record has " + field.path() + ".");
        }
        RowDecoder decoder = new RowDecoder(all, List.of(field.column()), false, null);
        try {
            for (JsonNode record : records) {
                JsonParser parser = record.traverse();
                parser.nextToken();
                decoder.decode(parser, new Object[1]);
            }
            return Optional.empty();
        } catch (SluiceException misfit) {
            return Optional.of(misfit.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether one path is the other or lies inside it. The whole record does not count. */
    private static boolean overlaps(JsonPointer written, JsonPointer seen) {
        return !written.matches() && ((seen + "/").startsWith(written + "/") || (written + "/").startsWith(seen + "/"));
    }
}
