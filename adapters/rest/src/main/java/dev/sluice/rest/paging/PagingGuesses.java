package dev.sluice.rest.paging;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.ReplyPlace;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pagings that a request and its reply suggest, likeliest first. */
public final class PagingGuesses {
    private static final Pattern OFFSET = Pattern.compile("(page|result)?offset|start(at|index)?|skip");
    private static final Pattern PAGE = Pattern.compile("(current)?page(number|num|no|index)?");
    private static final Pattern SIZE =
            Pattern.compile("(page)?(limit|size)|max(results|records|items)|perpage|count|top|rows|take|first");
    private static final Pattern CURSOR =
            Pattern.compile(".*(cursor|token)|(starting|start)?after|marker|continuation");

    private static final Pattern AFTER_VARIABLE = Pattern.compile("\\bafter\\s*:\\s*\\$(\\w+)");

    private final Endpoint endpoint;
    private final PagingHints hints;
    private final RequestPart home;

    /** Every place in the request that has a name, with its value if it has one. */
    private final Map<RequestSlot, JsonNode> places = new LinkedHashMap<>();

    public PagingGuesses(Endpoint endpoint, PagingHints hints) {
        this.endpoint = endpoint;
        this.hints = hints;
        this.home =
                endpoint.request().body().filter(JsonNode::isObject).isPresent() ? RequestPart.BODY : RequestPart.QUERY;
        endpoint.request().params().stream()
                .filter(param -> param.slot().in() != RequestPart.PATH && !param.needsValue())
                .forEach(param -> places.put(param.slot(), param.fallback().orElse(JsonNodes.FACTORY.missingNode())));
        endpoint.request().body().ifPresent(body -> collect(body, JsonNodes.ROOT));
    }

    private void collect(JsonNode body, JsonPointer at) {
        body.forEachEntry((key, value) -> {
            if (value.isValueNode()) {
                places.put(
                        new RequestSlot(
                                RequestPart.BODY,
                                at.matches() ? key : at.appendProperty(key).toString()),
                        value);
            }
            collect(value, at.appendProperty(key));
        });
    }

    /** The guesses for which the request or the reply gives a reason. */
    public List<Paging> suggested() {
        List<Paging.Scheme> schemes = new ArrayList<>();
        hints.link().ifPresent(link -> schemes.add(link.scheme()));
        hints.cursors()
                .sorted(Comparator.comparing((PagingHints.Hint hint) -> !JsonNodes.isSet(hint.value()))
                        .thenComparing(hint -> hint.value().isNumber()))
                .flatMap(this::cursorSchemes)
                .forEach(schemes::add);
        counted(OFFSET).forEach((slot, value) -> schemes.add(new Paging.Offset(slot, value == 1 ? 1 : 0)));
        counted(PAGE).forEach((slot, value) -> schemes.add(new Paging.PageNumber(slot, value == 0 ? 0 : 1)));
        if (hints.hasMore().isPresent()
                && endpoint.columns().stream().anyMatch(field -> field.name().equals("id"))) {
            RequestSlot after = placesNamed(CURSOR).findFirst().orElse(new RequestSlot(home, "starting_after"));
            schemes.add(new Paging.RowCursor(after, JsonNodes.ROOT.appendProperty("id")));
        }
        hints.unusedLink().ifPresent(schemes::add);
        return schemes.stream().distinct().map(this::complete).toList();
    }

    private Stream<Paging.Scheme> cursorSchemes(PagingHints.Hint cursor) {
        if (!cursor.header()) {
            return cursorSlots(cursor.key()).map(slot -> new Paging.BodyCursor(slot, cursor.at()));
        }
        String header = cursor.place().written();
        return Stream.concat(
                        cursorSlots(header.replaceFirst("(?i)^x-", "")),
                        Stream.of(new RequestSlot(RequestPart.HEADER, header)))
                .map(slot -> new Paging.HeaderCursor(slot, header));
    }

    /** The one guess to show when none can be tried. */
    Paging likeliest() {
        boolean numbered = hints.all().anyMatch(hint -> hint.word().contains("page"));
        return suggested().stream().findFirst().orElseGet(() -> blind().get(numbered ? 0 : 1));
    }

    /** What is worth trying when nothing is suggested. */
    public List<Paging> blind() {
        RequestSlot page = new RequestSlot(home, "page");
        return Stream.<Paging.Scheme>of(
                        new Paging.PageNumber(page, 1),
                        new Paging.Offset(new RequestSlot(home, "offset"), 0),
                        new Paging.PageNumber(page, 0))
                .map(this::complete)
                .toList();
    }

    /** More to try, when the first page looks full and nothing else has worked. */
    public List<Paging> rarer() {
        Stream<Paging.Scheme> offsets = Stream.of(
                        "skip", "start", "startIndex", "from", "$skip", "_start", "page[offset]")
                .map(name -> new Paging.Offset(new RequestSlot(home, name), 0));
        Stream<Paging.Scheme> pages = Stream.of(
                        "_page", "p", "pageNumber", "page_number", "page[number]", "pagination[page]")
                .map(name -> new Paging.PageNumber(new RequestSlot(home, name), 1));
        return Stream.concat(offsets, pages).map(this::complete).toList();
    }

    /** Whether the request asks for pages of just so many rows. */
    public boolean asksFor(long rows) {
        return placesNamed(SIZE).anyMatch(slot -> number(slot) == rows);
    }

    /** Whether the request already has every place that a guess fills. */
    public boolean isDeclared(Paging guess) {
        return places.keySet().containsAll(guess.slots());
    }

    /** nextPageToken goes back as pageToken, next_cursor as cursor, and endCursor as after. */
    private Stream<RequestSlot> cursorSlots(String key) {
        String bare = key.replaceFirst("(?i)^next[_-]?(?=.)", "");
        String likely = bare.contains("-")
                ? Names.fold(bare).replace('-', '_')
                : Names.fold(bare.substring(0, 1)) + bare.substring(1);
        Stream<String> names = JsonNodes.word(key).equals("endcursor")
                ? Stream.of("after", "cursor")
                : Stream.of(likely, key, "cursor", "pagination_token", "start_cursor");
        return Stream.of(
                        graphQlCursor().stream(),
                        placesNamed(Pattern.compile(Pattern.quote(JsonNodes.word(bare)))),
                        placesNamed(CURSOR),
                        names.map(name -> new RequestSlot(home, name)))
                .flatMap(slots -> slots)
                .distinct();
    }

    /** The variable that a GraphQL query passes as {@code after}, which the body need not give a value. */
    private Optional<RequestSlot> graphQlCursor() {
        return endpoint.request()
                .body()
                .flatMap(body -> AFTER_VARIABLE
                        .matcher(body.path("query").asText())
                        .results()
                        .findFirst())
                .map(found -> new RequestSlot(RequestPart.BODY, "/variables/" + found.group(1)));
    }

    /** The places with such a name, in the request or echoed by the reply, each with its number or -1. */
    private Map<RequestSlot, Integer> counted(Pattern words) {
        Map<RequestSlot, Integer> found = new LinkedHashMap<>();
        placesNamed(words).forEach(slot -> found.put(slot, number(slot)));
        hints.named(words)
                .filter(hint -> hint.value().asInt(-1) >= 0 && !hint.value().isBoolean())
                .map(hint -> Map.entry(
                        new RequestSlot(home, JsonNodes.word(hint.key()).equals("currentpage") ? "page" : hint.key()),
                        hint.value().asInt()))
                .forEach(echo -> found.putIfAbsent(echo.getKey(), echo.getValue()));
        return found;
    }

    private int number(RequestSlot slot) {
        return places.getOrDefault(slot, JsonNodes.FACTORY.missingNode()).asInt(-1);
    }

    private Stream<RequestSlot> placesNamed(Pattern words) {
        return places.keySet().stream()
                .filter(slot -> words.matcher(JsonNodes.word(JsonNodes.lastKey(slot.pointer())))
                        .matches());
    }

    private Paging complete(Paging.Scheme scheme) {
        RequestPart in = scheme instanceof Paging.Positioned positioned
                ? positioned.slot().in()
                : RequestPart.QUERY;
        Optional<Paging.Size> size = placesNamed(SIZE)
                .filter(slot -> slot.in() == in && number(slot) > 0)
                .findFirst()
                .map(slot -> new Paging.Size(slot, number(slot)));
        return new Paging(
                scheme,
                size,
                hints.hasMore().map(PagingHints.Hint::place).orElse(ReplyPlace.UNSTATED),
                hints.total().map(PagingHints.Hint::place).orElse(ReplyPlace.UNSTATED));
    }
}
