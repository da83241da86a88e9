package dev.sluice.planner.syntax;

import java.util.List;

/**
 * A type as a cast names it.
 *
 * @param name in lower case with single spaces, such as {@code timestamp with time zone}
 * @param modifiers the numbers in parentheses
 * @param dimensions how many times it is made an array
 */
public record TypeName(String name, List<Integer> modifiers, int dimensions) {
    public static TypeName of(String name) {
        return new TypeName(name, List.of(), 0);
    }
}
