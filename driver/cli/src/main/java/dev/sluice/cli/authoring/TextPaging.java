package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses at paging whose position stands inside text: a path, a query in the API's own language, or a body. */
final class TextPaging {
    /** What stands before a position: a word of SQL's, an argument's name, or a segment of a path. Words in a search are none. */
    private static final String WORD =
            "(?is)(?:(?<=\\bselect\\b.{0,4000})\\b(?=\\w+\\s)|\\b(?=\\w+\\s*[:=/]))(startposition|offset|skip|page)\\b[\\s:=/]+";

    /** In /page/42/comments, the number is an id. */
    private static final String NOT_AN_ID = "(?!/(?!per_?page|limit|size|count)\\w)";

    private static final Pattern NUMBER = Pattern.compile(WORD + "(\\d{1,9})\\b" + NOT_AN_ID);
    private static final Pattern POSITION =
            Pattern.compile("(?i)(start_?position|start|offset|skip|page)(_?(number|num|no|index|at))?");
    private static final String NAME = "at";

    private TextPaging() {}

    /** The paging for a placeholder, if its name or the word before it says that it is a position. */
    static Optional<Paging> ofPlaceholder(String name, String text, int number) {
        return Stream.concat(
                        Pattern.compile(WORD + Pattern.quote("{" + name + "}"))
                                .matcher(text)
                                .results()
                                .map(found -> found.group(1)),
                        Stream.of(name).filter(POSITION.asMatchPredicate()))
                .filter(word -> Pattern.compile(Pattern.quote("{" + name + "}") + NOT_AN_ID)
                        .matcher(text)
                        .find())
                .findFirst()
                .map(word -> paging(Names.fold(word), name, number));
    }

    /** The number is the position that was pasted. Only 0 or 1 can be the first. */
    private static Paging paging(String word, String name, int number) {
        RequestSlot slot = new RequestSlot(RequestPart.PATH, name);
        int first = number == 0 || number == 1 ? number : word.startsWith("page") || word.endsWith("position") ? 1 : 0;
        return Paging.of(word.startsWith("page") ? new Paging.PageNumber(slot, first) : new Paging.Offset(slot, first));
    }

    /** The endpoint with a placeholder and its paging, for each place where a position may stand. */
    static List<Endpoint> guesses(Endpoint endpoint, JsonNode envelope) {
        RequestSpec request = endpoint.request();
        List<Endpoint> guesses = new ArrayList<>();
        for (Param param : request.params()) {
            if (param.slot().in() == RequestPart.PATH) {
                param.example()
                        .filter(number -> number.asText().matches("[01]"))
                        .flatMap(number -> ofPlaceholder(param.slot().name(), request.path(), number.asInt()))
                        .ifPresent(paging -> guesses.add(endpoint.with(paging)));
            } else if (param.slot().in() == RequestPart.QUERY
                    && param.fallback().isPresent()) {
                RequestSpec without = request.withParams(request.params().stream()
                        .filter(other -> !other.equals(param))
                        .toList());
                guess(
                                endpoint,
                                withQuickBooksPosition(param.fallback().get().asText(), envelope),
                                text -> without.withText(
                                        PastedCall.withQuery(
                                                request.path(), param.slot().name(), text, Set.of(NAME)),
                                        request.body()))
                        .ifPresent(guesses::add);
            }
        }
        guess(endpoint, request.path(), path -> request.withText(path, request.body()))
                .ifPresent(guesses::add);
        request.body()
                .flatMap(body -> guess(
                        endpoint,
                        JsonNodes.text(body),
                        text -> request.withText(request.path(), JsonNodes.parse(text))))
                .ifPresent(guesses::add);
        return guesses;
    }

    /** Puts a placeholder in place of a position in the text. In JSON that is always inside a string, as no quote follows the word. */
    private static Optional<Endpoint> guess(Endpoint endpoint, String text, Function<String, RequestSpec> withText) {
        return NUMBER.matcher(text)
                .results()
                .findFirst()
                .map(found -> endpoint.with(withText.apply(
                                text.substring(0, found.start(2)) + "{" + NAME + "}" + text.substring(found.end(2))))
                        .with(paging(Names.fold(found.group(1)), NAME, Integer.parseInt(found.group(2)))));
    }

    /** QuickBooks tells of a position that the query need not have named. */
    private static String withQuickBooksPosition(String query, JsonNode envelope) {
        return query.matches("(?is)\\s*select\\b.*")
                        && envelope.findValue("startPosition") != null
                        && !NUMBER.matcher(query).find()
                ? query.replaceFirst("(?i)(\\s+maxresults\\s+\\d+)?\\s*$", " STARTPOSITION 1$1")
                : query;
    }
}
