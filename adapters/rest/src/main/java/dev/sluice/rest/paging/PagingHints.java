package dev.sluice.rest.paging;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.ReplyPlace;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The values in a reply's envelope and headers that may be about paging, found by the names that APIs commonly use. */
public final class PagingHints {
    static final Pattern HAS_MORE = Pattern.compile(
            "(has|is)?more(pages?|results|items|records|rows|data)?(available|remaining)?|hasnext(page)?|nextpage(available|exists)");

    private static final Pattern ADDRESS = Pattern.compile("(https?://|/|[\\w./-]*\\?)\\S*");
    private static final Pattern LINK =
            Pattern.compile("(odata|hydra)?next(page|records|results)?(link|url|uri|href|path)?");
    private static final Pattern LINK_PART = Pattern.compile("href|url|uri|link|path");
    private static final Pattern NEXT = Pattern.compile(
            "next(page)?(cursor|token|marker|continuationtoken|offset|key|id|start|maxid|number|num|index|position|batch)?"
                    + "|.*continuation(token|key)?|lastevaluatedkey|[a-z]{0,4}continue|(sforce|query)locator");
    private static final Pattern CURSOR = Pattern.compile(
            "(end|after|page)?cursor|pag(e|ing|ination)(token|key|state)|offset|(start(ing)?|search)?after|marker|bookmark|scrollid|resumptiontoken");
    private static final Pattern TOTAL = Pattern.compile(
            "total(numberof|num)?(results?|items?|records?|rows?|elements|entries|size|hits|matches|objects|features|found|available)?(count)?"
                    + "|(odata|results?|row|record|item|hit|full|overall)?count|num(found|results|hits|items|records|bermatched|berofresults)"
                    + "|nbhits|hydratotalitems|found|(results|items|count)total|recordsfiltered|contentrange");

    /** Parts of an envelope whose totals and limits are about something other than the rows. */
    private static final Pattern ASIDE = Pattern.compile(
            ".*(facet|aggregation|rate|quota|usage|credit|throttl|amount|price|cost|balance|shards|timing).*|errors?|warnings?"
                    + "|included|includes|user|owner|account|request|params|parameters|prev(ious)?(page)?|self|first|last");

    private static final Pattern HEADER_PREFIX = Pattern.compile("(?i)^(x-)?(wp-|pagination-|paging-)?");

    /**
     * A scalar of the envelope, or a header.
     *
     * @param at for a header, its name as the one key
     * @param word its name, in the form of {@link JsonNodes#word}
     */
    public record Hint(JsonPointer at, String word, JsonNode value, boolean header) {
        public String key() {
            return JsonNodes.lastKey(at);
        }

        boolean isNamed(Pattern words) {
            return words.matcher(word).matches();
        }

        /** The value if it is a count, and otherwise -1. */
        long count() {
            return PagingHints.count(value).orElse(-1L);
        }

        ReplyPlace place() {
            return new ReplyPlace(header ? at.getMatchingProperty() : at.toString());
        }

        @Override
        public String toString() {
            String text = JsonNodes.plain(value);
            return (text.length() > 20 ? "a value" : text) + (header ? " in the header " : " at ") + place().written();
        }
    }

    /** A link to the next page, and the scheme that would follow it. */
    public record Link(Paging.Scheme scheme, String address, HttpUrl target) {}

    private final ReplySummary reply;
    private final String rows;

    /** Nearest to the rows first, and headers last. */
    private final List<Hint> hints = new ArrayList<>();

    public PagingHints(Endpoint endpoint, ReplySummary reply) {
        this.reply = reply;
        this.rows = endpoint.reply().rows().orElse(JsonNodes.ROOT) + "/";
        // A reply that is one record has no envelope, whatever its fields are called.
        RowShape shape = endpoint.reply().shape();
        if (reply.list() || reply.records() == 0 || shape == RowShape.MAP || shape == RowShape.PARALLEL) {
            collect(reply.envelope(), JsonNodes.ROOT, "");
        }
        hints.sort(comparingInt(
                hint -> enclosesRows(hint.at().head()) ? -hint.at().head().length() : 1));
        for (String name : reply.headers().names()) {
            String text = reply.headers().values(name).get(0);
            String word = JsonNodes.word(HEADER_PREFIX.matcher(name).replaceFirst(""));
            JsonPointer at = JsonNodes.ROOT.appendProperty(name);
            if (word.equals("pagination")) {
                JsonNodes.parse(text)
                        .ifPresent(json -> json.forEachEntry((key, value) ->
                                hints.add(new Hint(at.appendProperty(key), JsonNodes.word(key), value, true))));
            } else if (!ASIDE.matcher(word).matches()) {
                String value =
                        word.equals("contentrange") && !text.startsWith("bytes") ? text.replaceFirst(".*/", "") : text;
                hints.add(new Hint(at, word, JsonNodes.FACTORY.textNode(value), true));
            }
        }
    }

    private boolean enclosesRows(JsonPointer at) {
        return rows.startsWith(at + "/");
    }

    private void collect(JsonNode node, JsonPointer at, String word) {
        if (!at.matches() && rows.equals(at + "/") && node.isContainerNode()) {
            return;
        }
        if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                JsonNode element = node.get(i);
                if (isNextLink(element) || (enclosesRows(at) && !rows.equals(at + "/"))) {
                    collect(element, at.appendIndex(i), "");
                }
            }
        } else if (!node.isObject()) {
            if (!at.matches()) {
                hints.add(new Hint(at, word, node, false));
            }
        } else if (enclosesRows(at) || !(ASIDE.matcher(word).matches() || isThing(node) || holdsAnotherList(node))) {
            if (word.equals("lastevaluatedkey")) {
                hints.add(new Hint(at, word, node, false));
            }
            node.forEachEntry((key, value) -> {
                String own = JsonNodes.word(key);
                // In a thing with an id, such as an invoice, the total is a sum of money and next is another thing.
                if (value.isContainerNode()
                        || !isThing(node)
                        || !own.matches("total|count|next|limit|pages|done|(is)?complete")) {
                    collect(value, at.appendProperty(key), inherit(isNextLink(node) ? "next" : word, own));
                }
            });
        }
    }

    /** Reads next.href as a link, next.starting_after as a next token, and total.value as a total. */
    private static String inherit(String parent, String own) {
        if (LINK.matcher(parent).matches()) {
            return LINK_PART.matcher(own).matches()
                    ? "nextlink"
                    : own.equals("page")
                            ? "nextpage"
                            : CURSOR.matcher(own).matches() || own.equals("token") ? "nextcursor" : own;
        }
        return parent.equals("total") && own.equals("value") ? parent : own;
    }

    private static boolean isNextLink(JsonNode node) {
        return node.path("rel").asText(node.path("relation").asText()).equalsIgnoreCase("next");
    }

    private static boolean isThing(JsonNode object) {
        return object.has("id") && !object.has("jsonrpc");
    }

    private static boolean holdsAnotherList(JsonNode object) {
        return object.propertyStream()
                .anyMatch(field ->
                        field.getValue().isArray() && field.getKey().matches("data|items|results|nodes|edges|values"));
    }

    /** A flag, however it is written. */
    static Optional<Boolean> flag(JsonNode value) {
        return Optional.of(Names.fold(value.asText()))
                .filter(text -> text.matches("true|false|1|0|yes|no"))
                .map(text -> text.matches("true|1|yes"));
    }

    /** A whole number that is not negative, as a number or as text. */
    static Optional<Long> count(JsonNode value) {
        return Optional.of(value.asText())
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::valueOf);
    }

    Stream<Hint> all() {
        return hints.stream();
    }

    /** The hints in the envelope that have such a name. */
    Stream<Hint> named(Pattern words) {
        return all().filter(hint -> !hint.header() && hint.isNamed(words));
    }

    public Optional<Link> link() {
        return LinkHeaders.next(reply.headers())
                .flatMap(address -> link(new Paging.LinkHeader(), address))
                .or(() -> all().filter(hint -> hint.isNamed(LINK) && isAddress(hint.value()))
                        .flatMap(hint -> link(nextLink(hint), hint.value().asText()).stream())
                        .findFirst());
    }

    private Optional<Link> link(Paging.Scheme scheme, String address) {
        return Optional.ofNullable(reply.url().resolve(address)).map(target -> new Link(scheme, address, target));
    }

    /** The scheme for a link that is null on this page, as it is on a last one. */
    Optional<Paging.Scheme> unusedLink() {
        return named(LINK).filter(hint -> hint.value().isNull()).findFirst().map(PagingHints::nextLink);
    }

    /** Whether the reply has a place for the next page, and nothing in it. */
    boolean hasEmptyNext() {
        return all().anyMatch(hint -> (hint.isNamed(LINK) || hint.isNamed(NEXT)) && !JsonNodes.isSet(hint.value()));
    }

    private static Paging.Scheme nextLink(Hint hint) {
        return new Paging.LinkPaging(
                hint.at(), !hint.value().isNull() && !hint.value().asText().startsWith("http"));
    }

    private static boolean isAddress(JsonNode value) {
        return value.isTextual() && ADDRESS.matcher(value.asText()).matches();
    }

    /** What may be a cursor, in the envelope or a header, likeliest first. Its value may be null. */
    Stream<Hint> cursors() {
        return Stream.concat(all().filter(hint -> hint.isNamed(NEXT)), all().filter(hint -> hint.isNamed(CURSOR)))
                .filter(hint -> !(isAddress(hint.value()) && hint.isNamed(LINK))
                        && !hint.value().isBoolean())
                .filter(hint -> !hint.word().equals("offset") || (hint.value().isTextual() && hint.count() < 0));
    }

    /**
     * The cursors that have a value, other than one that the request gave.
     *
     * @param sure those whose name says that they lead to the next page, or else the others
     */
    Stream<Hint> tokens(boolean sure) {
        return cursors()
                .filter(hint -> hint.isNamed(NEXT) == sure && JsonNodes.isSet(hint.value()))
                .filter(hint -> !hint.value().asText().matches("0|-1|null|false"))
                .filter(hint -> !reply.url()
                        .queryParameterValues(hint.key())
                        .contains(hint.value().asText()));
    }

    Optional<Hint> hasMore() {
        return named(HAS_MORE).filter(hint -> hint.value().isBoolean()).findFirst();
    }

    /** What may count the rows of all the pages. */
    Stream<Hint> totals() {
        return all().filter(hint -> hint.isNamed(TOTAL) && hint.count() >= 0);
    }

    /** The total to write in a profile. A plain count is taken only when it cannot be the count of this page. */
    public Optional<Hint> total() {
        return totals().filter(hint -> !hint.header() || hint.at().tail().matches())
                .filter(hint -> hint.count()
                        >= reply.records() + (hint.word().matches("total.*|numfound|odatacount|contentrange") ? 0 : 1))
                .findFirst();
    }

    /** Whether the reply has a place for the next page with nothing in it, or says outright that none follows. */
    public boolean saysLast() {
        return hasEmptyNext() || !new SignsOfMore(this, reply).flag().orElse(true);
    }

    /** Whether the reply, as a first page, shows that more follow. */
    public boolean showsMore() {
        return new SignsOfMore(this, reply).reason().isPresent();
    }
}
