package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.jdbc.session.Session;
import dev.sluice.jdbc.session.SessionDialect;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.stream.Stream;

/** PostgreSQL's view of a session: one database, in which each source is a schema. */
public final class PgCatalog implements SessionDialect {
    private final PgSettings settings;
    private final List<Mount> catalogSchemas;
    private final List<Mount> mounts;
    private final PgDialect dialect;

    public PgCatalog(Session session, PgSettings settings) {
        this.settings = settings;
        this.catalogSchemas = Stream.of(SystemRelation.PG_CATALOG, SystemRelation.INFORMATION_SCHEMA)
                .map(name -> new Mount(name, new CatalogSchema(name, this::snapshot), Pushdown.SAFE, false))
                .toList();
        this.mounts = Stream.concat(catalogSchemas.stream(), session.mounts().stream())
                .toList();
        Library library = new Library();
        ObjectNames names = new ObjectNames(this::snapshot);
        new ObjectFunctions(library, this::snapshot, names).define();
        new SessionFunctions(library, settings, this).define();
        this.dialect = new PgDialect(settings, names, library);
    }

    /** The OID that pg_class gives a table, or 0 if it does not list it. */
    public static int oidOf(SourceTable table) {
        return table.listing()
                .map(listed -> (int)
                        ObjectKey.ofRelation(listed.schema(), listed.table()).oid())
                .orElse(0);
    }

    private CatalogSnapshot snapshot(Execution execution) {
        return execution.shared(
                this,
                CatalogSnapshot.class,
                statement -> new CatalogSnapshot(mounts, searchPath(), settings, statement));
    }

    @Override
    public PgDialect queries() {
        return dialect;
    }

    @Override
    public List<Mount> catalogSchemas() {
        return catalogSchemas;
    }

    @Override
    public String defaultSchema() {
        return Iterables.getFirst(namedPath(), SystemRelation.PG_CATALOG);
    }

    /** As in PostgreSQL, pg_catalog comes first unless the setting gives it another place. */
    @Override
    public List<String> searchPath() {
        List<String> named = namedPath();
        return named.contains(SystemRelation.PG_CATALOG)
                ? named
                : Stream.concat(Stream.of(SystemRelation.PG_CATALOG), named.stream())
                        .toList();
    }

    /** The names in {@code search_path} that are of a source, or of a schema inside one. */
    List<String> namedPath() {
        List<String> sources = Lists.transform(mounts, Mount::name);
        return settings.searchPath().stream()
                .flatMap(name -> {
                    String source = Splitter.on('.').splitToList(name).get(0);
                    return Names.match(name, sources)
                            .or(() ->
                                    Names.match(source, sources).map(exact -> exact + name.substring(source.length())))
                            .stream();
                })
                .distinct()
                .toList();
    }
}
