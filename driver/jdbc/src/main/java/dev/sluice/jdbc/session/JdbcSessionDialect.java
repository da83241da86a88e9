package dev.sluice.jdbc.session;

import dev.sluice.planner.bind.QueryDialect;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.Pushdown;
import java.util.List;

/** Sluice's own SQL, in which a table without a schema is in the connection's default one. */
record JdbcSessionDialect(Session session) implements SessionDialect {
    @Override
    public QueryDialect queries() {
        return QueryDialect.SLUICE;
    }

    @Override
    public List<Mount> catalogSchemas() {
        return List.of(new Mount(InformationSchema.NAME, new InformationSchema(session), Pushdown.SAFE, true));
    }

    @Override
    public String defaultSchema() {
        return session.defaultSchema();
    }

    @Override
    public List<String> searchPath() {
        return List.of(defaultSchema());
    }
}
