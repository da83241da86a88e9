package dev.sluice.jdbc.session;

import dev.sluice.planner.bind.QueryDialect;
import dev.sluice.planner.catalog.Mount;
import java.util.List;

/** Whose SQL a session speaks: what its queries mean, and the schemas through which they see the session's tables. */
public interface SessionDialect {
    QueryDialect queries();

    /** The schemas that describe the others. */
    List<Mount> catalogSchemas();

    /** Where a table function is looked for, and what a statement means when it names no schema. */
    String defaultSchema();

    /** The schemas in which a table is looked for, in turn, if its name has none. */
    List<String> searchPath();
}
