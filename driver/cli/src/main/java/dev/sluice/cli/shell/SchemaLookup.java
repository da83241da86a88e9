package dev.sluice.cli.shell;

import dev.sluice.jdbc.session.Session;
import dev.sluice.planner.catalog.Mount;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Schema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lists schemas, tables and columns by names as the user types them. Unlike a JDBC listing, it can be cancelled. */
record SchemaLookup(Session session, Execution execution) {
    /** The schemas inside one, or with an empty path, the outermost. */
    List<String> schemas(List<String> path) {
        return List.copyOf(children(path).keySet());
    }

    /** With an empty path, the tables of the default schema. */
    List<TableInfo> tables(List<String> path) {
        return schema(path).tables(execution);
    }

    List<Column> columns(List<String> table) {
        if (table.isEmpty()) {
            throw ShellCommand.COLUMNS.misuse();
        }
        Schema schema = schema(parent(table));
        List<String> names =
                schema.tables(execution).stream().map(TableInfo::name).toList();
        return schema.browse(find("table", table, names), execution).columns();
    }

    private Schema schema(List<String> path) {
        if (path.isEmpty()) {
            return schema(List.of(session.defaultSchema()));
        }
        Map<String, Schema> siblings = children(parent(path));
        return Objects.requireNonNull(siblings.get(find("schema", path, siblings.keySet())));
    }

    private Map<String, Schema> children(List<String> path) {
        if (!path.isEmpty()) {
            return schema(path).schemas(execution);
        }
        Map<String, Schema> mounted = new LinkedHashMap<>();
        for (Mount mount : session.mounts()) {
            mounted.put(mount.name(), mount.schema());
        }
        return mounted;
    }

    private static List<String> parent(List<String> path) {
        return path.subList(0, path.size() - 1);
    }

    private static String find(String kind, List<String> path, Collection<String> names) {
        String name = path.get(path.size() - 1);
        return Names.match(name, names)
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.UNKNOWN_TABLE,
                        "There is no " + kind + " " + String.join(".", path) + "." + Names.suggestion(name, names)));
    }
}
