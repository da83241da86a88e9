package dev.sluice.cli.authoring;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import java.util.regex.Pattern;

/** Writes values as YAML that reads back as the same values, whatever text they hold. */
final class YamlText {
    private static final Pattern PLAIN =
            Pattern.compile("[\\p{L}_/][\\p{L}\\p{N}_/.()+ -]*(?<! )|https?://[\\w.:/-]*[\\w/]");
    private static final Pattern KEYWORD = Pattern.compile("(?i)true|false|null|yes|no|on|off|y|n");

    private YamlText() {}

    static String text(String text) {
        if (PLAIN.matcher(text).matches() && !KEYWORD.matcher(text).matches()) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            if (c == '"' || c == '\\') {
                quoted.append('\\').appendCodePoint(c);
            } else if (isVisible(c)) {
                quoted.appendCodePoint(c);
            } else {
                quoted.append(String.format(c > 0xffff ? "\\U%08x" : "\\u%04x", c));
            }
        });
        return quoted.append('"').toString();
    }

    private static boolean isVisible(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    /** Any value on one line. */
    static String flow(JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .map(field -> text(field.getKey()) + ": " + flow(field.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (value.isArray()) {
            return value.valueStream().map(YamlText::flow).collect(joining(", ", "[", "]"));
        }
        return value.isTextual() ? text(value.textValue()) : JsonNodes.plain(value);
    }
}
