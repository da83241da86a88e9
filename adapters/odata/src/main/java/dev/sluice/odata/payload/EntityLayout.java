package dev.sluice.odata.payload;

import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.EntityShape;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where in a row each wanted property goes. A reader skips the others without decoding them. */
public final class EntityLayout {
    /** The annotation that holds a value's display text. */
    public static final String FORMATTED_VALUE = "OData.Community.Display.V1.FormattedValue";

    sealed interface PropertySlot {}

    record ValueSlot(int index, EntityField field, DataType.Kind kind) implements PropertySlot {
        ValueSlot(int index, EntityField field) {
            this(index, field, field.column().type().kind());
        }
    }

    record Expanded(int index, EntityLayout layout) implements PropertySlot {}

    /** An entity, or a complex value in one. */
    static final class Structure implements PropertySlot {
        final Map<String, PropertySlot> slots = new HashMap<>();
        private final Set<String> declared;
        /** The index of the column for undeclared properties, or -1. */
        int undeclared = -1;

        /** Null unless the layout is being watched. */
        private @Nullable Set<String> sent;

        /** The declared names that start with a capital, in any letter case. Built when a name is first not found. */
        private @Nullable NavigableMap<String, String> capitalised;

        /** Whether a reply has spelt a capitalised name as the metadata does. */
        private boolean keepsCase;

        Structure(Set<String> declared) {
            this.declared = declared;
        }

        /** The place for a property that a reply holds, if it is wanted and declared. */
        @Nullable
        PropertySlot receive(String name) {
            PropertySlot slot = slot(name);
            if (sent != null && (slot != null || collects(name))) {
                sent.add(slot == null ? "*" : declaredName(name));
            }
            return slot;
        }

        @Nullable
        PropertySlot slot(String name) {
            PropertySlot slot = slots.get(name);
            if (slot == null) {
                return keepsCase ? null : slots.get(declaredName(name));
            }
            if (!keepsCase) {
                keepsCase = Character.isUpperCase(name.charAt(0));
            }
            return slot;
        }

        boolean declares(String name) {
            return declared.contains(declaredName(name));
        }

        boolean collects(String name) {
            return undeclared >= 0 && !declares(name) && !PropertyJson.isControl(name);
        }

        /** Some services declare OrderID and send orderID. */
        private String declaredName(String name) {
            if (keepsCase || name.isEmpty() || !Character.isLowerCase(name.charAt(0)) || declared.contains(name)) {
                return name;
            }
            if (capitalised == null) {
                capitalised = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                for (String own : declared) {
                    if (!own.isEmpty() && Character.isUpperCase(own.charAt(0))) {
                        capitalised.put(own, own);
                    }
                }
            }
            return capitalised.getOrDefault(name, name);
        }
    }

    final Structure root;
    final List<EntityField> fields;
    /** Whether the payload is a collection, not one row. */
    final boolean many;
    /** The field, if each row is a bare value and not an object. */
    final @Nullable EntityField scalar;

    /** Whether the rows are the entries of a delta reply. */
    final boolean changes;

    private final int[] keyIndexes;
    private final int width;
    private final String wrapper;

    /** The root, or that of the expanded rows. */
    private final Structure watched;

    /** With an expansion, each row has one more element: its {@link ExpandedRows}, or null if none were sent. */
    public EntityLayout(CollectionPlan plan) {
        this(plan, false);
    }

    /** For a delta reply in JSON. Each row has one more element: its {@link ChangeNote}. */
    public static EntityLayout ofChanges(CollectionPlan plan) {
        return new EntityLayout(plan, true);
    }

    private EntityLayout(CollectionPlan plan, boolean changes) {
        this.changes = changes;
        EntityShape shape = plan.resource().shape();
        List<Column> columns = plan.columns();
        many = plan.resource().many();
        // Before version 4, a function's result is wrapped in its name.
        wrapper = plan.dialect().version() == ODataVersion.V4
                ? ""
                : plan.resource().name();
        root = new Structure(shape.declaredAt(List.of()));
        fields = columns.stream().map(shape::field).toList();
        scalar = shape.fields().stream()
                .filter(field -> field.path().isEmpty() && field.origin() == EntityField.FieldOrigin.DECLARED)
                .findFirst()
                .orElse(null);
        keyIndexes = IntStream.range(0, changes ? 0 : plan.request().columns().size())
                .filter(index -> !columns.get(index).nullable())
                .toArray();
        for (int index = 0; index < columns.size() && scalar == null; index++) {
            place(shape, fields.get(index), index);
        }
        CollectionPlan.ExpandedNavigation expansion = plan.expansion();
        if (expansion == null) {
            width = columns.size() + (changes ? 1 : 0);
            watched = root;
        } else {
            EntityLayout nested = new EntityLayout(expansion.plan());
            root.slots.put(expansion.navigation(), new Expanded(columns.size(), nested));
            width = columns.size() + 1;
            watched = nested.root;
        }
    }

    /** Starts to note which properties the rows hold, or the expanded rows if there are such. */
    public void watch() {
        watched.sent = new HashSet<>();
    }

    /** Ends the watch. Gives the wanted properties that came, null or not, with {@code *} for any undeclared one. */
    public Set<String> takeSent() {
        Set<String> sent = Objects.requireNonNull(watched.sent);
        watched.sent = null;
        return sent;
    }

    private void place(EntityShape shape, EntityField field, int index) {
        // Jackson interns names too, so a look-up compares no characters.
        List<String> path = field.path().stream().map(String::intern).toList();
        switch (field.origin()) {
            case UNDECLARED -> structure(shape, path).undeclared = index;
            case FORMATTED -> root.slots.put(path.get(0) + "@" + FORMATTED_VALUE, new ValueSlot(index, field));
            case DECLARED, DERIVED ->
                structure(shape, path.subList(0, path.size() - 1))
                        .slots
                        .put(path.get(path.size() - 1), new ValueSlot(index, field));
        }
    }

    private Structure structure(EntityShape shape, List<String> path) {
        return path.isEmpty()
                ? root
                : (Structure) structure(shape, path.subList(0, path.size() - 1))
                        .slots
                        .computeIfAbsent(path.get(path.size() - 1), name -> new Structure(shape.declaredAt(path)));
    }

    boolean isWrapper(String name) {
        return name.equals(wrapper);
    }

    @Nullable
    Object[] newRow() {
        return new Object[width];
    }

    @Nullable
    Object[] scalarRow(@Nullable Object value) {
        return width == 0 ? newRow() : new @Nullable Object[] {value};
    }

    /** The row, once it is known to have a value in each NOT NULL column that the query asked for. */
    @Nullable
    Object[] checked(@Nullable Object[] row) {
        for (int index : keyIndexes) {
            if (row[index] == null) {
                throw new SluiceException(
                        ErrorCode.BAD_REPLY,
                        "A row has no value for its key " + fields.get(index).property() + ".");
            }
        }
        return row;
    }
}
