package dev.sluice.jdbc.pgcatalog;

import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.pgdialect.PgNames;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.session.Session;
import dev.sluice.jdbc.session.SessionDialect;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.spi.Execution;
import java.util.List;

/** PostgreSQL's view of a session. */
public final class PgCatalog implements SessionDialect {
    private final Session session;
    private final PgDialect dialect;

    public PgCatalog(Session session, PgSettings settings) {
        this.session = session;
        this.dialect = new PgDialect(
                settings,
                new PgNames() {
                    @Override
                    public long oid(PgType kind, String name, Execution execution) {
                        throw Compiler.unsupported(kind.sqlName());
                    }

                    @Override
                    public String name(PgType kind, long oid, Execution execution) {
                        return Long.toString(oid);
                    }
                },
                new Library());
    }

    public static int oidOf(SourceTable table) {
        return 0;
    }

    @Override
    public PgDialect queries() {
        return dialect;
    }

    @Override
    public List<Mount> catalogSchemas() {
        return List.of();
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
