package dev.sluice.database.source;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.Flattening;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.sql.SqlTable;
import dev.sluice.spi.Column;
import dev.sluice.spi.ForeignKey;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a database, which can be read any number of times.
 *
 * @param catalogue asks about the table's keys and comments, which most statements do not want; empty for a subquery
 */
record DatabaseTable(
        StatementGateway gateway,
        String from,
        List<@Nullable Object> arguments,
        List<StoredColumn> stored,
        Optional<CatalogueEntry> catalogue)
        implements Table, SqlTable {
    private static final int MAX_LOOKUP_KEYS = 5_000;

    /** A table's name, and where to learn more about it. */
    record CatalogueEntry(String name, CatalogueAnswers answers) {}

    /** The table as users see it: with its records flattened, and its text trimmed as the source's settings say. */
    DatabaseTable shown() {
        Flattening flattening = new Flattening(stored);
        List<StoredColumn> columns = gateway.trimming().apply(flattening.columns());
        if (flattening.changesNothing()) {
            return new DatabaseTable(gateway, from, arguments, columns, catalogue);
        }
        List<StoredColumn> unique = StoredColumn.uniquelyNamed(columns);
        List<String> names = unique.stream().map(StoredColumn::name).toList();
        SqlDialect dialect = gateway.dialect();
        String flat = dialect.subquery(flattening.select(names, from, dialect), names);
        return new DatabaseTable(gateway, flat, arguments, unique, catalogue);
    }

    @Override
    public List<Column> columns() {
        return stored.stream().map(StoredColumn::column).toList();
    }

    @Override
    public List<Column> key() {
        return named(ask(CatalogueAnswers::key, List.of()));
    }

    @Override
    public String remarks(Column column) {
        return ask(CatalogueAnswers::remarks, Map.<String, String>of()).getOrDefault(column.name(), "");
    }

    @Override
    public List<ForeignKey> foreignKeys() {
        return ask(CatalogueAnswers::references, List.<DatabaseSession.StoredForeignKey>of()).stream()
                .map(key -> new ForeignKey(key.name(), named(key.columns()), key.target(), key.targetColumns()))
                .toList();
    }

    private <T> T ask(BiFunction<CatalogueAnswers, String, T> question, T ifSubquery) {
        return catalogue
                .map(entry -> question.apply(entry.answers(), entry.name()))
                .orElse(ifSubquery);
    }

    @Override
    public int maxLookupKeys() {
        return Math.min(MAX_LOOKUP_KEYS, gateway.dialect().maxTerms());
    }

    @Override
    public Scan plan(ScanRequest request) {
        return new DatabaseScan(this, request);
    }

    /** The SELECT clause that reads some of the columns. */
    String select(List<StoredColumn> columns) {
        return columns.isEmpty()
                ? "SELECT 1"
                : columns.stream().map(gateway.dialect()::readable).collect(joining(", ", "SELECT ", ""));
    }

    private List<Column> named(List<String> names) {
        return names.stream()
                .flatMap(name -> columns().stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .limit(1))
                .toList();
    }
}
