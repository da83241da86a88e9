package dev.sluice.planner.function.text;

import com.google.common.base.CharMatcher;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.TextForms;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.text.Names;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions of text. Any other value is taken as its text. */
public final class TextFunctions {
    private static final Pattern WORD = Pattern.compile("([\\p{L}\\p{N}])([\\p{L}\\p{N}\\p{M}]*)");

    private TextFunctions() {}

    public static void define(Library library) {
        library.form("||", 2, 2, a -> library.overload("||", isText(a) ? asText(a) : a));
        library.implement(
                "||(text, text) text",
                null,
                call -> call.operand(0).combine(call.operand(1), (left, right) -> {
                    Sizes.checkText((long) ((String) left).length() + ((String) right).length());
                    return ((String) left).concat((String) right);
                }));
        library.define("CONCAT(any...) text", a -> concat(a, 0, ""), Trait.TAKES_NULL);
        library.define(
                "CONCAT_WS(text, any...) text",
                a -> a.orNull(0) == null ? null : concat(a, 1, a.text(0)),
                Trait.TAKES_NULL);
        library.define("UPPER|UCASE(text) text", a -> upper(a.text(0)));
        library.define("LOWER|LCASE|CASEFOLD(text) text", a -> lower(a.text(0)));
        library.define(
                "INITCAP(text) text",
                a -> WORD.matcher(a.text(0)).replaceAll(word -> upper(word.group(1)) + lower(word.group(2))));
        library.define("LENGTH|LEN|CHAR_LENGTH|CHARACTER_LENGTH(text) integer", a -> Texts.length(a.text(0)));
        library.define(
                "ASCII(text) integer", a -> a.text(0).isEmpty() ? 0 : a.text(0).codePointAt(0));
        library.define("CHR|CHAR(integer) text", a -> character(a.integer(0)));
        library.define("NORMALIZE(text, text) text", a -> Normalizer.normalize(a.text(0), form(a.text(1))));
        library.define(
                "REVERSE(text) text",
                a -> new StringBuilder(a.text(0)).reverse().toString());
        library.define("REPEAT(text, integer) text", a -> Texts.repeat(a.text(0), a.integer(1)));
        library.define("SPACE(integer) text", a -> Texts.repeat(" ", a.integer(0)));
        library.define("LPAD(text, integer, text?) text", a -> padding(a) + Texts.slice(a.text(0), 0, a.integer(1)));
        library.define("RPAD(text, integer, text?) text", a -> Texts.slice(a.text(0), 0, a.integer(1)) + padding(a));
        Map.of("TO_HEX", 16, "TO_OCT", 8, "TO_BIN", 2)
                .forEach((name, radix) -> library.define(
                        name + "(integer|bigint) text",
                        a -> a.get(0) instanceof Integer number
                                ? Integer.toUnsignedString(number, radix)
                                : Long.toUnsignedString(a.bigint(0), radix)));
        defineParts(library);
        defineSearches(library);
        Quoting.define(library);
    }

    private static void defineParts(Library library) {
        library.define("SUBSTRING|SUBSTR(text, integer, integer?) text", a -> Texts.substring(a.text(0), a));
        library.define(
                "LEFT(text, integer) text",
                a -> Texts.slice(a.text(0), 0, (a.integer(1) < 0 ? Texts.length(a.text(0)) : 0) + a.bigint(1)));
        library.define(
                "RIGHT(text, integer) text",
                a -> Texts.slice(
                        a.text(0), (a.integer(1) < 0 ? 0 : Texts.length(a.text(0))) - a.bigint(1), Long.MAX_VALUE));
        library.define("BTRIM|TRIM(text, text?) text", a -> Texts.trim(a.text(0), a.text(1, " "), true, true));
        library.define("LTRIM(text, text?) text", a -> Texts.trim(a.text(0), a.text(1, " "), true, false));
        library.define("RTRIM(text, text?) text", a -> Texts.trim(a.text(0), a.text(1, " "), false, true));
        library.define(
                "OVERLAY(text, text, integer, integer?) text",
                a -> Texts.overlay(a.text(0), a.text(1), a.integer(2), a.integer(3, Texts.length(a.text(1)))));
        library.define(
                "INSERT(text, integer, integer, text) text",
                a -> Texts.overlay(a.text(0), a.text(3), a.integer(1), a.integer(2)));
    }

    private static void defineSearches(Library library) {
        library.define(
                "POSITION|LOCATE(text, text, integer?) integer",
                a -> Texts.position(a.text(1), a.text(0), a.integer(2, 1), a.execution()));
        library.define("STRPOS|INSTR(text, text) integer", a -> Texts.position(a.text(0), a.text(1), 1, a.execution()));
        library.define("STARTS_WITH(text, text) boolean", a -> a.text(0).startsWith(a.text(1)));
        library.define("ENDS_WITH(text, text) boolean", a -> a.text(0).endsWith(a.text(1)));
        library.alias("^@", 2, "STARTS_WITH");
        library.define(
                "REPLACE(text, text, text) text",
                a -> Texts.join(Texts.split(a.text(0), a.text(1), a.execution()), a.text(2)));
        library.define("TRANSLATE(text, text, text) text", a -> translate(a.text(0), a.text(1), a.text(2)));
        library.define("SPLIT_PART(text, text, integer) text", TextFunctions::splitPart);
        library.define("STRING_TO_ARRAY(text, text, text?) text[]", TextFunctions::toArray, Trait.TAKES_NULL);
        library.define("STRING_TO_TABLE(text, text, text?) setof text", TextFunctions::toArray, Trait.TAKES_NULL);
    }

    /** Whether {@code ||} joins its operands as text, and not as arrays, binary or JSONB. */
    private static boolean isText(List<RexNode> operands) {
        Set<TypeKind> kinds = EnumSet.of(TypeKind.of(operands.get(0)), TypeKind.of(operands.get(1)));
        kinds.remove(TypeKind.UNKNOWN);
        return !kinds.contains(TypeKind.ARRAY)
                && !kinds.equals(Set.of(TypeKind.BINARY))
                && !(kinds.contains(TypeKind.JSONB) && kinds.stream().allMatch(TypeKind::isJson));
    }

    private static List<RexNode> asText(List<RexNode> operands) {
        return operands.stream()
                .map(operand -> Coercions.cast(operand, Types.TEXT))
                .toList();
    }

    private static String concat(Args a, int first, String separator) {
        return Texts.join(
                IntStream.range(first, a.size())
                        .filter(i -> a.orNull(i) != null)
                        .mapToObj(i -> TextForms.write(a.get(i), a.type(i)))
                        .toList(),
                separator);
    }

    /** One character at a time, as PostgreSQL does, so that no letter becomes two. */
    private static String upper(String text) {
        return CharMatcher.ascii().matchesAllOf(text)
                ? text.toUpperCase(Locale.ROOT)
                : Texts.map(text, Character::toUpperCase);
    }

    private static String lower(String text) {
        return CharMatcher.ascii().matchesAllOf(text) ? Names.fold(text) : Texts.map(text, Character::toLowerCase);
    }

    private static String character(int code) {
        if (code <= 0 || code > Character.MAX_CODE_POINT || Character.getType(code) == Character.SURROGATE) {
            throw new IllegalArgumentException(code + " is not the code of a character");
        }
        return Character.toString(code);
    }

    private static Normalizer.Form form(String name) {
        return Arrays.stream(Normalizer.Form.values())
                .filter(form -> form.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the form must be NFC, NFD, NFKC or NFKD"));
    }

    private static String padding(Args a) {
        long missing = a.bigint(1) - Texts.length(a.text(0));
        String fill = a.text(2, " ");
        if (missing <= 0 || fill.isEmpty()) {
            return "";
        }
        return Texts.repeat(fill, missing / Texts.length(fill)) + Texts.slice(fill, 0, missing % Texts.length(fill));
    }

    private static String translate(String text, String from, String to) {
        int[] sources = from.codePoints().toArray();
        int[] targets = to.codePoints().toArray();
        Map<Integer, Integer> mapping = new HashMap<>();
        for (int i = 0; i < sources.length; i++) {
            mapping.putIfAbsent(sources[i], i < targets.length ? targets[i] : -1);
        }
        return Texts.map(text, code -> mapping.getOrDefault(code, code));
    }

    /** A negative number counts from the end. */
    private static String splitPart(Args a) {
        int number = a.integer(2);
        if (number == 0) {
            throw new IllegalArgumentException("parts are numbered from 1, or from -1 at the end");
        }
        List<String> parts = Texts.split(a.text(0), a.text(1), a.execution());
        int index = number < 0 ? parts.size() + number : number - 1;
        return index >= 0 && index < parts.size() ? parts.get(index) : "";
    }

    /** A NULL separator parts every character. The third argument is the text that stands for NULL. */
    private static @Nullable List<?> toArray(Args a) {
        if (!(a.orNull(0) instanceof String text)) {
            return null;
        }
        List<String> parts = a.orNull(1) instanceof String separator && !text.isEmpty()
                ? Texts.split(text, separator, a.execution())
                : text.codePoints().mapToObj(Character::toString).toList();
        return parts.stream()
                .map(part -> part.equals(a.orNull(2)) ? null : part)
                .toList();
    }
}
