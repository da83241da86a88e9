package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Proposes the key. A wrong one would make MERGE drop rows, so a column must both be named as the record's own id and act as one. */
final class KeyGuess {
    private static final List<String> OWN_IDS = List.of("id", "uuid", "guid", "gid", "sysid", "objectid");

    private KeyGuess() {}

    static Proposal propose(Endpoint endpoint, List<JsonNode> records) {
        List<RecordField> named = names(endpoint)
                .flatMap(name -> endpoint.columns().stream()
                        .filter(field -> JsonNodes.word(field.name()).equals(name))
                        .filter(field -> isOwn(field) && field.type().kind() != DataType.Kind.JSON))
                .toList();
        if (named.isEmpty() || records.size() < 2) {
            return Proposal.none(
                    named.isEmpty() ? "No column is named like the record's id." : "There are too few rows to tell.");
        }
        // An id may be unique only under its parent, so the parameters that every call needs are part of the key.
        List<String> parents = endpoint.request().params().stream()
                .filter(Param::needsValue)
                .map(Param::name)
                .toList();
        return named.stream()
                .filter(field -> tellsApart(field, records))
                .findFirst()
                .map(field -> Proposal.of(
                        endpoint.withKey(Stream.concat(parents.stream(), Stream.of(field.name()))
                                .distinct()
                                .toList()),
                        "Each of " + records.size() + " rows has its own."))
                .orElseGet(() -> Proposal.none(named.get(0).name() + " is missing from a row, or repeats."));
    }

    /** Whether a field is the record's own, and not that of something which it names, such as its author. */
    static boolean isOwn(RecordField field) {
        return field.path().toString().matches("(?i)(/(node|attributes|fields|properties|meta_?(data)?|sys))?/[^/]+");
    }

    /** The usual names, then order_id and the like for orders. */
    private static Stream<String> names(Endpoint endpoint) {
        String resource = endpoint.request().path().replaceAll("[?.].*|/+$", "").replaceAll(".*/", "");
        Stream<String> things = Stream.of(
                        resource, JsonNodes.lastKey(endpoint.reply().rows().orElse(JsonNodes.ROOT)), endpoint.name())
                .map(JsonNodes::word)
                .flatMap(plural -> Stream.of(
                        plural.replaceFirst("ies$", "y").replaceFirst("s$", ""), plural.replaceFirst("es$", "")));
        return Stream.of(
                        Stream.of("key").filter(key -> endpoint.reply().shape() == RowShape.MAP),
                        OWN_IDS.stream(),
                        things.flatMap(thing -> Stream.of(thing + "id", thing + "uuid")))
                .flatMap(names -> names);
    }

    private static boolean tellsApart(RecordField field, List<JsonNode> records) {
        Set<String> seen = new HashSet<>();
        return records.stream()
                .map(record -> record.at(field.path()))
                .allMatch(id -> JsonNodes.isSet(id) && seen.add(JsonNodes.plain(id)));
    }
}
