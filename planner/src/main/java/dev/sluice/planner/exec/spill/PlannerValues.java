package dev.sluice.planner.exec.spill;

import static dev.sluice.planner.exec.RowStreams.intAt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.Jsonb;
import dev.sluice.spi.disk.OtherValues;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that exist only inside a query, as parts that can be written to disk. */
public final class PlannerValues implements OtherValues {
    private static final int INTERVAL = 0;
    private static final int JSONB = 1;
    private static final int HELD_ROWS = 2;
    private static final int REFERENCE = 3;

    /** The objects that stay in the heap, each of which is written as its place in this list. */
    private final List<Object> referenced = new ArrayList<>();

    private final IdentityHashMap<Object, Integer> places = new IdentityHashMap<>();

    @Override
    public @Nullable Object[] parts(Object value) {
        if (value instanceof Interval interval) {
            return new Object[] {INTERVAL, interval.months(), interval.days(), interval.micros()};
        } else if (value instanceof Jsonb json) {
            return new @Nullable Object[] {JSONB, plain(json.node())};
        } else if (value instanceof HeldRows rows) {
            return new Object[] {HELD_ROWS, placeOf(rows.store()), rows.from(), rows.to()};
        }
        return new Object[] {REFERENCE, placeOf(value)};
    }

    @Override
    public Object whole(@Nullable Object[] parts) {
        return switch (intAt(parts, 0)) {
            case INTERVAL -> new Interval(intAt(parts, 1), intAt(parts, 2), (Long) Objects.requireNonNull(parts[3]));
            case JSONB -> new Jsonb(tree(parts[1]));
            case HELD_ROWS ->
                new HeldRows((RowStore) referenced.get(intAt(parts, 1)), intAt(parts, 2), intAt(parts, 3));
            default -> referenced.get(intAt(parts, 1));
        };
    }

    private int placeOf(Object value) {
        return places.computeIfAbsent(value, unused -> {
            referenced.add(value);
            return referenced.size() - 1;
        });
    }

    /** An array becomes a list, and an object a row of its keys and values in turn. */
    private static @Nullable Object plain(JsonNode node) {
        List<@Nullable Object> parts = new ArrayList<>();
        if (node.isArray()) {
            node.forEach(element -> parts.add(plain(element)));
            return parts;
        } else if (node.isObject()) {
            node.properties().forEach(member -> {
                parts.add(member.getKey());
                parts.add(plain(member.getValue()));
            });
            return parts.toArray();
        } else if (node.isNumber()) {
            return node.decimalValue();
        }
        return node.isBoolean() ? Boolean.valueOf(node.booleanValue()) : node.textValue();
    }

    private static JsonNode tree(@Nullable Object plain) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (plain instanceof List<?> elements) {
            return nodes.arrayNode()
                    .addAll(elements.stream().map(PlannerValues::tree).toList());
        } else if (plain instanceof Object[] members) {
            ObjectNode object = nodes.objectNode();
            for (int i = 0; i < members.length; i += 2) {
                object.set((String) members[i], tree(members[i + 1]));
            }
            return object;
        } else if (plain instanceof BigDecimal number) {
            return nodes.numberNode(number);
        } else if (plain instanceof String text) {
            return nodes.textNode(text);
        }
        return plain instanceof Boolean truth ? nodes.booleanNode(truth) : nodes.nullNode();
    }
}
