package dev.sluice.odata.query;

import dev.sluice.odata.model.EntityField;
import java.util.List;

/** A comparison of a key with values, part by part, in the order that {@code $orderby} gives the parts. */
public enum KeyCondition {
    AFTER("gt", "gt"),
    FROM("gt", "ge"),
    BEFORE("lt", "lt"),
    UP_TO("lt", "le");

    private final String onEarlierPart;
    private final String onLastPart;

    KeyCondition(String onEarlierPart, String onLastPart) {
        this.onEarlierPart = onEarlierPart;
        this.onLastPart = onLastPart;
    }

    /** The number of comparisons in a condition on this many parts. */
    public static int terms(int parts) {
        return 2 * parts - 1;
    }

    /** The condition on as many of the first parts as there are literals. With several, it is an {@code or}. */
    public String write(List<EntityField> key, List<String> literals) {
        String property = key.get(0).property();
        String literal = literals.get(0);
        return literals.size() == 1
                ? property + " " + onLastPart + " " + literal
                : property + " " + onEarlierPart + " " + literal + " or (" + property + " eq " + literal + " and ("
                        + write(key.subList(1, key.size()), literals.subList(1, literals.size())) + "))";
    }
}
