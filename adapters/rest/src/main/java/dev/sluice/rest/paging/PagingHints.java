package dev.sluice.rest.paging;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.RequestPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** What a first page lets on about further ones, judged by the names that APIs commonly use. */
public final class PagingHints {
    private static final int MAX_DEPTH = 6;
    private static final Pattern ADDRESS = Pattern.compile("(https?://|/|[\\w./-]*\\?)\\S*");
    private static final Pattern LINK = Pattern.compile("(odata|hydra)?next(page|records)?(link|url|uri|href|path)?");
    private static final Pattern LINK_PART = Pattern.compile("href|url|uri|link|path");
    private static final Pattern SURE_CURSOR =
            Pattern.compile("next(page)?(cursor|token|marker|continuationtoken)|continuation(token)?");
    private static final Pattern CURSOR = Pattern.compile(
            "next(page|offset|key|id)?|(end|after)?cursor|pagetoken|offset|after|marker|bookmark|scrollid");
    private static final Pattern HAS_MORE =
            Pattern.compile("has(more|next)(pages?|results|items)?|more(results|available)?");
    private static final Pattern TOTAL = Pattern.compile(
            "total(count|results|items|records|rows|elements|entries|size|hits)?|numfound|(odata)?count");

    /** A scalar of the envelope. */
    public record Hint(JsonPointer at, JsonNode value) {
        public String key() {
            return JsonNodes.lastKey(at);
        }

        boolean isNamed(Pattern words) {
            return words.matcher(JsonNodes.word(key())).matches();
        }
    }

    /** A link to the next page, and the scheme that would follow it. */
    public record Link(Paging.Scheme scheme, HttpUrl target) {
        /** Whether following would change a parameter that is a column, in which case the query does the paging. */
        boolean movesAColumn(Endpoint endpoint, PageRequest request) {
            return endpoint.request().variables().stream()
                    .filter(param -> param.slot().in() == RequestPart.QUERY)
                    .map(param -> param.slot().name())
                    .anyMatch(name -> request.url().queryParameter(name) != null
                            && target.queryParameter(name) != null
                            && JsonNodes.word(name).matches(".*(page|offset|skip|start|cursor)(number|at)?")
                            && !JsonNodes.word(name).equals("perpage")
                            && !Objects.equals(request.url().queryParameter(name), target.queryParameter(name)));
        }
    }

    private final ReplySummary reply;

    /** Nearest to the rows first. */
    private final List<Hint> hints = new ArrayList<>();

    public PagingHints(Endpoint endpoint, ReplySummary reply) {
        this.reply = reply;
        collect(reply.envelope(), JsonNodes.ROOT, 0);
        String rows = endpoint.reply().rows().orElse(JsonNodes.ROOT).toString();
        hints.sort(comparingInt(hint ->
                rows.startsWith(hint.at().head() + "/") ? -hint.at().head().length() : 1));
    }

    /** Skips whatever has an id: its total is a sum of money, and its next is another thing. */
    private void collect(JsonNode node, JsonPointer at, int depth) {
        if (node.isValueNode() && depth > 0) {
            hints.add(new Hint(at, node));
        } else if (node.isObject() && depth < MAX_DEPTH) {
            boolean thing = node.has("id") && !node.has("jsonrpc");
            node.forEachEntry((key, value) -> {
                if (!thing || value.isContainerNode()) {
                    collect(value, at.appendProperty(key), depth + 1);
                }
            });
        } else if (node.isArray() && depth == 0) {
            collect(node.path(0), at.appendIndex(0), 1);
        }
    }

    public Optional<Link> link() {
        Optional<Link> header =
                LinkHeaders.next(reply.headers()).flatMap(address -> link(new Paging.LinkHeader(), address));
        return header.or(() -> linkPlaces()
                .filter(hint -> isAddress(hint.value()))
                .flatMap(hint -> link(nextLink(hint), hint.value().asText()).stream())
                .findFirst());
    }

    private Optional<Link> link(Paging.Scheme scheme, String address) {
        return Optional.ofNullable(reply.url().resolve(address)).map(target -> new Link(scheme, target));
    }

    /** The scheme for a link that is null on this page, as it is on a last one. */
    public Optional<Paging.Scheme> unusedLink() {
        return linkPlaces().filter(hint -> hint.value().isNull()).findFirst().map(PagingHints::nextLink);
    }

    private Stream<Hint> linkPlaces() {
        return hints.stream()
                .filter(hint -> hint.isNamed(LINK)
                        || (hint.isNamed(LINK_PART) && new Hint(hint.at().head(), hint.value()).isNamed(LINK)));
    }

    private static Paging.Scheme nextLink(Hint hint) {
        return new Paging.NextLink(
                hint.at(), !hint.value().isNull() && !hint.value().asText().startsWith("http"));
    }

    private static boolean isAddress(JsonNode value) {
        return value.isTextual() && ADDRESS.matcher(value.asText()).matches();
    }

    /** What may be a cursor, likeliest first. Its value may be null. */
    public List<Hint> cursors() {
        Stream<Hint> lesser = named(CURSOR)
                .filter(hint -> !isAddress(hint.value()))
                .filter(hint -> !hint.key().equals("offset")
                        || (hint.value().isTextual() && hint.value().asInt(-1) < 0));
        return Stream.concat(named(SURE_CURSOR), lesser).toList();
    }

    /** The headers that may hold a cursor. */
    public List<String> cursorHeaders() {
        return reply.headers().names().stream()
                .filter(name ->
                        JsonNodes.word(name).matches(".*(cursor|continuation(token)?|next(page)?token|nextpage)"))
                .toList();
    }

    public Optional<Hint> hasMore() {
        return named(HAS_MORE).filter(hint -> hint.value().isBoolean()).findFirst();
    }

    /** A plain count is taken only when it cannot be the count of this page. */
    public Optional<Hint> total() {
        return named(TOTAL)
                .filter(hint ->
                        hint.value().isIntegralNumber() || hint.value().asText().matches("\\d{1,18}"))
                .filter(hint ->
                        hint.value().asLong() >= reply.records() + (hint.key().equals("count") ? 1 : 0))
                .findFirst();
    }

    public Stream<Hint> named(Pattern words) {
        return hints.stream().filter(hint -> hint.isNamed(words));
    }

    /** Whether the reply says outright that more pages follow. */
    public boolean promisesMore() {
        return hasMore()
                .map(flag -> flag.value().booleanValue())
                .orElseGet(() -> named(SURE_CURSOR)
                        .anyMatch(hint -> JsonNodes.isSet(hint.value())
                                && !hint.value().asText().equals("0")));
    }

    public boolean countsMore() {
        return total().filter(hint -> hint.value().asLong() > reply.records()).isPresent();
    }
}
