package dev.sluice.spi.config;

import dev.sluice.spi.text.Names;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The declaration of a setting.
 *
 * @param parser throws {@link IllegalArgumentException} with words that follow the setting's name, such as "must be a
 *     whole number". They never repeat the value, which could be a secret in the wrong place.
 * @param choices the values for a tool to offer, or nothing if they are not few
 */
public record Setting<T>(
        String name,
        String description,
        Function<Written, T> parser,
        Optional<String> defaultText,
        boolean required,
        List<String> choices) {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9})\\s*(ms|s|m|h|)");
    private static final Pattern SIZE = Pattern.compile("0|(\\d{1,6}(?:\\.\\d{1,3})?)\\s*([kmgt])(?:i?b)?");
    private static final Pattern PAIR = Pattern.compile("\\s*([^:=\\s]+)\\s*[:=]\\s*(.*?)\\s*");

    /** Declaring this lets settings that are not declared pass unread. */
    public static final Setting<String> ANY_OTHER = text("*", "any other setting");

    /** A setting whose value is one piece of text. */
    public static <T> Setting<T> of(String name, String description, Function<String, T> parser) {
        return declare(
                name, description, written -> parser.apply(single(written).text()));
    }

    public static Setting<String> text(String name, String description) {
        return of(name, description, text -> text);
    }

    public static Setting<Secret> secret(String name, String description) {
        return of(name, description, Secret::new);
    }

    public static Setting<Boolean> flag(String name, String description) {
        return of(name, description, text -> switch (Names.fold(text)) {
                    case "true", "yes", "on" -> true;
                    case "false", "no", "off" -> false;
                    default -> throw new IllegalArgumentException("must be true or false");
                })
                .offering(List.of("true", "false"));
    }

    public static Setting<Integer> integer(String name, int min, int max, String description) {
        return of(name, description, text -> {
            if (!text.matches("-?\\d{1,10}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
                throw new IllegalArgumentException("must be a whole number from " + min + " to " + max);
            }
            return Integer.parseInt(text);
        });
    }

    /** Seconds, or a number with a unit: {@code 500ms}, {@code 90s}, {@code 5m}, {@code 1h}. */
    public static Setting<Duration> duration(String name, String description) {
        return of(name, description, text -> {
            Matcher matcher = DURATION.matcher(text);
            if (!matcher.matches()) {
                throw new IllegalArgumentException("must be a number of seconds, or a time such as 500ms, 90s or 5m");
            }
            long amount = Long.parseLong(matcher.group(1));
            return switch (matcher.group(2)) {
                case "ms" -> Duration.ofMillis(amount);
                case "m" -> Duration.ofMinutes(amount);
                case "h" -> Duration.ofHours(amount);
                default -> Duration.ofSeconds(amount);
            };
        });
    }

    /** Bytes, as 0 or as a number with a unit: {@code 64KB}, {@code 500MB}, {@code 1.5GB}. Each unit is 1,024 of the last. */
    public static Setting<Long> size(String name, String description) {
        return of(name, description, text -> {
            Matcher matcher = SIZE.matcher(Names.fold(text));
            if (!matcher.matches()) {
                throw new IllegalArgumentException("must be 0, or a size such as 64KB, 500MB or 10GB");
            }
            return matcher.group(1) == null
                    ? 0
                    : (long) Math.scalb(Double.parseDouble(matcher.group(1)), 10 * " kmgt".indexOf(matcher.group(2)));
        });
    }

    /** One of an enum's constants, in any case, with or without its underscores. */
    public static <E extends Enum<E>> Setting<E> choice(String name, Class<E> type, String description) {
        List<E> choices = Arrays.asList(type.getEnumConstants());
        List<String> names =
                choices.stream().map(choice -> Names.fold(choice.name())).toList();
        Function<String, E> parser = text -> choices.stream()
                .filter(choice -> choice.name().replace("_", "").equalsIgnoreCase(text.replace("_", "")))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("must be one of " + String.join(", ", names)));
        return of(name, description, parser).offering(names);
    }

    /** An absolute path. A relative one starts at the folder of the file that names it. */
    public static Setting<Path> path(String name, String description) {
        return declare(name, description, written -> {
            Written.Text text = single(written);
            try {
                return text.folder().resolve(text.text()).toAbsolutePath().normalize();
            } catch (InvalidPathException e) {
                throw new IllegalArgumentException("must be a path", e);
            }
        });
    }

    /**
     * Names with values: a mapping in YAML, or text such as {@code a=1&b=2} or {@code A: 1, B: 2}.
     *
     * @param separator what stands between two pairs in the text form
     */
    public static Setting<Map<String, String>> pairs(String name, Pattern separator, String description) {
        return declare(name, description, written -> {
            if (written instanceof Written.Pairs mapping) {
                return mapping.pairs();
            }
            Map<String, String> pairs = new LinkedHashMap<>();
            separator.splitAsStream(single(written).text()).forEach(pair -> {
                Matcher matcher = PAIR.matcher(pair);
                if (!matcher.matches()) {
                    throw new IllegalArgumentException("must be pairs of the form name=value");
                }
                pairs.put(matcher.group(1), matcher.group(2));
            });
            return Collections.unmodifiableMap(pairs);
        });
    }

    public Setting<T> withDefault(String text) {
        return new Setting<>(name, description, parser, Optional.of(text), false, choices);
    }

    public Setting<T> asRequired() {
        return new Setting<>(name, description, parser, Optional.empty(), true, choices);
    }

    public Setting<T> offering(List<String> values) {
        return new Setting<>(name, description, parser, defaultText, required, values);
    }

    private static <T> Setting<T> declare(String name, String description, Function<Written, T> parser) {
        return new Setting<>(name, description, parser, Optional.empty(), false, List.of());
    }

    private static Written.Text single(Written written) {
        if (written instanceof Written.Text text) {
            return text;
        }
        throw new IllegalArgumentException("must be a single value");
    }
}
