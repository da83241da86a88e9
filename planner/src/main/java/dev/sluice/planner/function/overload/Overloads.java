package dev.sluice.planner.function.overload;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions by name, and the choice among those of one name. */
public final class Overloads<T> {
    private static final int MAX_USAGES = 6;

    /** The type of a call's result, from its arguments after their casts. */
    @FunctionalInterface
    public interface ResultType {
        RelDataType of(List<RexNode> arguments);
    }

    /** A call that has found its overload. */
    public record Resolved<T>(T function, List<RexNode> arguments, RelDataType type) {}

    private record Overload<T>(
            Signature signature, @Nullable ResultType result, T function) {}

    private record Candidate<T>(Overload<T> overload, Signature.SignatureMatch match) {}

    private final Map<String, List<Overload<T>>> byName = new HashMap<>();

    /** Adds an overload, and returns its names. The function is made from its canonical name and its fewest arguments. */
    public List<String> add(String declaration, @Nullable ResultType result, BiFunction<String, Integer, T> function) {
        Signature signature = Signature.parse(declaration);
        Overload<T> overload = new Overload<>(signature, result, function.apply(signature.name(), signature.fewest()));
        signature
                .names()
                .forEach(name -> byName.computeIfAbsent(name, absent -> new ArrayList<>())
                        .add(overload));
        return signature.names();
    }

    public Set<String> names() {
        return byName.keySet();
    }

    boolean returnsSet(String name) {
        return byName.getOrDefault(name, List.of()).stream().anyMatch(overload -> overload.signature.returnsSet());
    }

    /** Takes the overload whose casts cost least, or of two the earlier, that can read the call's quoted literals. */
    public Resolved<T> resolve(String name, List<RexNode> arguments) {
        List<Overload<T>> overloads = byName.getOrDefault(name, List.of());
        List<RelDataType> types = typesOf(arguments);
        List<Candidate<T>> candidates = new ArrayList<>();
        for (Overload<T> overload : overloads) {
            overload.signature.match(types).ifPresent(match -> candidates.add(new Candidate<>(overload, match)));
        }
        candidates.sort(Comparator.comparingInt(candidate -> candidate.match.cost()));
        SluiceException failure = null;
        for (Candidate<T> candidate : candidates) {
            try {
                return apply(candidate, arguments);
            } catch (SluiceException e) {
                failure = failure == null ? e : failure;
            }
        }
        throw failure == null ? mismatch(name, overloads, types) : failure;
    }

    private Resolved<T> apply(Candidate<T> candidate, List<RexNode> arguments) {
        List<RexNode> cast = new ArrayList<>();
        for (RexNode argument : arguments) {
            cast.add(Coercions.coerce(argument, candidate.match.types().get(cast.size())));
        }
        Overload<T> overload = candidate.overload;
        RelDataType type =
                overload.result == null ? overload.signature.resultType(typesOf(cast)) : overload.result.of(cast);
        return new Resolved<>(overload.function, cast, type);
    }

    private static List<RelDataType> typesOf(List<RexNode> nodes) {
        return nodes.stream().map(node -> Types.nullable(node.getType())).toList();
    }

    private SluiceException mismatch(String name, List<Overload<T>> overloads, List<RelDataType> types) {
        List<String> given = types.stream().map(Types::name).toList();
        if (!Character.isLetter(name.charAt(0))) {
            String use = given.size() == 2 ? String.join(" " + name + " ", given) : name + " " + given.get(0);
            return new SluiceException(ErrorCode.UNKNOWN_FUNCTION, "There is no operator " + use + ". Add a CAST.");
        }
        String usages = overloads.stream()
                .map(overload -> name + overload.signature.usage())
                .distinct()
                .limit(MAX_USAGES)
                .collect(joining(" or "));
        return new SluiceException(
                ErrorCode.UNKNOWN_FUNCTION,
                name + " cannot take (" + String.join(", ", given) + "). Write " + usages + ".");
    }
}
