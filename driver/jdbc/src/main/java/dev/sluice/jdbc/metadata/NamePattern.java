package dev.sluice.jdbc.metadata;

import dev.sluice.spi.text.LikePattern;
import dev.sluice.spi.text.Names;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that a DatabaseMetaData call asks for: in any letter case, and all of them when it gives null. */
public record NamePattern(Predicate<String> names, Predicate<String> prefixes) implements Predicate<String> {
    public static NamePattern of(Predicate<String> names) {
        return new NamePattern(names, prefix -> true);
    }

    static NamePattern like(@Nullable String written) {
        LikePattern pattern = LikePattern.parse(written == null ? "%" : Names.fold(written), OptionalInt.of('\\'));
        String start = pattern.fragments().get(0);
        return new NamePattern(
                name -> pattern.matches(Names.fold(name)),
                prefix -> start.startsWith(Names.fold(prefix))
                        || (pattern.fragments().size() > 1 && Names.fold(prefix).startsWith(start)));
    }

    static NamePattern exactly(@Nullable String name) {
        return like(name == null ? null : name.replaceAll("[\\\\%_]", "\\\\$0"));
    }

    @Override
    public boolean test(String name) {
        return names.test(name);
    }

    /** False if no match can start with this text. */
    boolean mayStartWith(String prefix) {
        return prefixes.test(prefix);
    }
}
