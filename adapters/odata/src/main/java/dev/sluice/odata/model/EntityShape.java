package dev.sluice.odata.model;

import dev.sluice.spi.Column;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The columns of one type. */
public final class EntityShape {
    private final List<EntityField> fields;
    private final List<String> keyPaths;
    private final List<EntityField> key;
    private final Map<List<String>, Set<String>> declared;
    private final Map<Column, EntityField> byColumn = new HashMap<>();

    EntityShape(List<EntityField> fields, List<String> keyPaths, Map<List<String>, Set<String>> declared) {
        this.fields = List.copyOf(fields);
        this.keyPaths = keyPaths;
        this.declared = declared;
        fields.forEach(field -> byColumn.put(field.column(), field));
        key = fieldsAt(keyPaths);
    }

    public List<EntityField> fields() {
        return fields;
    }

    public List<Column> columns() {
        return fields.stream().map(EntityField::column).toList();
    }

    public boolean has(Column column) {
        return byColumn.containsKey(column);
    }

    public EntityField field(Column column) {
        return Objects.requireNonNull(byColumn.get(column), column.name());
    }

    /** The fields of these properties, or nothing unless each has one. */
    public List<EntityField> fieldsAt(List<String> properties) {
        List<EntityField> found = properties.stream()
                .flatMap(property -> fields.stream()
                        .filter(field -> field.origin() == EntityField.FieldOrigin.DECLARED
                                && field.property().equals(property)))
                .toList();
        return found.size() == properties.size() ? found : List.of();
    }

    /** The key, or nothing. */
    public List<EntityField> key() {
        return key;
    }

    public List<Column> keyColumns() {
        return key().stream().map(EntityField::column).toList();
    }

    /** The names that the metadata declares inside the value at a path, whether or not they have columns. */
    public Set<String> declaredAt(List<String> path) {
        return declared.getOrDefault(path, Set.of());
    }

    public EntityShape map(UnaryOperator<EntityField> change) {
        return new EntityShape(fields.stream().map(change).toList(), keyPaths, declared);
    }

    /** The same fields under new names, made to differ in any letter case from each other and from those taken. */
    public EntityShape renamed(UnaryOperator<String> rename, List<String> taken) {
        List<String> names = new ArrayList<>(taken);
        fields.forEach(field -> names.add(rename.apply(field.column().name())));
        List<String> unique = Names.unique(names);
        List<EntityField> renamed = new ArrayList<>();
        fields.forEach(field -> renamed.add(field.named(unique.get(taken.size() + renamed.size()))));
        return new EntityShape(renamed, keyPaths, declared);
    }
}
