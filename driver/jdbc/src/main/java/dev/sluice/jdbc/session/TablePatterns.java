package dev.sluice.jdbc.session;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.LikePattern;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The patterns of ONLY or of EXCEPT. A {@code *} stands for any text, and letter case does not count. */
record TablePatterns(String clause, List<String> patterns) {
    /** The first pattern that matches a table. */
    Optional<String> match(String table) {
        return patterns.stream().filter(pattern -> matcher(pattern).test(table)).findFirst();
    }

    /** The patterns that have no {@code *}. */
    List<String> fullNames() {
        return patterns.stream().filter(pattern -> !pattern.contains("*")).toList();
    }

    boolean namesInFull(String table) {
        return Names.match(table, fullNames()).isPresent();
    }

    /** Throws if a pattern matches nothing, which is most often a slip of the pen or a table that has been renamed. */
    void checkEachMatches(List<String> tables, String source) {
        for (String pattern : patterns) {
            if (tables.stream().noneMatch(matcher(pattern))) {
                throw new SluiceException(
                        ErrorCode.UNKNOWN_TABLE,
                        clause + " '" + pattern + "' matches no table of " + source + "."
                                + (pattern.contains("%") ? " The wildcard is *." : Names.suggestion(pattern, tables)));
            }
        }
    }

    private static Predicate<String> matcher(String pattern) {
        LikePattern like = LikePattern.ofStars(Names.fold(pattern));
        return table -> like.matches(Names.fold(table));
    }
}
