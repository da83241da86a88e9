package dev.sluice.planner.function.overload;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * What a function takes and gives, written as in {@code LPAD|PAD(text, integer, text?) text}.
 *
 * <ul>
 *   <li>The first name is the canonical one. An operator has just one.
 *   <li>A parameter is a type, or several with {@code |} between them. After it, {@code ?} says that it may be left
 *       out, and {@code ...} that it may be repeated.
 *   <li>{@code any} is a value of any type. {@code array} and {@code element} are too, but agree with each other.
 *   <li>A result may also be {@code $1}, the type of the first argument; and {@code setof} before it makes it rows.
 * </ul>
 */
record Signature(
        String text, List<String> names, List<List<String>> parameters, int fewest, boolean repeats, String result) {
    private static final String SET = "setof ";

    /** The types to which a call's arguments are cast. */
    record SignatureMatch(int cost, List<RelDataType> types) {}

    static Signature parse(String text) {
        int open = text.indexOf('(');
        int close = text.indexOf(')');

        List<String> written = Splitter.on(", ").omitEmptyStrings().splitToList(text.substring(open + 1, close));
        return new Signature(
                text,
                names(text.substring(0, open)),
                written.stream()
                        .map(parameter -> Splitter.on('|')
                                .splitToList(CharMatcher.anyOf("?.").removeFrom(parameter)))
                        .toList(),
                (int) written.stream()
                        .filter(parameter -> !parameter.contains("?"))
                        .count(),
                text.contains("..."),
                text.substring(close + 1).strip());
    }

    static List<String> names(String written) {
        return Character.isLetter(written.charAt(0)) ? Splitter.on('|').splitToList(written) : List.of(written);
    }

    String name() {
        return names.get(0);
    }

    boolean returnsSet() {
        return result.startsWith(SET);
    }

    /** The parameters, for a message. */
    String usage() {
        return text.substring(text.indexOf('('), text.indexOf(')') + 1)
                .replaceAll("(?:\\w+\\|)*(?:double|decimal|real|smallint)(?:\\|(?!interval)\\w+)*", "number")
                .replaceAll("([\\w|\\[\\]]+)\\?", "[$1]")
                .replace("|", " or ")
                .toUpperCase(Locale.ROOT);
    }

    Optional<SignatureMatch> match(List<RelDataType> arguments) {
        if (arguments.size() < fewest || (!repeats && arguments.size() > parameters.size())) {
            return Optional.empty();
        }
        int limit = Character.isLetter(text.charAt(0)) ? Coercions.NEVER : Coercions.ROUNDING;
        RelDataType element = element(arguments);
        int total = 0;
        List<RelDataType> types = new ArrayList<>();
        for (RelDataType argument : arguments) {
            SignatureMatch best = new SignatureMatch(limit, List.of());
            for (String choice : parameter(types.size())) {
                SignatureMatch match = match(choice, argument, element);
                best = match.cost < best.cost ? match : best;
            }
            if (best.cost == limit) {
                return Optional.empty();
            }
            total += best.cost;
            types.addAll(best.types);
        }
        return Optional.of(new SignatureMatch(total, types));
    }

    private List<String> parameter(int index) {
        return parameters.get(Math.min(index, parameters.size() - 1));
    }

    private static SignatureMatch match(String parameter, RelDataType argument, @Nullable RelDataType element) {
        TypeKind kind = TypeKind.of(argument);
        boolean unknown = kind == TypeKind.UNKNOWN;
        if (parameter.equals("any")) {
            return new SignatureMatch(unknown ? 14 : 6, List.of(unknown ? Types.TEXT : argument));
        }
        if (parameter.equals("element") || parameter.equals("array")) {
            boolean array = parameter.equals("array");
            if (element == null || (array && !unknown && kind != TypeKind.ARRAY)) {
                return new SignatureMatch(Coercions.NEVER, List.of());
            }
            return array
                    ? new SignatureMatch(unknown ? 15 : 0, List.of(Types.arrayOf(element)))
                    : new SignatureMatch(unknown ? 16 : 5, List.of(element));
        }
        RelDataType type = type(parameter);
        boolean sized = type.equals(Types.DECIMAL) && kind.isExact();
        RelDataType exact = kind.isInteger() ? Types.decimal(Types.wholeDigits(argument), 0) : argument;
        return new SignatureMatch(Coercions.cost(argument, type), List.of(sized ? exact : type));
    }

    /** The type on which the elements and arrays among the arguments agree, or null if they do not. */
    private @Nullable RelDataType element(List<RelDataType> arguments) {
        RelDataType common = Types.UNKNOWN;
        for (int i = 0; i < arguments.size() && common != null; i++) {
            RelDataType argument = arguments.get(i);
            RelDataType element = parameter(i).contains("array")
                    ? argument.getComponentType()
                    : parameter(i).contains("element") ? argument : null;
            if (element != null && !element.equals(Types.UNKNOWN)) {
                common = common.equals(Types.UNKNOWN) ? element : Types.forComparison(common, element);
            }
        }
        if (common == null) {
            return null;
        }
        return switch (TypeKind.of(common)) {
            case UNKNOWN -> Types.TEXT;
            case DECIMAL -> Types.DECIMAL;
            default -> common;
        };
    }

    /** The type of a call whose arguments have been cast. A set of rows is an array of them. */
    RelDataType resultType(List<RelDataType> arguments) {
        return returnsSet()
                ? Types.arrayOf(resultType(result.substring(SET.length()), arguments))
                : resultType(result, arguments);
    }

    private RelDataType resultType(String written, List<RelDataType> arguments) {
        if (written.endsWith("[]")) {
            return Types.arrayOf(resultType(written.substring(0, written.length() - 2), arguments));
        }
        if (written.startsWith("$")) {
            return arguments.get(Integer.parseInt(written.substring(1)) - 1);
        }
        return written.equals("element") ? Objects.requireNonNull(element(arguments)) : type(written);
    }

    private static RelDataType type(String name) {
        return name.endsWith("[]")
                ? Types.arrayOf(type(name.substring(0, name.length() - 2)))
                : name.equals("timestamptz")
                        ? TypeKind.INSTANT.type()
                        : TypeKind.valueOf(name.toUpperCase(Locale.ROOT)).type();
    }
}
