package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.text.Names;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the wizard knows of GraphQL: a query only reads, and a Relay connection's rows are its nodes. */
final class GraphQlCall {
    private static final Pattern QUERY = Pattern.compile("(?s)\\s*(#[^\\n]*\\s*)*(query\\b|\\{).*}\\s*");
    private static final Pattern CHANGE = Pattern.compile("\\b(mutation|subscription)\\b");

    private GraphQlCall() {}

    /** Whether a POST's body is a GraphQL document that changes nothing. */
    static boolean onlyReads(JsonNode body) {
        String document = body.path("query").asText();
        return QUERY.matcher(document).matches() && !CHANGE.matcher(document).find();
    }

    /** Whether these rows are a Relay connection's, which is the list that is wanted however deep it lies. */
    static boolean isConnection(RowLocation rows, JsonNode reply) {
        return rows.shape() == RowShape.ARRAY
                && rows.rows().toString().startsWith("/data/")
                && reply.at(rows.rows().head()).has("pageInfo");
    }

    /** For rows that are a connection's edges: names the columns after the node's fields, and leaves out the cursor. */
    static List<RecordField> nodeColumns(RowLocation rows, List<RecordField> columns) {
        boolean edges = JsonNodes.lastKey(rows.rows()).equals("edges")
                && columns.stream().anyMatch(field -> field.path().toString().startsWith("/node/"));
        if (!edges) {
            return columns;
        }
        List<RecordField> kept = columns.stream()
                .filter(field -> !field.path().toString().equals("/cursor"))
                .sorted(Comparator.comparing(field -> !field.path().toString().startsWith("/node/")))
                .toList();
        List<String> names = Names.unique(kept.stream()
                .map(field -> field.name().replaceFirst("^node_", ""))
                .toList());
        return IntStream.range(0, kept.size())
                .mapToObj(i -> kept.get(i).named(names.get(i)))
                .toList();
    }
}
