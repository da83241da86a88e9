package dev.sluice.planner.function.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.TextForms;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Values;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** FORMAT, and the functions that quote text for a statement of PostgreSQL's. */
public final class Quoting {
    private static final Pattern SPECIFIER = Pattern.compile(
            "%(?:%|(?:(?<place>\\d{1,9})\\$)?(?<left>-*)(?:(?<width>\\d{1,9})|(?<star>\\*)(?:(?<at>\\d{1,9})\\$)?)?(?<type>.?))",
            Pattern.DOTALL);

    /** The keywords that PostgreSQL does not take as a name everywhere. */
    private static final Set<String> KEYWORDS =
            Set.copyOf(Splitter.on(CharMatcher.whitespace()).splitToList("""
            all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean both case
            cast char character check coalesce collate collation column concurrently constraint create cross
            current_catalog current_date current_role current_schema current_time current_timestamp current_user dec
            decimal default deferrable desc distinct do else end except exists extract false fetch float for foreign
            freeze from full grant greatest group grouping having ilike in initially inner inout int integer intersect
            interval into is isnull join json json_array json_arrayagg json_exists json_object json_objectagg json_query
            json_scalar json_serialize json_table json_value lateral leading least left like limit localtime
            localtimestamp merge_action national natural nchar none normalize not notnull null nullif numeric offset on
            only or order out outer overlaps overlay placing position precision primary real references returning right
            row select session_user setof similar smallint some substring symmetric system_user table tablesample then
            time timestamp to trailing treat trim true union unique user using values varchar variadic verbose when where
            window with xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot
            xmlserialize xmltable"""));

    private Quoting() {}

    static void define(Library library) {
        library.define("QUOTE_IDENT(text) text", a -> identifier(a.text(0)));
        library.define("QUOTE_LITERAL(any) text", Quoting::castLiteral);
        library.define("QUOTE_NULLABLE(any) text", Quoting::castLiteral, Trait.TAKES_NULL);
        library.define("FORMAT(text, any?...) text", a -> a.orNull(0) == null ? null : format(a), Trait.TAKES_NULL);
    }

    public static String identifier(@Nullable String name) {
        if (name == null) {
            throw new IllegalArgumentException("NULL is not a name");
        }
        return name.matches("[a-z_][a-z0-9_]*") && !KEYWORDS.contains(name)
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String literal(@Nullable String text) {
        return text == null ? "NULL" : (text.contains("\\") ? "E" : "") + Values.toSql(text.replace("\\", "\\\\"));
    }

    private static String castLiteral(Args a) {
        return literal(a.orNull(0) instanceof Boolean truth ? truth.toString() : text(a, 0));
    }

    private static String format(Args a) {
        StringBuilder result = new StringBuilder();
        Matcher specifier = SPECIFIER.matcher(a.text(0));
        int last = 0;
        while (specifier.find()) {
            specifier.appendReplacement(result, "");
            String type = specifier.group("type");
            if (type == null) {
                result.append('%');
                continue;
            }
            String width = specifier.group("width");
            if (specifier.group("star") != null) {
                last = place(specifier.group("at"), last, a);
                width = text(a, last);
            }
            last = place(specifier.group("place"), last, a);
            String text = switch (type) {
                case "s" -> Objects.toString(text(a, last), "");
                case "I" -> identifier(text(a, last));
                case "L" -> literal(text(a, last));
                default -> throw new IllegalArgumentException("% must come before s, I, L or another %");
            };
            long size = width == null ? 0 : (Integer) Casts.cast(width, DataType.INTEGER);
            String padding = Texts.repeat(" ", Math.abs(size) - Texts.length(text));
            result.append(size < 0 || !specifier.group("left").isEmpty() ? text + padding : padding + text);
            Sizes.checkText(result.length());
        }
        return specifier.appendTail(result).toString();
    }

    private static int place(@Nullable String written, int last, Args a) {
        int place = written == null ? last + 1 : Integer.parseInt(written);
        if (place == 0 || !a.has(place)) {
            throw new IllegalArgumentException("there is no argument " + place);
        }
        return place;
    }

    private static @Nullable String text(Args a, int index) {
        return a.orNull(index) == null ? null : TextForms.write(a.get(index), a.type(index));
    }
}
