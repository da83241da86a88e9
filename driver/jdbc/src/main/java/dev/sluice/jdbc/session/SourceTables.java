package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.loader.Loader;
import dev.sluice.planner.Planner;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.planner.catalog.StatementCatalog;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a source, and which of them {@code LOAD INTO schema.*} leaves out. */
final class SourceTables {
    private final List<String> source;
    private final TablePatterns only;
    private final TablePatterns except;
    private final List<TableInfo> tables;

    SourceTables(Command.Replicate whole, Planner planner, List<@Nullable Object> values) {
        this.source = whole.source();
        this.only = patterns("ONLY", whole.only(), planner, values);
        this.except = patterns("EXCEPT", whole.except(), planner, values);
        this.tables = new ArrayList<>(planner.catalog().tables(source));
        List<String> names =
                new ArrayList<>(tables.stream().map(TableInfo::name).toList());
        for (String name : only.fullNames()) {
            // A source may have views that it cannot list without a call.
            if (Names.match(name, names).isEmpty()) {
                table(name, planner.catalog(), "ONLY '" + name + "' matches no table. ");
                names.add(name);
                tables.add(new TableInfo(name, TableInfo.Kind.VIEW, ""));
            }
        }
        only.checkEachMatches(names, String.join(".", source));
        except.checkEachMatches(names, String.join(".", source));
    }

    private static TablePatterns patterns(
            String clause, List<ExpressionNode> written, Planner planner, List<@Nullable Object> values) {
        List<String> patterns = new ArrayList<>();
        for (Object pattern : planner.evaluate(written, Parameters.of(values))) {
            if (pattern == null) {
                throw new SluiceException(ErrorCode.INVALID_VALUE, "A pattern of " + clause + " is NULL.");
            }
            patterns.add(Values.toText(pattern));
        }
        return new TablePatterns(clause, patterns);
    }

    /** Every table and view, in the source's order. */
    List<TableInfo> all() {
        return tables;
    }

    /** Why a table is left out, as far as the listing tells. */
    Optional<String> leftOut(TableInfo table) {
        String name = table.name();
        if (!only.patterns().isEmpty() && only.match(name).isEmpty()) {
            return Optional.of("ONLY does not match it");
        }
        if (Loader.isReserved(name)) {
            return Optional.of("it is Sluice's own");
        }
        return except.match(name)
                .map(pattern -> "EXCEPT '" + pattern + "' matches it")
                .or(() -> Optional.of("it is a view")
                        .filter(unused -> table.kind() == TableInfo.Kind.VIEW && !only.namesInFull(name)));
    }

    /** Whether a table is left out because it cannot be read without an input. This may ask the source. */
    boolean needsInput(String name, StatementCatalog catalog) {
        return !only.namesInFull(name) && !catalog.browse(source, name).inputs().satisfiedBy(Set.of());
    }

    Table table(String name, StatementCatalog catalog) {
        return table(name, catalog, "");
    }

    private Table table(String name, StatementCatalog catalog, String preface) {
        return catalog.table(
                        Stream.concat(source.stream(), Stream.of(name)).toList(),
                        reason -> new SluiceException(ErrorCode.UNKNOWN_TABLE, preface + reason))
                .table();
    }
}
