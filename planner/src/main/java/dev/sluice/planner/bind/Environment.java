package dev.sluice.planner.bind;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a query can name besides its own FROM.
 *
 * @param outer the scope of the query around it
 * @param commonTables those of every WITH around it, by folded name
 */
record Environment(Analyzer analyzer, @Nullable Scope outer, Function<String, Optional<CommonTable>> commonTables) {
    static Environment top(Analyzer analyzer) {
        return new Environment(analyzer, null, name -> Optional.empty());
    }

    Environment inside(Scope scope) {
        return new Environment(analyzer, scope, commonTables);
    }

    Environment with(Function<String, @Nullable CommonTable> nearer) {
        return new Environment(
                analyzer, outer, name -> Optional.ofNullable(nearer.apply(name)).or(() -> commonTables.apply(name)));
    }
}
