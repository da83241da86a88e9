package dev.sluice.cli.authoring;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.ReplyPlace;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Guesses at paging for a GraphQL query, adding the argument that it needs where the pasted one has none. */
final class GraphQlPaging {
    private static final Pattern COUNTING_VARIABLE = Pattern.compile("\\b(offset|skip|page)\\s*:\\s*\\$(\\w+)");
    private static final String PAGE_INFO = "pageInfo { hasNextPage endCursor }";

    private GraphQlPaging() {}

    /** The endpoint with each guess, for a query that only reads. The guesses leave the first page as it is. */
    static List<Endpoint> guesses(Endpoint endpoint) {
        String query = endpoint.request()
                .body()
                .filter(GraphQlCall::onlyReads)
                .map(body -> body.path("query").asText())
                .orElse("");
        JsonPointer rows = endpoint.reply().rows().orElse(JsonNodes.ROOT);
        if (query.isEmpty() || rows.matches()) {
            return List.of();
        }
        List<Endpoint> guesses = new ArrayList<>();
        if (JsonNodes.lastKey(rows).matches("edges|nodes")) {
            connection(endpoint, query, rows).ifPresent(guesses::add);
        }
        COUNTING_VARIABLE.matcher(query).results().forEach(found -> {
            RequestSlot slot = variable(found.group(2));
            guesses.add(endpoint.with(Paging.of(
                    found.group(1).equals("page") ? new Paging.PageNumber(slot, 1) : new Paging.Offset(slot, 0))));
        });
        for (String argument : List.of("offset", "skip")) {
            withArgument(query, JsonNodes.lastKey(rows), argument + ": {at}")
                    .map(text -> withQuery(endpoint, text)
                            .with(Paging.of(new Paging.Offset(new RequestSlot(RequestPart.PATH, "at"), 0))))
                    .ifPresent(guesses::add);
        }
        return guesses;
    }

    /** Relay's paging, for a query that lacks the cursor's variable, or does not ask where the page ends. */
    private static Optional<Endpoint> connection(Endpoint endpoint, String pasted, JsonPointer rows) {
        Optional<String> passed = Pattern.compile("\\bafter\\s*:\\s*\\$(\\w+)")
                .matcher(pasted)
                .results()
                .map(found -> found.group(1))
                .findFirst();
        String field = JsonNodes.lastKey(rows.head());
        Optional<String> query = passed.isPresent()
                ? Optional.of(pasted)
                : withArgument(
                                pasted.replaceFirst(",?\\s*\\bafter\\s*:\\s*(null|\"[^\"]*\")", ""),
                                field,
                                "after: $after")
                        .map(GraphQlPaging::declaringAfter);
        JsonPointer info = rows.head().appendProperty("pageInfo");
        Paging paging = new Paging(
                new Paging.BodyCursor(variable(passed.orElse("after")), info.appendProperty("endCursor")),
                Optional.empty(),
                new ReplyPlace(info.appendProperty("hasNextPage").toString()),
                ReplyPlace.UNSTATED);
        // GraphQL merges a field that is selected twice.
        return query.map(text -> text.contains("endCursor") && text.contains("hasNextPage")
                        ? text
                        : text.replaceFirst(
                                "(?s)(\\b" + Pattern.quote(field) + "\\b[^{(]*\\([^()]*\\)\\s*\\{)", "$1 " + PAGE_INFO))
                .map(text -> withQuery(endpoint, text).with(paging));
    }

    /** The query with one more argument for the field that has this name or alias in the reply. */
    private static Optional<String> withArgument(String query, String field, String argument) {
        Matcher found = Pattern.compile("\\b" + Pattern.quote(field) + "\\b(?:\\s*:\\s*\\w+)?(?:\\s*(\\()|(?=\\s*\\{))")
                .matcher(query);
        return found.find(query.indexOf('{'))
                ? Optional.of(query.substring(0, found.end())
                        + (found.group(1) == null ? "(" + argument + ")" : argument + ", ")
                        + query.substring(found.end()))
                : Optional.empty();
    }

    private static String declaringAfter(String query) {
        int body = query.indexOf('{');
        int variables = query.indexOf('(');
        if (variables >= 0 && variables < body) {
            return query.substring(0, variables + 1) + "$after: String, " + query.substring(variables + 1);
        }
        String head = query.substring(0, body);
        return (head.isBlank() ? "query" : head.stripTrailing()) + "($after: String) " + query.substring(body);
    }

    private static RequestSlot variable(String name) {
        return new RequestSlot(RequestPart.BODY, "/variables/" + name);
    }

    private static Endpoint withQuery(Endpoint endpoint, String query) {
        RequestSpec request = endpoint.request();
        return endpoint.with(request.withText(
                request.path(),
                request.body().map(body -> body.<ObjectNode>deepCopy().put("query", query))));
    }
}
