package dev.sluice.rest.profile;

import dev.sluice.spi.text.Names;
import dev.sluice.spi.yaml.YamlNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Enum constants as a profile spells them: {@code LINK_HEADER} is {@code linkHeader}. */
public final class ProfileWords {
    private static final Pattern BREAK = Pattern.compile("_(.)");

    private ProfileWords() {}

    public static String of(Enum<?> constant) {
        return BREAK.matcher(Names.fold(constant.name()))
                .replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT));
    }

    static <E extends Enum<E>> Optional<E> read(YamlNode node, E[] choices) {
        return node.choice(List.of(choices), ProfileWords::of);
    }
}
