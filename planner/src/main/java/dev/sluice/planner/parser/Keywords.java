package dev.sluice.planner.parser;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;

/** The words that need quotes to be names. */
public final class Keywords {
    /** The functions that are called without parentheses. */
    static final Set<String> BARE_CALLS =
            Set.of("CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP");

    static final Set<String> RESERVED = Sets.union(BARE_CALLS, words("""
                    ALL AND ANY ARRAY AS CASE CAST CROSS DISTINCT ELSE END EXCEPT FALSE FETCH FOR FROM FULL GROUP HAVING ILIKE
                    IN INNER INTERSECT INTO IS JOIN LATERAL LEFT LIKE LIMIT NATURAL NOT NULL OFFSET ON OR ORDER OUTER RIGHT
                    SELECT SOME TABLE THEN TRUE UNION USING VALUES WHEN WHERE WINDOW WITH""")).immutableCopy();

    /** These can be names, but not an alias without AS, since a clause could begin with them. */
    static final Set<String> CLAUSES = words("MINUS PIVOT QUALIFY TABLESAMPLE UNPIVOT");

    private Keywords() {}

    public static List<String> reserved() {
        return RESERVED.stream().sorted().toList();
    }

    static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
