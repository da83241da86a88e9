package dev.sluice.cli.openapi;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.infer.ReplyWords;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the rows in a reply that a schema describes. Unlike a real reply, it has no long list to give the rows away, so
 * only names can tell a list in an envelope from a list inside one record. When in doubt the reply is one record, whose
 * arrays are still there as views.
 */
final class DescribedRows {
    private static final Pattern PAGING = Pattern.compile(
            ".*(cursor|pagetoken|hasmore|hasnext).*|next(page|link|token|marker|url|uri)*|page(size|count|number)?|perpage"
                    + "|offset|startat|total(count|records|results|items|pages|size|elements)|pagin(g|ation)");

    /** An envelope may repeat this many facts of its own, such as the dates of a report. */
    private static final int MAX_ENVELOPE_FACTS = 4;

    /** How well a field's name says that it holds the rows, from worst to best. */
    private enum Naming {
        NONE,
        LIKE_THE_PATH,
        USUAL,
        AS_THE_PATH;

        boolean isStrong() {
            return this == USUAL || this == AS_THE_PATH;
        }
    }

    /** Whether the path ends in a parameter, as it does for a single record. */
    private final boolean namesOne;

    private final String resource;

    DescribedRows(String path) {
        String stem = path.replaceFirst("(/\\{[^/]*}(\\.\\w+)?)+/?$", "");
        namesOne = !stem.equals(path);
        resource =
                ReplyWords.resource(stem.substring(stem.replaceFirst("/+$", "").lastIndexOf('/') + 1));
    }

    RowLocation find(JsonNode reply) {
        return find(reply, JsonNodes.ROOT);
    }

    private RowLocation find(JsonNode node, JsonPointer at) {
        if (!node.isObject()) {
            return new RowLocation(at, node.isArray() ? RowShape.ARRAY : RowShape.AUTO);
        }
        if (isTimeSeries(node)) {
            return new RowLocation(at, RowShape.PARALLEL);
        }
        return holderOfRows(node)
                .flatMap(key -> Optional.of(find(node.get(key), at.appendProperty(key)))
                        // Inside a wrapper such as "data", a lone object of another name is a field of the record.
                        .filter(inner ->
                                at.matches() || inner.shape() != RowShape.OBJECT || naming(key) != Naming.NONE))
                .orElse(new RowLocation(at, RowShape.OBJECT));
    }

    /** The field that holds the rows, unless the object is itself the record. */
    private Optional<String> holderOfRows(JsonNode object) {
        List<String> holders = object.propertyStream()
                .filter(field -> !field.getValue().isEmpty()
                        || (isUndescribed(field.getValue()) && ReplyWords.namesRows(field.getKey())))
                .map(Map.Entry::getKey)
                .filter(key -> !isAside(key) || naming(key) == Naming.AS_THE_PATH)
                .toList();
        boolean paged = object.propertyStream()
                .anyMatch(
                        field -> PAGING.matcher(JsonNodes.word(field.getKey())).matches());
        List<String> lists = holders.stream()
                .filter(key -> object.get(key).path(0).isObject())
                .toList();
        return holders.stream()
                .filter(key -> naming(key) != Naming.NONE)
                .max(Comparator.comparing(this::naming).thenComparing(lists::contains))
                .or(() -> only(paged && !lists.isEmpty() ? lists : holders))
                .filter(key -> isEnvelope(object, key, paged, holders.size() == 1));
    }

    /**
     * Whether the object's other fields speak of a page or a request, and not of a thing that has this field too.
     *
     * @param alone whether no other field could hold the rows
     */
    private boolean isEnvelope(JsonNode object, String key, boolean paged, boolean alone) {
        JsonNode held = object.get(key);
        Naming naming = naming(key);
        if (!namesOne && held.isArray() && JsonNodes.word(key).equals(resource)) {
            return true;
        }
        long facts = object.propertyStream().filter(DescribedRows::isFact).count();
        if (ReplyWords.hasId(object) || facts > MAX_ENVELOPE_FACTS) {
            return false;
        }
        if (held.isArray()) {
            return facts == 0 || paged || (!namesOne && (naming.isStrong() || (alone && naming != Naming.NONE)));
        }
        boolean whole = ReplyWords.hasId(held) || find(held).shape() == RowShape.ARRAY;
        return facts == 0
                ? whole || naming != Naming.NONE || object.valueStream().noneMatch(JsonNode::isNumber)
                : whole && naming.isStrong() && (alone || paged);
    }

    private Naming naming(String key) {
        String name = singular(JsonNodes.word(key));
        String path = singular(resource);
        if (name.equals(path)) {
            return Naming.AS_THE_PATH;
        }
        if (ReplyWords.namesRows(key)) {
            return Naming.USUAL;
        }
        boolean alike = Math.min(name.length(), path.length()) > 3 && (name.endsWith(path) || path.endsWith(name));
        return alike ? Naming.LIKE_THE_PATH : Naming.NONE;
    }

    private static boolean isUndescribed(JsonNode value) {
        return value.isNull() || (value.isContainerNode() && value.isEmpty());
    }

    /** A name such as account_id holds "count", and is a fact all the same. */
    private static boolean isFact(Map.Entry<String, JsonNode> field) {
        return ReplyWords.isFact(field)
                || (field.getValue().isValueNode()
                        && JsonNodes.word(field.getKey()).matches(".*(account|discount|country).*"));
    }

    private static boolean isAside(String key) {
        return ReplyWords.namesAside(key)
                || JsonNodes.word(key).matches(".*metadata|pageinfo|pages|next(page)?|cursors?");
    }

    /** Arrays of scalars are taken to be equally long only where one of them is the time. */
    private static boolean isTimeSeries(JsonNode object) {
        List<String> arrays = object.propertyStream()
                .filter(field ->
                        field.getValue().isArray() && !field.getValue().path(0).isContainerNode())
                .map(field -> JsonNodes.word(field.getKey()))
                .toList();
        return arrays.size() > 1
                && arrays.size() * 3 >= object.size() * 2
                && arrays.stream().anyMatch(name -> name.matches("t|(time|date|timestamp)s?"));
    }

    private static Optional<String> only(List<String> keys) {
        return keys.size() == 1 ? Optional.of(keys.get(0)) : Optional.empty();
    }

    /** A form that a noun and its plural share. */
    private static String singular(String word) {
        return word.replaceFirst("(ies|y|(?<=s)es|e?s|e)$", "").replaceFirst("s+$", "");
    }
}
