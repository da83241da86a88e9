package dev.sluice.jdbc.pgcatalog;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.function.text.Quoting;
import dev.sluice.spi.Column;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table, a view, or the index of a table's primary key, during one statement. The source is asked for each part of its
 * definition only when that is wanted.
 */
final class CatalogRelation {
    /** A column, numbered from 1. Its name is the one that queries know, which has a suffix if an earlier differs only in case. */
    record Attribute(CatalogRelation relation, int number, String name, Column column, PgValueType type) {
        boolean notNull() {
            return relation.isTable() && !column.nullable();
        }

        @Nullable
        String remarks() {
            return relation.isIndex() ? null : Strings.emptyToNull(relation.definition.remarks(column));
        }
    }

    private final CatalogNamespace namespace;
    private final TableInfo info;
    private final TableDefinition definition;
    private final ObjectKey key;
    private final long oid;

    CatalogRelation(CatalogNamespace namespace, TableInfo info, TableDefinition definition) {
        this(namespace, info, definition, ObjectKey.ofRelation(namespace.name(), info.name()));
    }

    private CatalogRelation(CatalogNamespace namespace, TableInfo info, TableDefinition definition, ObjectKey key) {
        this.namespace = namespace;
        this.info = info;
        this.definition = definition;
        this.key = key;
        this.oid = key.oid();
    }

    long oid() {
        return oid;
    }

    CatalogNamespace namespace() {
        return namespace;
    }

    String schema() {
        return namespace.name();
    }

    String name() {
        return isIndex() ? keyName(info.name()) : info.name();
    }

    static String keyName(String table) {
        return table + "_pkey";
    }

    @Nullable
    String remarks() {
        return isIndex() ? null : Strings.emptyToNull(info.remarks());
    }

    TableDefinition definition() {
        return definition;
    }

    boolean isIndex() {
        return key.kind() == ObjectKey.ObjectKind.INDEX;
    }

    boolean isTable() {
        return !isIndex() && info.kind() == TableInfo.Kind.TABLE;
    }

    /** Its {@code relkind}. */
    String kind() {
        return isIndex() ? "i" : isTable() ? "r" : "v";
    }

    /** Whether it may have keys. As in PostgreSQL, a view has none. */
    boolean takesKeys() {
        return info.kind() == TableInfo.Kind.TABLE && !namespace.isSystem();
    }

    boolean hasKey() {
        return takesKeys() && !definition.key().isEmpty();
    }

    /** The index that a table has if it {@link #hasKey}. */
    CatalogRelation index() {
        return new CatalogRelation(
                namespace, info, definition, new ObjectKey(ObjectKey.ObjectKind.INDEX, schema(), info.name(), ""));
    }

    /** An index's table. Any other relation is its own. */
    CatalogRelation table() {
        return new CatalogRelation(namespace, info, definition);
    }

    List<Attribute> attributes() {
        List<Column> columns = isIndex() ? definition.key() : definition.columns();
        List<PgValueType> types = SystemRelation.find(schema(), name())
                .map(SystemRelation::types)
                .orElseGet(() -> Lists.transform(columns, column -> PgValueType.of(column.type())));
        List<String> names = Names.unique(Lists.transform(columns, Column::name));
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Attribute(this, i + 1, names.get(i), columns.get(i), types.get(i)))
                .toList();
    }

    /** What the source says of the column with a number, or for 0 of the whole. */
    @Nullable
    String remarks(int number) {
        if (number == 0 || isIndex()) {
            return remarks();
        }
        List<Column> columns = definition.columns();
        return number < 0 || number > columns.size()
                ? null
                : Strings.emptyToNull(definition.remarks(columns.get(number - 1)));
    }

    /** The numbers of some of a table's columns. */
    List<Integer> numbers(List<String> names) {
        List<String> all = Lists.transform(definition.columns(), Column::name);
        return names.stream().map(name -> all.indexOf(name) + 1).toList();
    }

    /** The statement that would create an index. */
    String indexDefinition(boolean qualified) {
        return "CREATE UNIQUE INDEX " + Quoting.identifier(name()) + " ON " + table().sqlName(qualified)
                + " USING btree " + CatalogConstraint.list(Lists.transform(definition.key(), Column::name));
    }

    String sqlName(boolean qualified) {
        return (qualified ? Quoting.identifier(schema()) + "." : "") + Quoting.identifier(name());
    }
}
