package dev.sluice.jdbc.metadata;

import dev.sluice.spi.LikePattern;
import dev.sluice.spi.Names;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that a DatabaseMetaData call asks for: in any letter case, and all of them when it gives null. */
record NamePattern(LikePattern pattern) implements Predicate<String> {
    static NamePattern like(@Nullable String pattern) {
        return new NamePattern(LikePattern.parse(pattern == null ? "%" : Names.fold(pattern), OptionalInt.of('\\')));
    }

    static NamePattern exactly(@Nullable String name) {
        return like(name == null ? null : name.replaceAll("[\\\\%_]", "\\\\$0"));
    }

    @Override
    public boolean test(String name) {
        return pattern.matches(Names.fold(name));
    }

    /** False if no match can start with this text. */
    boolean mayStartWith(String prefix) {
        List<String> fragments = pattern.fragments();
        return fragments.get(0).startsWith(Names.fold(prefix))
                || (fragments.size() > 1 && Names.fold(prefix).startsWith(fragments.get(0)));
    }
}
