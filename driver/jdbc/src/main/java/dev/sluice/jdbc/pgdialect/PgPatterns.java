package dev.sluice.jdbc.pgdialect;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** LIKE and regular expressions, as PostgreSQL reads them. */
final class PgPatterns {
    private static final Pattern ESCAPE = Pattern.compile("\\\\.", Pattern.DOTALL);

    /** The escapes that mean something else to Java. */
    private static final Map<String, String> ESCAPES =
            Map.of("\\b", "\\x08", "\\B", "\\\\", "\\w", "\\p{IsWord}", "\\W", "\\P{IsWord}", "\\v", "\\x0B");

    /** A pattern that is plain text from the start, up to the end or to anything. psql finds tables so. */
    private static final Pattern ANCHORED = Pattern.compile("\\^(?:\\(([\\w ]++)(\\.\\*)?\\)\\$|([\\w ]++)(\\$)?)");

    private PgPatterns() {}

    static void define(BiConsumer<String, BiFunction<String, List<RexNode>, @Nullable RexNode>> meanings) {
        meanings.accept("LIKE ILIKE", PgPatterns::like);
        meanings.accept(
                "~", (name, a) -> a.size() == 2 ? Objects.requireNonNullElseGet(plain(a), () -> regex(name, a)) : null);
        meanings.accept(
                "~* !~ !~* SUBSTRING REGEXP_LIKE REGEXP_MATCH REGEXP_MATCHES REGEXP_COUNT REGEXP_SUBSTR REGEXP_INSTR REGEXP_SPLIT_TO_ARRAY REGEXP_SPLIT_TO_TABLE",
                PgPatterns::regex);
        meanings.accept(
                "REGEXP_REPLACE",
                (name, a) -> regex(name, a.size() == 3 ? PgMeanings.with(a, 3, Calls.constant("", Types.TEXT)) : a));
    }

    /** A backslash escapes. */
    private static @Nullable RexNode like(String name, List<RexNode> a) {
        if (a.size() != 2 || (Literals.valueOf(a.get(1)) instanceof String pattern && !pattern.contains("\\"))) {
            return null;
        }
        boolean binary = a.stream().anyMatch(operand -> TypeKind.of(operand) == TypeKind.BINARY);
        return Calls.call(name, PgMeanings.with(a, 2, Calls.untyped(binary ? "\\\\" : "\\")));
    }

    /** The same test as one that a source can be sent, if there is one. */
    private static @Nullable RexNode plain(List<RexNode> a) {
        Matcher anchored = ANCHORED.matcher(Literals.valueOf(a.get(1)) instanceof String pattern ? pattern : "");
        if (!anchored.matches()) {
            return null;
        }
        boolean grouped = anchored.group(1) != null;
        String text = anchored.group(grouped ? 1 : 3);
        RexNode subject = Calls.coerce(a.get(0), Types.TEXT);
        return (grouped ? anchored.group(2) == null : anchored.group(4) != null)
                ? Calls.call("=", List.of(subject, Calls.untyped(text)))
                : Calls.call(
                        "LIKE", List.of(subject, Calls.untyped(text.replace("_", "!_") + "%"), Calls.untyped("!")));
    }

    private static RexNode regex(String name, List<RexNode> a) {
        RexCall call = (RexCall) Calls.call(name, a);
        List<RexNode> operands = call.getOperands();
        boolean takesPattern = operands.size() > 1
                && TypeKind.of(operands.get(1)) == TypeKind.TEXT
                && !(name.equals("SUBSTRING") && operands.size() > 2);
        boolean quoted = operands.stream()
                .skip(name.equals("REGEXP_REPLACE") ? 3 : 2)
                .anyMatch(flags -> Literals.valueOf(flags) instanceof String letters && letters.contains("q"));
        if (!takesPattern || quoted) {
            return call;
        }
        RexNode pattern = Literals.valueOf(operands.get(1)) instanceof String text
                ? Calls.constant(forJava(text), Types.TEXT)
                : ScalarFunction.call(
                        "PATTERN",
                        Types.TEXT,
                        List.of(operands.get(1)),
                        ScalarFunction.running(given -> forJava(given.text(0))));
        return call.clone(call.getType(), PgMeanings.with(operands, 1, pattern));
    }

    private static String forJava(String pattern) {
        return pattern.startsWith("***=")
                ? pattern
                : ESCAPE.matcher(pattern)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(ESCAPES.getOrDefault(escape.group(), escape.group())));
    }
}
