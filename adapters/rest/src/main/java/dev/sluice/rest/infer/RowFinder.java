package dev.sluice.rest.infer;

import static java.util.Comparator.comparingLong;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Finds the places in a reply that could be its repeating element. The hard part is telling a list in an envelope from a
 * list inside one thing, such as an invoice's lines: the fields around the list decide.
 */
public final class RowFinder {
    private static final int MAX_DEPTH = 8;

    /** A choice that scores above this beats taking the whole reply as one row. */
    private static final double WHOLE_REPLY = 0;

    /**
     * A place and how likely it is.
     *
     * @param fit how many of the written columns its first record has
     * @param emptyList whether it is a likely list with no record to judge by
     */
    private record RowCandidate(RowLocation layout, double score, long fit, boolean emptyList) {}

    private final String resource;
    private final List<RecordField> columns;
    private final List<RowCandidate> choices = new ArrayList<>();

    private RowFinder(String path, List<RecordField> columns) {
        this.resource = ReplyWords.resource(path);
        this.columns = columns.stream().filter(field -> !field.path().matches()).toList();
    }

    /**
     * The choices, likeliest first. There is always one.
     *
     * @param path the endpoint's, whose last part often names the list
     * @param columns the profile's, if it has any: the choice whose records have their fields wins
     */
    public static List<RowLocation> choices(JsonNode reply, String path, List<RecordField> columns) {
        RowFinder finder = new RowFinder(path, columns);
        if (reply.isArray()) {
            finder.rootArray(reply);
        } else {
            finder.add(JsonNodes.ROOT, RowShape.OBJECT, reply, WHOLE_REPLY);
            finder.object(reply, JsonNodes.ROOT, 0, 0);
        }
        // The envelope of an empty list may share a field with the columns, and must not become a row for that.
        boolean listFits = finder.choices.stream()
                .anyMatch(choice -> choice.fit() > 0 && choice.layout().shape() != RowShape.OBJECT);
        Comparator<RowCandidate> byFit =
                comparingLong(choice -> choice.emptyList() && !listFits ? finder.columns.size() : choice.fit());
        return finder.choices.stream()
                .sorted(byFit.thenComparingDouble(RowCandidate::score).reversed())
                .map(RowCandidate::layout)
                .toList();
    }

    /** The shape of a repeating element whose place is given. */
    public static RowShape shapeOf(JsonNode element) {
        if (element.isArray()) {
            return isHeaded(element) ? RowShape.HEADED : RowShape.ARRAY;
        }
        return !element.isObject() ? RowShape.AUTO : isParallel(element) ? RowShape.PARALLEL : RowShape.OBJECT;
    }

    private void rootArray(JsonNode array) {
        if (array.size() == 2
                && array.get(0).isObject()
                && (array.get(1).isArray() || array.get(1).isNull())) {
            add(JsonNodes.ROOT.appendIndex(1), RowShape.ARRAY, array.get(1).path(0), 2);
        }
        if (isHeaded(array)) {
            add(JsonNodes.ROOT, RowShape.HEADED, array.path(0), 2);
        }
        add(JsonNodes.ROOT, RowShape.ARRAY, array.path(0), 1);
    }

    /** Adds the choices in an object. Each scores less by the penalty, which is high inside anything but an envelope. */
    private void object(JsonNode object, JsonPointer at, int depth, double penalty) {
        if (isParallel(object)) {
            add(at, RowShape.PARALLEL, object, (depth == 0 ? 5 : -1) + size(object) / 10 - penalty);
            return;
        }
        if (isMap(object)) {
            choices.add(new RowCandidate(new RowLocation(at, RowShape.MAP), -500, 0, false));
        }
        long facts = object.propertyStream().filter(ReplyWords::isFact).count();
        boolean identified = ReplyWords.hasId(object);
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String key = field.getKey();
            JsonNode value = field.getValue();
            boolean named = ReplyWords.namesRows(key) || JsonNodes.word(key).equals(resource);
            boolean thing = identified
                    ? (facts > 1 || !named) && !JsonNodes.word(key).equals(resource)
                    : facts > (named ? 8 : 4);
            double inside = penalty + (thing || ReplyWords.namesAside(key) ? 100 : 0);
            JsonPointer place = at.appendProperty(key);
            if (value.isObject() && depth < MAX_DEPTH) {
                if (named || object.size() == 1) {
                    add(place, RowShape.OBJECT, value, -2 - inside);
                }
                object(value, place, depth + 1, inside);
            } else if (value.isArray() || (value.isNull() && ReplyWords.namesRows(key))) {
                // Beside facts, a list of scalars or of nothing is more likely one more fact.
                boolean weak = !value.path(0).isContainerNode() && !named && facts > 0;
                double score = 10 + (named ? 20 : 0) + (value.path(0).isContainerNode() ? 5 : 0) + size(value) - depth;
                if (!value.isEmpty() || (!weak && inside == 0)) {
                    add(
                            place,
                            value.isNull() ? RowShape.AUTO : shapeOf(value),
                            value.path(0),
                            score - inside - (weak ? 200 : 0));
                }
            }
        }
    }

    private void add(JsonPointer at, RowShape shape, JsonNode record, double score) {
        long present = columns.stream()
                .filter(field -> !record.at(field.path()).isMissingNode())
                .count();
        choices.add(new RowCandidate(
                new RowLocation(at, shape), score, present, record.isMissingNode() && score > WHOLE_REPLY));
    }

    private static boolean isParallel(JsonNode object) {
        long arrays = RowShape.parallelArrays(object);
        return arrays > 1
                && arrays * 3 >= object.size() * 2L
                && object.valueStream().anyMatch(value -> value.isArray() && value.size() > 1);
    }

    private static boolean isMap(JsonNode object) {
        JsonNode first = object.valueStream().findFirst().orElse(object);
        return object.size() > 1
                && object.valueStream()
                        .allMatch(value -> value.isNumber()
                                ? first.isNumber()
                                : value.isObject() && keys(value).equals(keys(first)));
    }

    /** Distinct words, over a column that is otherwise all numbers. */
    private static boolean isHeaded(JsonNode array) {
        JsonNode names = array.path(0);
        boolean words = names.isArray()
                && names.valueStream().distinct().count() == names.size()
                && names.valueStream()
                        .allMatch(name -> name.isTextual() && name.asText().matches("\\p{L}.*"));
        for (int i = 0; words && array.size() > 1 && i < names.size(); i++) {
            int column = i;
            if (array.valueStream()
                    .skip(1)
                    .allMatch(row -> row.path(column).asText().matches("-?[\\d.]+"))) {
                return true;
            }
        }
        return false;
    }

    private static List<String> keys(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }

    /** The logarithm of roughly how many values there are. */
    private static double size(JsonNode container) {
        return Math.log1p(
                container.valueStream().mapToInt(value -> 1 + value.size()).sum());
    }
}
