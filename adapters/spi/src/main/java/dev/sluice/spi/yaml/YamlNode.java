package dev.sluice.spi.yaml;

import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Written;
import dev.sluice.spi.text.Names;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A value and where it stands. Asking a node for a kind that it is not notes a mistake and gives nothing, so a reader
 * needs no error handling of its own. An absent or empty node gives nothing, and is no mistake unless {@link #required}.
 */
public final class YamlNode {
    public enum YamlKind {
        /** The key is not there. */
        ABSENT,
        /** The key is there with nothing after it. */
        EMPTY,
        /** Any scalar, as it was typed: {@code 007}, {@code no} and {@code null} are all text. */
        TEXT,
        LIST,
        MAPPING
    }

    /** The line and column count from 1, and are those of the key when the value has one. */
    record YamlPosition(Mistakes mistakes, int line, int column, String field) {
        String fieldOf(String key) {
            return field.isEmpty() ? key : field + "." + key;
        }
    }

    private final YamlKind kind;
    private final YamlPosition place;
    private final String text;
    private final boolean quoted;
    private final List<YamlNode> items;
    private final Map<String, YamlNode> entries;

    private YamlNode(
            YamlKind kind,
            YamlPosition place,
            String text,
            boolean quoted,
            List<YamlNode> items,
            Map<String, YamlNode> entries) {
        this.kind = kind;
        this.place = place;
        this.text = text;
        this.quoted = quoted;
        this.items = items;
        this.entries = entries;
    }

    static YamlNode scalar(YamlPosition place, String text, boolean quoted) {
        return new YamlNode(
                text.isEmpty() && !quoted ? YamlKind.EMPTY : YamlKind.TEXT, place, text, quoted, List.of(), Map.of());
    }

    static YamlNode list(YamlPosition place, List<YamlNode> items) {
        return new YamlNode(YamlKind.LIST, place, "", false, items, Map.of());
    }

    static YamlNode mapping(YamlPosition place, Map<String, YamlNode> entries) {
        return new YamlNode(YamlKind.MAPPING, place, "", false, List.of(), entries);
    }

    public YamlKind kind() {
        return kind;
    }

    /** Whether there is a value: the node is neither absent nor empty. */
    public boolean isGiven() {
        return kind != YamlKind.ABSENT && kind != YamlKind.EMPTY;
    }

    /** Whether this is text in quotes or in a block, which YAML would never read as a number or a flag. */
    public boolean isQuoted() {
        return quoted;
    }

    /** From 1: the line of this value's key, or for an absent one, of the mapping that lacks it. */
    public int line() {
        return place.line();
    }

    /** From 1, on {@link #line}. */
    public int column() {
        return place.column();
    }

    /** The keys that lead here, such as {@code sources.northwind.url}. */
    public String field() {
        return place.field();
    }

    /** Notes a mistake here. The sentence must not repeat a value that could be a secret. */
    public void mistake(String sentence) {
        place.mistakes().add(place.line(), place.field(), sentence);
    }

    /**
     * This node, after noting a mistake if it has no value.
     *
     * @param what a few words on what belongs here
     */
    public YamlNode required(String what) {
        if (!isGiven()) {
            mistake("This is missing: " + what + ".");
        }
        return this;
    }

    public Optional<String> text() {
        expect(YamlKind.TEXT, "This must be a single value. If it starts with { or [, put it in quotes.");
        return kind == YamlKind.TEXT ? Optional.of(text) : Optional.empty();
    }

    /** The text, parsed. The parser fails as a {@link Setting}'s does, with words such as "must be a URL". */
    public <T> Optional<T> parse(Function<String, T> parser) {
        try {
            return text().map(parser);
        } catch (IllegalArgumentException e) {
            mistake("This " + e.getMessage() + ".");
            return Optional.empty();
        }
    }

    public Optional<Boolean> flag() {
        return parseAs(Setting.flag("", ""));
    }

    public Optional<Integer> integer(int min, int max) {
        return parseAs(Setting.integer("", min, max, ""));
    }

    /** The value of the name that was written, in any letter case. */
    public <T> Optional<T> choice(List<T> choices, Function<T, String> nameOf) {
        List<String> names = choices.stream().map(nameOf).toList();
        return text().flatMap(written -> {
            Optional<String> name = Names.match(written, names);
            if (name.isEmpty()) {
                mistake("This must be one of " + String.join(", ", names) + "." + Names.suggestion(written, names));
            }
            return name.map(found -> choices.get(names.indexOf(found)));
        });
    }

    public List<YamlNode> items() {
        expect(YamlKind.LIST, "This must be a list.");
        return items;
    }

    /** A mapping's entries, in the order written. */
    public Map<String, YamlNode> entries() {
        expect(YamlKind.MAPPING, "This must be a mapping, with each entry written as name: value.");
        return entries;
    }

    /** A mapping's entry under this key in any letter case, or an absent node. */
    public YamlNode get(String key) {
        return Names.match(key, entries().keySet()).map(entries::get).orElseGet(() -> {
            YamlPosition absent = new YamlPosition(place.mistakes(), place.line(), place.column(), place.fieldOf(key));
            return new YamlNode(YamlKind.ABSENT, absent, "", false, List.of(), Map.of());
        });
    }

    /** This mapping, after noting a mistake for each key that is not one of these, or is one twice in different case. */
    public YamlNode allowing(String... keys) {
        List<String> known = List.of(keys);
        Set<String> seen = new HashSet<>();
        entries().forEach((key, value) -> {
            if (Names.match(key, known).isEmpty()) {
                String suggestion = Names.suggestion(key, known);
                value.mistake("There is no such field."
                        + (suggestion.isEmpty()
                                ? " The fields here are " + String.join(", ", known) + "."
                                : suggestion));
            } else if (!seen.add(Names.fold(key))) {
                value.mistake("This is given twice.");
            }
        });
        return this;
    }

    private <T> Optional<T> parseAs(Setting<T> setting) {
        return parse(written -> setting.parser().apply(new Written.Text(written, Path.of(""))));
    }

    private void expect(YamlKind expected, String sentence) {
        if (isGiven() && kind != expected) {
            mistake(sentence);
        }
    }
}
